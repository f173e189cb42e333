"""harness build"""

import time
from pathlib import Path

import click

from generator import options
from generator.build import steps as builder
from generator.cli import garbage
from generator.errors import some
from generator.progress import Progress
from generator.protocol import addresses, capabilities
from generator.protocol.shards import Shard
from generator.scaffold import edge
from generator.store import homes, registry
from generator.store.settings import LAYOUTS

_MAX_LISTED = 24


@click.command()
@options.corpus
@click.option("--out", type=options.FOLDER, default="dist", metavar="DIR", help="Where to write. [default: ./dist]")
@options.base_url
@click.option("--layout", type=click.Choice(LAYOUTS, case_sensitive=False), help="For sources that set none.")
@options.shard
@click.option(
    "--skip-deployed",
    "bucket",
    metavar="s3://BUCKET",
    callback=options.bucket,
    help="With --shard, leave out the sources that this bucket has just as they would be built.",
)
@click.option("--watch", is_flag=True, help="Build again whenever the corpus or a template is saved.")
@click.option("-v", "--verbose", is_flag=True, help="Print each step's time.")
def build(
    corpus_folder: Path | None,
    out: Path,
    base_url: str | None,
    layout: str | None,
    shard: Shard | None,
    bucket: tuple[str, str] | None,
    watch: bool,
    verbose: bool,
) -> None:
    """Write the whole site: API, proofs, exports and pages."""
    home = homes.locate(corpus_folder)
    if (bucket and not shard) or (watch and shard):
        raise click.UsageError("--skip-deployed needs --shard, and --watch builds only a whole site.")
    if watch:
        from generator import watch as watcher

        watcher.rebuild_on_save(home, watcher.flags(out, base_url, layout) + (["-v"] if verbose else []))
        return
    start = time.perf_counter()
    garbage.collect_seldom()
    deployed = _deployed(bucket, shard) if bucket and shard else None
    built = builder.build(
        home, out, base_url=base_url, layout=layout, progress=Progress(verbose), shard=shard, deployed=deployed
    )
    for source in built.sources[:_MAX_LISTED]:
        click.echo("source  {id} ({status}, {verses:,} verses) at /{prefix}\nroot    {root}".format(**source))
        if any(each["publisher"] for each in built.sources):
            click.echo(f"signed  by {source['publisher']}" if source["publisher"] else "signed  no")
    if len(built.sources) > _MAX_LISTED:
        click.echo(f"source  and {len(built.sources) - _MAX_LISTED:,} more")
    click.echo(f"files   {built.files:,} in {out} ({built.written:,} written, {built.removed:,} removed)")
    click.echo(f"time    {time.perf_counter() - start:.1f} s")
    if shard:
        click.echo(f"next    `harness verify {out} --shard {shard}` checks this shard, and `harness deploy` sends it")
    else:
        click.echo(f"next    `harness serve {out}` shows it, and `harness verify {out}` checks it before you publish")
    for warning in built.warnings:
        click.echo(f"Warning: {warning}", err=True)
    if not base_url and built.base == addresses.LOCAL:
        click.echo(f"Links point to {addresses.LOCAL}. Before you publish, set --base-url or base_url.", err=True)
    listed = registry.parse(home)
    _warn_of_lost_verses(listed, built, layout)
    if outdated := edge.outdated(home.parent, listed.settings.host):
        click.echo(
            f"Warning: Netlify's resolver may fail, as these files are missing, edited or from another version of "
            f"harness: {some(outdated, 3)}. Run `harness upgrade` in {home.parent.absolute()}.",
            err=True,
        )


def _deployed(target: tuple[str, str], shard: Shard) -> dict[str, str]:
    from generator.hosts.s3 import ledger
    from generator.hosts.s3.bucket import Bucket

    bucket = Bucket(*target)
    return ledger.build_keys(bucket, list(filter(shard.has, ledger.parts(bucket))))


def _warn_of_lost_verses(listed: registry.Registry, built: builder.Built, layout: str | None) -> None:
    host = capabilities.of_host(listed.settings.host)
    ids = [source["id"] for source in built.sources]
    if lost := [source for source in ids if not host.serves_verses(compact=listed.is_compact(source, layout))]:
        click.echo(
            f'Note: host = "{listed.settings.host}" has no resolver, so the compact layout leaves {some(lost)} with no '
            f'address for a verse, quartet or proof. If the host takes 100,000 files, layout = "full" gives them.',
            err=True,
        )
