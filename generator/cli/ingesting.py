"""harness ingest"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from generator import options
from generator.cli import garbage
from generator.cli.collecting import ingest_each
from generator.cli.editions import announce_default
from generator.ingest import corrections, formats, further_books, kept_files, pipeline, report, site_mirror
from generator.ingest.collection.reading import Options
from generator.ingest.intake import Intake
from generator.ingest.site_layers import beside_export
from generator.model import aliases, schemes
from generator.model.canon import Book
from generator.progress import Progress
from generator.store import changes, corpus, folder, registry, site_layers
from generator.store.files import read_bytes


def _book_names(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    names = {}
    for value in values:
        book, _, name = (options.text(ctx, param, value) or "").partition("=")
        if aliases.key(book) not in aliases.all_table() or not name.strip():
            raise click.BadParameter(f"{book!r} is not a book and its name, as in jn=Juan.")
        names[aliases.all_table()[aliases.key(book)]] = name
    return names


def _language(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if value and not folder.LANGUAGE.fullmatch(value):
        raise click.BadParameter("give a language tag, such as en or pt-BR.")
    return value


@click.command()
@click.argument("source", metavar="ID", required=False)
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option(
    "--each",
    "collection",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="In place of ID and INPUT: make a source of each file and folder in this one.",
)
@click.option("--restricted", is_flag=True, help="With --each, also take texts whose terms forbid redistribution.")
@options.corpus
@options.default
@click.option("--draft", is_flag=True, help="Do not pin it yet.")
@click.option("--replaces", metavar="OLD", help="A pinned source that this corrects. Its metadata and layers are kept.")
@click.option(
    "--books",
    type=click.Choice(["66", "all"], case_sensitive=False),
    help="`all` keeps the books beyond the 66, and the files' reading order. [default: a terminal asks; else 66]",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(formats.NAMES, case_sensitive=False),
    help="The input's format. [default: recognised]",
)
@click.option("--table", metavar="NAME", help="The table to read, of an SQLite database with several texts.")
@click.option("--encoding", metavar="NAME", help="The input's encoding. [default: UTF-8, or what the files say]")
@click.option("--name", callback=options.text, help="The edition's name.")
@click.option("--language", metavar="TAG", callback=_language, help="Its language, such as en or pt-BR.")
@click.option(
    "--direction",
    type=click.Choice(["ltr", "rtl"], case_sensitive=False),
    help="Its script's direction. [default: recognised]",
)
@click.option(
    "--numbering",
    type=click.Choice(schemes.NAMES, case_sensitive=False),
    help="The scheme of its verse numbers. [default: recognised]",
)
@click.option("--license", "--licence", "license", callback=options.text, help="The terms that the text is under.")
@click.option("--provenance", callback=options.text, help="Where the text is from, and whom to credit.")
@click.option(
    "--book-name",
    "book_names",
    metavar="ID=NAME",
    multiple=True,
    callback=_book_names,
    help="A book's name in this edition, as in jn=Juan. Repeat it for more.",
)
def ingest(
    source: str | None,
    inputs: tuple[str, ...],
    collection: Path | None,
    restricted: bool,
    corpus_folder: Path | None,
    default: bool,
    draft: bool,
    replaces: str | None,
    books: str | None,
    form: str | None,
    table: str | None,
    encoding: str | None,
    book_names: dict[str, str],
    **metadata: str | None,
) -> None:
    """Add a text to the corpus, and pin it.

    An INPUT is a file, a folder, a zip, a gzip or an http(s) URL. These ids need none: kjv-1611, wlc-oshb (the
    Hebrew), and sblgnt-morphgnt and byzantine-rp (the Greek).
    """
    garbage.collect_seldom()  # A tagged text makes millions of small objects, and no cycles.
    listed = corpus.read_registry(corpus_folder)
    told = {key: value for key, value in metadata.items() if value}
    choices = pipeline.Choices(form, encoding, told, book_names, books=books, table=table)
    if collection:
        if source or default or replaces or "name" in told:
            raise click.UsageError("With --each, give no ID, INPUT, --name, --default or --replaces.")
        ingest_each(listed, collection, Options(choices, draft, restricted))
    elif source:
        asking = replace(choices, ask=_ask if _is_terminal() else None)
        _ingest_one(listed, source, inputs, asking, replaces, draft=draft, default=default)
    else:
        raise click.UsageError("Give an ID and its INPUT, or --each FOLDER.")


def _ingest_one(
    listed: registry.Registry,
    source: str,
    inputs: Sequence[str],
    choices: pipeline.Choices,
    replaces: str | None,
    *,
    draft: bool,
    default: bool,
) -> None:
    entry = changes.entry_for_ingest(listed, source)
    if replaces:
        old = corrections.open_predecessor(listed, replaces)
        edition, found = pipeline.ingest(entry, inputs, corrections.inherit_choices(choices, replaces, old), Progress())
        edition = corrections.supersede(edition, replaces, old, found)
    else:
        edition, found = pipeline.ingest(entry, inputs, choices, Progress())
    draft = draft or found.in_doubt
    export = found.site_layers.export
    edition, taken = site_mirror.take_recordings(listed.folder, export, edition)
    learnt = kept_files.derived(found, edition)
    if replaces and (own_spelling := listed.folder / replaces / folder.SPELLING).exists():
        learnt = {folder.SPELLING: read_bytes(own_spelling)}  # It may have been corrected by hand.
    kept, remarks = kept_files.signatures(found, source, edition, draft=draft)
    home, set_aside = changes.add(listed.folder, source, edition, learnt | kept, pinned=not draft, default=default)
    mirrored = _mirror_site_layers(home, found)
    # A site that has another text is its owner's, and takes no stranger's pages.
    taken += site_mirror.take_own_files(home, export) if export and not set(listed.with_text) - {source} else []
    status = registry.read(home).entry(source).status
    replaced = ", in place of the draft" if entry.status == "draft" else ""
    for label, finding in [
        ("source", f"{source} ({status}) in {home / source}{replaced}"),
        *(("set aside", f"{home / source / name}, which belonged to the earlier text") for name in set_aside),
        *report.lines(source, edition, found, pipeline.kjv()),
        *(("signed", remark) for remark in remarks),
        *(("layer", remark) for remark in mirrored),
        *(("mirrored", remark) for remark in taken),
    ]:
        _say(label, finding)
    announce_default(source, listed.default, default)
    for label, finding in report.doubts(found):
        _say(label, finding)
    _say("next", _next_step(source, status, found))


def _mirror_site_layers(home: Path, found: Intake) -> list[str]:
    """Takes those that an export names, unless the corpus has its own. Returns lines for the report."""
    export, digests = found.site_layers
    own = site_layers.paths_by_name(home) if digests else {}
    remarks = [f"the corpus keeps its own {name} layer" for name in digests if name in own]
    for taken in beside_export(export, {name: digests[name] for name in digests if name not in own}, Progress()):
        remarks.append(taken if isinstance(taken, str) else f"{taken.name}, in {changes.add_site_layer(home, taken)}")
    return remarks


def _is_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def _ask(further: Sequence[Book]) -> bool:
    """The answer decides the root, so there is no default."""
    return click.confirm(f"This text has books beyond the 66: {further_books.names(further)}. Keep them?", default=None)


def _say(label: str, finding: str) -> None:
    click.echo(f"{label:<13}{finding}")


def _next_step(source: str, status: str, found: Intake) -> str:
    if found.in_doubt:
        return f"It is a draft because of these doubts. Mend the text, or accept it as it is: `harness pin {source}`"
    return "`harness build` publishes it" + (f"; `harness pin {source}` freezes it" if status == "draft" else "")
