"""harness export"""

import secrets
from pathlib import Path

import click

from generator import options, windows
from generator.errors import OutputError, naming_file
from generator.features.downloads import FORMATS
from generator.store import corpus


@click.command()
@click.argument("source", metavar="ID")
@click.option("--format", "name", type=click.Choice(list(FORMATS), False), required=True, help="USFM comes as a zip.")
@click.option("--out", type=options.FILE, help="The file to write or replace. [default: ID and the format's suffix]")
@options.corpus
def export(source: str, name: str, out: Path | None, corpus_folder: Path | None) -> None:
    """Write an edition as one file, with its poetry, headings, notes, names and licence."""
    listed, form = corpus.read_registry(corpus_folder), FORMATS[name]
    edition, out = corpus.open_source(listed, source), out or Path(f"{source}.{form.suffix}")
    if out.resolve().is_relative_to(listed.folder.resolve()):
        raise OutputError(f"{out} is inside the corpus. Choose another --out.")
    content, unfinished = form.write(edition), out.with_name(f".{out.name}.{secrets.token_hex(4)}")
    with naming_file(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        try:
            unfinished.write_bytes(content)
            windows.replace(unfinished, out)
        finally:
            unfinished.unlink(missing_ok=True)
    click.echo(f"wrote      {out} ({len(content):,} bytes, {edition.count:,} verses)\nroot       {edition.root}")
