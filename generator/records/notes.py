"""A reader's signed note on a verse: a Create of its entry, and a CreateLink to it from the verse's leaf.

These bytes are for ever, as accepted notes are stored with their authors' signatures of them.
"""

import re
import unicodedata
from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgpack

from generator.model import merkle
from generator.model.edition import Edition
from generator.model.notes import NoteAction, NoteDocument
from generator.records import actions, entries, hashes
from generator.records.chain import WEIGHT, Map, Record, Step, create_step
from generator.records.hashes import Hash

ZOME_INDEX = ENTRY_INDEX = LINK_TYPE = 0
ENTRY_TYPE = {"App": {"entry_index": ENTRY_INDEX, "zome_index": ZOME_INDEX, "visibility": "Public"}}
MAX_CHARACTERS = 2000

_CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_UNDECODED_BYTE = re.compile("[\ud800-\udfff]")
_VERSE = re.compile(r"(?P<chapter>[0-9a-z]{2,4}\.[1-9][0-9]{0,2})\.(?P<verse>[1-9][0-9]{0,2})")
_MAX_EXACT_IN_JAVASCRIPT = 2**53 - 1


class Note(NamedTuple):
    ref: str
    sha256: str
    """The verse's leaf, in hex."""
    text: str

    @property
    def entry(self) -> entries.AppEntry:
        return entries.AppEntry("note", msgpack.packb({"kind": "note", **self._asdict()}), tag=self.ref)

    @property
    def steps(self) -> tuple[Step, Step]:
        """The Create and the CreateLink, for the author to sign as the next actions of their chain."""
        entry = self.entry
        ends = {"base_address": base(self.sha256), "target_address": entry.hash}
        label = {"zome_index": ZOME_INDEX, "link_type": LINK_TYPE, "tag": entry.tag.encode()}
        link = Step("CreateLink", {**ends, **label, "weight": WEIGHT})
        return create_step(ENTRY_TYPE, entry.hash, entry.content), link


@dataclass(frozen=True)
class SignedNote:
    """Two records that are well formed, as records/actions.py gives them. `fault` says whether they make a note."""

    create: Record
    link: Record

    @property
    def note(self) -> Note:
        if (note := of_entry(self.create.entry)) is None:
            raise ValueError("its entry is not a note")
        return note

    @property
    def author(self) -> Hash:
        return Hash(self.create.action["author"])

    @property
    def hash(self) -> Hash:
        """A note is known by its Create action."""
        return self.create.hash


def dna(source: str, pin: str) -> Hash:
    """Not the edition's own DNA, under which nobody but the publisher ever writes."""
    return entries.dna(source, pin, seed="harness notes")


def base(leaf: str) -> Hash:
    """What a verse's notes are linked from. `leaf` is in hex."""
    return hashes.wrap(hashes.EXTERNAL, bytes.fromhex(leaf))


def of_entry(entry: Map | None) -> Note | None:
    """The note that an entry holds, or None if it holds something else."""
    try:
        match msgpack.unpackb((entry or {})["entry"]):
            case {"kind": "note", "ref": str(ref), "sha256": str(leaf), "text": str(text)}:
                return Note(ref, leaf, text)
    except (ValueError, KeyError, TypeError):
        pass
    return None


def text_fault(text: str) -> str | None:
    if all(character.isspace() or unicodedata.category(character) == "Cf" for character in text):
        return "it has no text"
    if len(text) > MAX_CHARACTERS:
        return f"it has {len(text):,} characters, and a note at most {MAX_CHARACTERS:,}"
    if _UNDECODED_BYTE.search(text):
        return "its text is not UTF-8"
    if found := _CONTROL_CHARACTER.search(text):
        return f"its text has the control character U+{ord(found[0]):04X}, and a note is one line of plain text"
    return None


def fault(signed: SignedNote, edition: Edition) -> str | None:
    """Why this is not its author's note on a verse of the edition, as a clause. None if it is."""
    if (note := of_entry(signed.create.entry)) is None:
        return "its entry is not a note"
    if signed.create.entry != note.entry.content:
        return "its entry must have just the keys kind, ref, sha256 and text, in that order"
    return text_fault(note.text) or verse_fault(note, edition) or _actions_fault(signed)


def verse_fault(note: Note, edition: Edition) -> str | None:
    found = _VERSE.fullmatch(note.ref)
    chapter = edition.by_ref.get(found["chapter"]) if found else None
    if not found or not chapter or (text := chapter.verses.get(int(found["verse"]))) is None:
        return f"{note.ref[:40]!r} is not a verse of this source"
    if note.sha256 != merkle.leaf(note.ref, text).hex():
        return f"its sha256 is not the hash of {note.ref} in this source"
    return None


def _actions_fault(signed: SignedNote) -> str | None:
    create, link = signed.create.action, signed.link.action
    if link.get("author") != create.get("author"):
        return "its link has another author"
    if link.get("target_address") not in (signed.note.entry.hash, signed.hash):
        return "its link leads to other words, so its text is not what its author signed"
    for record, step in zip((signed.create, signed.link), signed.note.steps, strict=True):
        for key, value in {"type": step.type, **step.fields}.items():
            if key not in ("weight", "target_address") and record.action.get(key) != value:
                return f"its {step.type} has the wrong {key}"
        if record.action["timestamp"] > _MAX_EXACT_IN_JAVASCRIPT:
            return f"its {step.type} is dated too far in the future"
        if not actions.is_signed_by(signed.author, msgpack.packb(record.action), record.signature):
            return f"its {step.type} does not have its author's signature"
    return None


def to_document(signed: SignedNote) -> NoteDocument:
    note, link = signed.note, _stored_action(signed.link)
    link["target_address"] = Hash(signed.link.action["target_address"]).text
    return {
        "action": signed.hash.text,
        "ref": note.ref,
        "sha256": note.sha256,
        "text": note.text,
        "author": signed.author.text,
        "create": _stored_action(signed.create),
        "link": link,
    }


def _stored_action(record: Record) -> NoteAction:
    action = record.action
    return {
        "timestamp": action["timestamp"],
        "action_seq": action["action_seq"],
        "prev_action": Hash(action["prev_action"]).text,
        "weight": dict(action["weight"]),
        "signature": b64encode(record.signature).decode(),
    }


def from_document(document: Any) -> SignedNote:
    """Raises ValueError for a wrong shape. It checks no signature."""
    try:
        create, link = Note(str(document["ref"]), str(document["sha256"]), str(document["text"])).steps
        link.fields["target_address"] = hashes.parse(document["link"]["target_address"], hashes.ENTRY, hashes.ACTION)
        author = hashes.parse(document["author"], hashes.AGENT)
        return SignedNote(_record(create, author, document["create"]), _record(link, author, document["link"]))
    except (KeyError, TypeError, actions.InvalidRecord) as error:
        raise ValueError(error) from None


def _record(step: Step, author: Hash | None, stored: Any) -> Record:
    action = {"type": step.type, "author": author, **step.fields}
    action |= {key: stored[key] for key in ("timestamp", "action_seq", "weight")}
    action["prev_action"] = hashes.parse(stored["prev_action"], hashes.ACTION)
    return actions.unverified_record(action, b64decode(stored["signature"], validate=True), step.entry)
