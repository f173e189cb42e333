"""harness note"""

import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

import click

from generator import options
from generator.client.client import Client
from generator.errors import InputError, SiteError
from generator.features.notes import authoring, moderation
from generator.features.notes.moderation import Status, Submission
from generator.features.notes.note_ids import find_id
from generator.fetch.mounts import DISCOVERY, by_id, mounts
from generator.fetch.opening import open_site, without_edition
from generator.fetch.reader import Reader, read_json
from generator.linker.client import LinkerClient
from generator.linker.store.database import Database
from generator.protocol.addresses import is_url
from generator.records import chain, hashes, keys, notes
from generator.store import corpus, folder

# These would move a terminal's cursor, give it commands, or reverse the order of what follows.
_UNSAFE_TO_PRINT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_MAX_PRINTED_REF = 40
_NO_STORE = "Only accepted notes were searched. For the others, give the store with --store FILE."


def _url(ctx: click.Context, param: click.Parameter, value: str) -> str:
    if not is_url(value):
        raise click.BadParameter("give the server's address, starting with http:// or https://.")
    return value


_KEY = click.option("--key", "key_file", type=options.FILE, required=True, help="A key from `harness keygen`.")
_TO = click.option("--to", "url", metavar="URL", required=True, callback=_url, help="A harnessd that has a store.")
_STORE = click.option("--store", type=options.FILE, help="The file that `harness serve --store` was given.")
_ANY_SOURCE = click.option("--source", metavar="ID", help="Only this edition. [default: every signed source]")
_IDS = click.argument("ids", metavar="ID...", nargs=-1, required=True)


@click.group()
def note() -> None:
    """Send signed notes on verses, or choose which of them to publish."""


@note.command(short_help="Print a key's agent hash.")
@_KEY
def whoami(key_file: Path) -> None:
    """Print a key's agent hash, which a server's admin needs in order to allow it."""
    click.echo(chain.agent(keys.load(key_file)).text)


@note.command(short_help="Sign a note on one verse, and send it to the publisher.")
@click.argument("reference", metavar="REF")
@click.argument("text")
@_KEY
@_TO
@options.source
def send(reference: str, text: str, key_file: Path, url: str, source: str | None) -> None:
    """Sign a note on one verse, send it to the publisher, and print its id. It is safe to run this again."""
    key, text = keys.load(key_file), text.strip()
    if fault := notes.text_fault(text):
        raise InputError(f"The note was not sent: {fault}.")
    url, source = without_edition(url, source)
    with Client(url, source=source, drafts=False) as bible:
        verses = bible.passage(reference).verses
    if len(verses) != 1:
        raise InputError(f"{reference!r} is {len(verses):,} verses, and a note is on one, such as {verses[0].ref}.")
    verse = verses[0]
    ref, dna = verse.ref, _notes_dna(open_site(url), verse.source)
    with LinkerClient(url, key) as client:
        client.register(dna)
        head = client.head(dna)
        click.echo(authoring.send(client, dna, notes.Note(ref, verse.sha256, text)).text)
        is_new = client.head(dna) != head
    sent = f"Sent a note on {ref} of {verse.source}. It is published once the publisher accepts it."
    click.echo(sent if is_new else f"This note on {ref} was sent before, so it was not sent again.", err=True)


@note.command()
@click.argument("given_id", metavar="ID")
@_KEY
@_TO
@options.source
def delete(given_id: str, key_file: Path, url: str, source: str | None) -> None:
    """Withdraw a note that this key sent."""
    url, source = without_edition(url, source)
    key, site = keys.load(key_file), open_site(url)
    dna = _notes_dna(site, source)
    with LinkerClient(url, key) as client:
        client.register(dna)
        deleted = authoring.delete(client, dna, given_id)
    click.echo(f"Deleted {deleted.text}. If it is published, it stays so until the publisher removes it.")


