"""harness build"""

import gc
import time
from pathlib import Path

import click

from generator import build as builder
from generator.cli import options
from generator.progress import Progress
from generator.site import urls
from generator.store import corpus
from generator.store.registry import LAYOUTS


@click.command()
@options.corpus
@click.option("--out", type=options.FOLDER, default="dist", metavar="DIR", help="Where to write. [default: ./dist]")
@click.option("--base-url", metavar="URL", help="The address that the site will have.")
@click.option("--layout", type=click.Choice(LAYOUTS, case_sensitive=False), help="For sources that set none.")
@click.option("-v", "--verbose", is_flag=True, help="Print each step's time.")
def build(corpus_folder: Path | None, out: Path, base_url: str | None, layout: str | None, verbose: bool) -> None:
    """Write the whole site: API, proofs, exports and pages."""
    start = time.perf_counter()
    # A build makes many objects and almost no cycles.
    gc.set_threshold(200_000)
    built = builder.build(
        corpus.locate(corpus_folder), out, base_url=base_url, layout=layout, progress=Progress(verbose)
    )
    for source in built.site.sources:
        click.echo(f"source  {source.id} ({source.status}, {source.count:,} verses) at /{source.prefix}")
        click.echo(f"root    {source.root}")
    written = built.written
    click.echo(f"files   {written.files:,} in {out} ({written.changed:,} written, {written.removed:,} removed)")
    click.echo(f"time    {time.perf_counter() - start:.1f} s")
    click.echo(f"next    `harness verify {out}` checks it; then publish that folder")
    if not base_url and built.site.base == urls.LOCAL:
        click.echo(f"Links point to {urls.LOCAL}. Before you publish, set --base-url or base_url.", err=True)
