"""The publisher's side of notes: what has been sent to the store, and accepting it into the corpus or rejecting it."""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from generator.errors import InputError
from generator.linker import allowed_agents
from generator.linker.store.database import Database
from generator.linker.store.record_store import RecordStore
from generator.model.edition import Edition
from generator.records import notes
from generator.records.chain import Record
from generator.records.hashes import Hash
from generator.records.notes import Note, SignedNote
from generator.store import corpus, folder
from generator.store import notes as accepted_notes
from generator.store.registry import Registry


class Status(StrEnum):
    PENDING = "pending"
    INVALID = "invalid"
    WITHDRAWN = "withdrawn"
    """It is in the corpus, and its author has since taken it back."""
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    DELETED = "deleted"
    """Its author took it back, and it is not in the corpus."""


UNDECIDED = (Status.PENDING, Status.INVALID, Status.WITHDRAWN)
IN_CORPUS = (Status.ACCEPTED, Status.WITHDRAWN)


@dataclass(frozen=True)
class Submission:
    source: str
    dna: Hash
    record: Record
    note: Note
    """Unless `signed` is set, any of its values may be junk."""
    status: Status
    signed: SignedNote | None = None
    reason: str | None = None
    """A clause that says why it cannot be accepted, or should be removed."""
    label: str | None = None
    """The admin's name for its author."""

    @property
    def id(self) -> str:
        return self.record.hash.text

    @property
    def author(self) -> Hash:
        return Hash(self.record.action["author"])


def signed_sources(listed: Registry, source: str | None) -> list[str]:
    """The sources that take notes, or just `source`."""
    asked = [listed.entry(source).id] if source else list(listed.entries)
    if found := [each for each in asked if (listed.folder / each / folder.SIGNATURES).exists()]:
        return found
    subject = f"{source} is not signed" if source else f"No source in {listed.folder} is signed"
    advice = "Check that this is your site's corpus, or run `harness sign ID --key FILE`."
    raise InputError(f"{subject}, and only a signed source takes notes. {advice}")


def submissions(listed: Registry, sources: Sequence[str], database: Database | None) -> list[Submission]:
    """Each source's accepted notes, and then its others, oldest first."""
    found: list[Submission] = []
    labels = {allowed.agent: allowed.label for allowed in allowed_agents.load(database)} if database else {}
    for source in sources:
        edition = corpus.open_source(listed, source)
        dna = notes.dna(source, edition.pin.digest)
        accepted = [
            Submission(source, dna, signed.create, signed.note, Status.ACCEPTED, signed)
            for signed in accepted_notes.read(listed.folder / source, edition)
        ]
        if database is None:
            found += accepted
            continue
        with database.snapshot() as connection:
            store = RecordStore(connection, dna)
            sent = _sent(store, source, edition, accepted, _rejected(connection, dna))
            for each in (*(_mark_if_withdrawn(store, each) for each in accepted), *sent):
                found.append(replace(each, label=labels.get(each.author)))
    return found


def accept(home: Path, chosen: Sequence[Submission]) -> list[Path]:
    """Returns the files that they were added to. If one cannot be accepted, none is."""
    by_source: dict[str, dict[tuple[Hash, Note], SignedNote]] = {}
    for each in chosen:
        if each.reason or not each.signed:
            raise InputError(f"The note {each.id} cannot be accepted: {each.reason}. Nothing was changed.")
        twin = by_source.setdefault(each.source, {}).setdefault((each.author, each.note), each.signed)
        if twin.hash != each.signed.hash:
            raise InputError(f"The notes {twin.hash.text} and {each.id} are the same. Accept only one of them.")
    changed = {each.source for each in chosen if each.status != Status.ACCEPTED}
    return [accepted_notes.add(home, source, by_source[source].values()) for source in by_source if source in changed]


def reject(home: Path, chosen: Sequence[Submission], database: Database | None) -> list[Path]:
    """Returns the files of the corpus that notes were removed from. The store keeps the notes' records."""
    if database:
        with database.transaction() as connection:
            rows = [(each.dna, each.record.hash) for each in chosen]
            connection.executemany("INSERT OR IGNORE INTO rejected_notes (dna, action_hash) VALUES (?, ?)", rows)
    by_source: dict[str, set[str]] = {}
    for each in chosen:
        if each.status in IN_CORPUS:
            by_source.setdefault(each.source, set()).add(each.id)
    return [accepted_notes.remove(home, source, ids) for source, ids in by_source.items()]


def _rejected(connection: sqlite3.Connection, dna: Hash) -> set[bytes]:
    return {action for (action,) in connection.execute("SELECT action_hash FROM rejected_notes WHERE dna = ?", (dna,))}


def _sent(
    store: RecordStore, source: str, edition: Edition, accepted: Sequence[Submission], rejected: set[bytes]
) -> Iterator[Submission]:
    """The notes in the store that are not in the corpus. Anyone may publish anything, and the rest is passed over."""
    accepted_ids = {(each.author, each.note): each.id for each in accepted}
    for bare in (*store.of_type("Create"), *store.of_type("Update")):
        record = store.with_entry(bare)
        if (note := notes.of_entry(record.entry)) is None:
            continue
        twin = accepted_ids.get((record.action["author"], note))
        if twin == record.hash.text:
            continue
        signed, fault = _with_link(store, record, note, edition)
        if twin and not fault:
            fault = f"the same words by its author are accepted already, as {twin}"
        if withdrawal := _withdrawal(store, record, note):
            status = Status.DELETED
        elif record.hash in rejected:
            status = Status.REJECTED
        else:
            status = Status.INVALID if fault else Status.PENDING
        yield Submission(source, store.dna, record, note, status, signed, withdrawal or fault)


def _with_link(
    store: RecordStore, record: Record, note: Note, edition: Edition
) -> tuple[SignedNote | None, str | None]:
    """The note with a link that makes it valid, or else what is wrong with it."""
    if record.action["type"] == "Update":
        return None, "it is an Update, and its author must send the new words as a new note"
    fault = notes.text_fault(note.text) or notes.verse_fault(note, edition)
    if fault:
        return None, fault
    for link in _own_links(store, record, note):
        if not _is_removed(store, link) and not (fault := notes.fault(signed := SignedNote(record, link), edition)):
            return signed, None
    return None, fault or "its link from the verse has not arrived, so its author must send it again"


def _mark_if_withdrawn(store: RecordStore, accepted: Submission) -> Submission:
    withdrawal = _withdrawal(store, accepted.record, accepted.note)
    return replace(accepted, status=Status.WITHDRAWN, reason=withdrawal) if withdrawal else accepted


def _withdrawal(store: RecordStore, record: Record, note: Note) -> str | None:
    """How its own author took a note back, if they did. What anybody else does to it counts for nothing."""
    if store.changes_to(record, "Delete", own_only=True):
        return "its author deleted it"
    if store.changes_to(record, "Update", own_only=True):
        return "its author replaced it with an Update"
    if (links := _own_links(store, record, note)) and all(_is_removed(store, link) for link in links):
        return "its author removed its link"
    return None


def _own_links(store: RecordStore, record: Record, note: Note) -> list[Record]:
    try:
        base = notes.base(note.sha256)
    except ValueError:
        return []
    author, targets = record.action["author"], (record.hash, record.action["entry_hash"])
    links = store.links_from(base)
    return [link for link in links if link.action["author"] == author and link.action["target_address"] in targets]


def _is_removed(store: RecordStore, link: Record) -> bool:
    return bool(store.changes_to(link, "DeleteLink", own_only=True))
