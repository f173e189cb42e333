"""harness remove"""

from collections.abc import Iterator
from pathlib import Path

import click

from generator import options
from generator.protocol import addresses
from generator.store import changes, corpus, folder
from generator.store.registry import Registry


@click.command(short_help="Take a source off the site, and keep its text.")
@click.argument("source", metavar="ID")
@options.corpus
@click.option("--dry-run", is_flag=True, help="Say what would stop being served, and change nothing.")
def remove(source: str, corpus_folder: Path | None, dry_run: bool) -> None:
    """Take a source off the site. Its folder moves to corpus/_removed/, so its text is not lost."""
    listed = corpus.read_registry(corpus_folder)
    changes.check_removal(listed, source)
    losses = list(_losses(listed, source))
    kept = None if dry_run else changes.remove(listed.folder, source)
    click.echo("\n".join(losses))
    if kept:
        click.echo(f"Its files are now in {kept}. `harness ingest {source} {kept}` brings it back.")
    click.echo("Nothing was changed." if dry_run else "`harness build` takes it off the site.")


def _losses(listed: Registry, source: str) -> Iterator[str]:
    entry, path = listed.entry(source), listed.folder / source
    if entry.status == "registered":
        yield f"{source} has no text. Its addresses will answer 404, and no longer 501."
        return
    home = "/" if source == listed.default else f"/{addresses.prefix(source)}"
    yield f"The pages, verses and search of {source} will no longer be served at {home}, or for ?source={source}."
    yield f"Nor will its exports and downloads, such as {home}{addresses.export(source, 'jsonl.gz')}."
    if (path / folder.SIGNATURES).exists():
        yield f"Nor will its signed records{' and accepted notes' if (path / folder.NOTES).exists() else ''}, in /dht/."
    if entry.status == "pinned":
        yield (
            "It is pinned, so people may have cited it, and their links and proofs will fail. Caches may keep it for a "
            "year, and `harness deploy` will need --replace. No other text can have its id."
        )