@note.command("list", short_help="Print the notes that await a decision.")
@_STORE
@_ANY_SOURCE
@options.corpus
@click.option("--all", "show_all", is_flag=True, help="Also show the accepted, rejected and deleted notes.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
def list_notes(
    store: Path | None, source: str | None, corpus_folder: Path | None, show_all: bool, as_json: bool
) -> None:
    """Print the notes that await a decision, or with no --store the accepted ones."""
    with _open(corpus_folder, source, store) as opened:
        shown = [each for each in opened.notes if show_all or not store or each.status in moderation.UNDECIDED]
    if as_json:
        click.echo(json.dumps(list(map(_as_json, shown)), indent=2))
    elif shown:
        click.echo("\n\n".join(map(_as_text, shown)))
    elif store:
        click.echo("There are no notes." if show_all else "No note awaits a decision.", err=True)
    else:
        click.echo("No note is accepted. Give --store FILE to see those that were sent.", err=True)


@note.command()
@_IDS
@_STORE
@_ANY_SOURCE
@options.corpus
def accept(ids: tuple[str, ...], store: Path | None, source: str | None, corpus_folder: Path | None) -> None:
    """Put notes into the corpus, with their authors' signatures. The start of an ID will do."""
    with _open(corpus_folder, source, store) as opened:
        chosen = _choose(opened, ids)
        _report("accepted", chosen, moderation.accept(opened.home, chosen))


@note.command(short_help="Refuse notes, or remove accepted ones from the corpus.")
@_IDS
@_STORE
@_ANY_SOURCE
@options.corpus
def reject(ids: tuple[str, ...], store: Path | None, source: str | None, corpus_folder: Path | None) -> None:
    """Keep notes out of the list, and remove them from the corpus if they were accepted."""
    with _open(corpus_folder, source, store) as opened:
        chosen = _choose(opened, ids)
        _report("rejected", chosen, moderation.reject(opened.home, chosen, opened.database))
    if not store:
        click.echo("A store that has such a note lists it as pending, until you reject it with --store too.", err=True)


def _notes_dna(site: Reader, source: str | None) -> hashes.Hash:
    found = mounts(site)
    mount = by_id(found, source) if source else found[0]
    match read_json(site, mount.prefix + DISCOVERY):
        case {"notes": {"dna": given}} if dna := hashes.parse(given, hashes.DNA):
            return dna
        case {"records": _}:
            raise SiteError(f"{mount.source} takes no notes until its publisher builds it with a newer harness.")
    raise SiteError(
        f"{mount.source} is not signed, so it takes no notes. Its publisher can sign and build it, or you can name "
        "another edition with --source."
    )


class _Opened(NamedTuple):
    home: Path
    database: Database | None
    notes: list[Submission]


@contextmanager
def _open(corpus_folder: Path | None, source: str | None, store: Path | None) -> Iterator[_Opened]:
    listed = corpus.read_registry(corpus_folder)
    sources = moderation.signed_sources(listed, source)
    for other in listed.entries if not source else ():
        if other not in sources and (listed.folder / other / folder.NOTES).exists():
            click.echo(f"Warning: {other} has notes, which are left out until it is signed again.", err=True)
    with Database(store, create=False) if store else nullcontext() as database:
        yield _Opened(listed.folder, database, moderation.submissions(listed, sources, database))


def _choose(opened: _Opened, ids: Sequence[str]) -> list[Submission]:
    """One action may have been sent to several sources, so an id is never taken to be in just one."""
    advice = "`harness note list --all` shows them." if opened.database else _NO_STORE
    known, chosen = {each.id for each in opened.notes}, []
    for whole_id in dict.fromkeys(find_id(given, known, advice) for given in ids):
        found = [each for each in opened.notes if each.id == whole_id]
        if len(found) > 1:
            sources = " and ".join(each.source for each in found)
            raise InputError(f"The note {whole_id} was sent to {sources}. Choose one with --source.")
        chosen += found
    return chosen


def _report(verb: str, chosen: Sequence[Submission], files: Sequence[Path]) -> None:
    for each in chosen:
        click.echo(f"{verb}   {each.id}  {_printable(each.note.ref, _MAX_PRINTED_REF)}")
    for file in files:
        click.echo(f"changed    {file}")
        click.echo(f"next       `harness sign {file.parent.name} --key FILE`, then `harness build`")


def _as_json(each: Submission) -> dict[str, object]:
    facts = {"id": each.id, "status": each.status, "reason": each.reason, "source": each.source}
    author = {"author": each.author.text, "label": each.label, "timestamp": each.record.action["timestamp"]}
    return {**facts, **each.note._asdict(), **author}


def _as_text(each: Submission) -> str:
    label = f" ({each.label})" if each.label else ""
    lines = [
        f"on    {_printable(each.note.ref, _MAX_PRINTED_REF)} of {each.source}",
        f"by    {each.author.text}{_printable(label)}",
        f"text  {_printable(each.note.text)}",
    ]
    if each.reason:
        lines.append(f"why   {_printable(each.reason)}")
    if each.status == Status.WITHDRAWN:
        lines.append(f"next  `harness note reject {each.id}` removes it from the corpus")
    return f"{each.id}  {each.status}\n" + textwrap.indent("\n".join(lines), "  ")


def _printable(text: str, most: int = notes.MAX_CHARACTERS) -> str:
    escaped = _UNSAFE_TO_PRINT.sub(lambda found: found[0].encode("unicode_escape").decode(), text[:most])
    return escaped + "…" * (len(text) > most)
