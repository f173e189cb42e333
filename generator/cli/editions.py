"""harness revise, pin and diff"""

import json
from contextlib import suppress
from pathlib import Path

import click

from generator import bundled, options
from generator.errors import InputError
from generator.ingest import inputs
from generator.ingest.readers import our_formats
from generator.model.diff import changes as differences
from generator.model.diff import differing_orders
from generator.model.edition import Edition, Pin
from generator.model.naming import some_places
from generator.progress import Progress
from generator.protocol import addresses
from generator.store import changes, corpus, folder, layers


@click.command()
@click.argument("old")
@click.argument("new")
@options.corpus
def revise(old: str, new: str, corpus_folder: Path | None) -> None:
    """Continue the pinned source OLD, edits and all, as the draft NEW."""
    listed = corpus.read_registry(corpus_folder)
    entry, path = listed.entry(old), listed.folder / old
    if entry.status != "pinned":
        raise InputError(f"{old} is not pinned, so there is nothing to continue. A draft can be edited as it is.")
    pinned = corpus.pin_of(listed, entry)
    edited = folder.read_edition(path)
    changed = pinned.changed(edited.pin)
    original = _original(listed.folder, old, pinned) if changed else None
    changes.revise(listed.folder, old, new, original)
    click.echo(f"{new} is a draft of {old}" + (f", with your edits in {some_places(changed)}." if changed else "."))
    for warning in layers.stale_warnings(new, edited):
        click.echo(warning)
    if (path / folder.NOTES).exists():
        click.echo(f"The accepted notes stay with {old}, whose text they were written on.")
    if original:
        click.echo(f"{old} has its original text again.")
    elif changed:
        click.echo(
            f"{old} still holds the edits, as no export of it is in dist/. Restore it before you build: run "
            f"`git restore {path}`; or delete its book files and run `harness ingest {old} URL`, with the address of "
            f"your site's /exports/{old}.jsonl.gz."
        )
    click.echo(f"Next: `harness diff {old} {new}` shows the changes, and `harness pin {new} --default` freezes them.")


def _original(home: Path, source: str, pinned: Pin) -> Edition | None:
    """The text that a source was pinned with: from the last build's export, or from the bundled corpus."""
    exports = [f"dist/{prefix}{addresses.export(source, 'jsonl.gz')}" for prefix in ("", addresses.prefix(source))]
    for path in (*(top / export for top in (Path(), home.parent) for export in exports), bundled.CORPUS / source):
        with suppress(InputError):
            files = inputs.gather([str(path)], Progress())
            edition = (
                our_formats.read_folder(files)
                if path.is_dir()
                else our_formats.read_export(path.name, files[0].text("utf-8"))
            )
            if edition.pin == pinned:
                return edition
    return None


@click.command()
@click.argument("source", metavar="ID")
@options.corpus
@options.default
def pin(source: str, corpus_folder: Path | None, default: bool) -> None:
    """Freeze a draft for ever. It gains proofs and the long cache."""
    listed = corpus.read_registry(corpus_folder)
    edition = changes.pin(listed.folder, source, default=default)
    click.echo(f"{source} is pinned: {edition.count:,} verses, root {edition.root}. `harness build` publishes it.")
    for warning in layers.stale_warnings(source, edition):
        click.echo(warning)
    if (old := edition.metadata.supersedes) and old.source in listed.entries:
        click.echo(f"It supersedes {old.source}, whose pages will say so.")
    if any(listed.folder.glob(f"*/{folder.SIGNATURES}")):
        click.echo(f"Other sources here are signed. To sign this one: `harness sign {source} --key FILE`.")
    announce_default(source, listed.default, default)


def announce_default(source: str, earlier: str | None, chosen: bool) -> None:
    if not earlier:
        click.echo(f"{source} is the default source, served at /.")
    elif chosen and earlier != source:
        click.echo(
            f"{source} is now the default source, served at /; {earlier} stays at /sources/{earlier}/. If the site is "
            f"published already, caches may go on answering /api/v1/... with {earlier} for up to a year."
        )


@click.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@options.corpus
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def diff(first: str, second: str, corpus_folder: Path | None, as_json: bool) -> None:
    """Show how source B differs from source A, word by word."""
    listed = corpus.read_registry(corpus_folder)
    one, other = corpus.open_source(listed, first), corpus.open_source(listed, second)
    found, orders = differences(one, other), differing_orders(one, other)
    if as_json:
        records = [
            {
                "ref": change.ref,
                "change": change.kind,
                "before": change.before,
                "after": change.after,
                "words": [{"op": op, "text": text} for op, text in change.words()],
            }
            for change in found
        ]
        document: dict[str, object] = {"a": first, "b": second, "count": len(found), "changes": records}
        if orders:
            document["readingOrder"] = {"before": orders[0], "after": orders[1]}
        click.echo(json.dumps(document, ensure_ascii=False))
        return
    styles = {"equal": "{}", "delete": click.style("[-{}-]", fg="red"), "insert": click.style("{{+{}+}}", fg="green")}
    for change in found:
        click.echo(f"{change.ref}\t" + " ".join(styles[op].format(text) for op, text in change.words()))
    if orders:
        click.echo(
            "order\t"
            + " ".join(
                styles[op].format(" ".join(books)) for op, books in zip(("delete", "insert"), orders, strict=True)
            )
        )
    counts = (f"{sum(change.kind == kind for change in found):,} {kind}" for kind in ("changed", "added", "removed"))
    click.echo(", ".join(counts), err=True)
