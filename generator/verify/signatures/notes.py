"""Checks the readers' notes that an export carries, and those that a page shows.

Like chain.py, this states the format a second time, so that the code that accepts a note cannot vouch for itself.
"""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import msgpack
from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from generator.verify import hashes
from generator.verify.expected import Document, Expected
from generator.verify.pages.elements import elements
from generator.verify.signatures.chain import ACTION, EXTERNAL, dna_of, entry_hash, hash_of, raw, text, with_location

_PLAIN_TEXT = re.compile("[^\x00-\x1f\x7f-\x9f\u2028\u2029]{1,2000}")
_SHOWN = re.compile(
    r'<li data-note="(?P<action>[\w-]+)"><a href="#v(?P<verse>[0-9]+)">(?P<number>\d{1,3})</a> '
    r'<p dir="auto">(?P<text>[^<]*)</p> '
    r'<a href="(?P<record>[^"<]*)"><code dir="ltr">(?P<author>[\w-]+)…</code></a></li>'
)


class NoteActions(NamedTuple):
    """As they are hashed and signed."""

    payload: bytes
    create: Document
    link: Document


def notes_dna(expected: Expected) -> str:
    return dna_of(expected.source, expected.pin, "harness notes")


def actions_of(note: Document) -> NoteActions:
    payload = msgpack.packb({"kind": "note"} | {key: note[key] for key in ("ref", "sha256", "text")})
    create = {
        "entry_type": {"App": {"entry_index": 0, "zome_index": 0, "visibility": "Public"}},
        "entry_hash": entry_hash(payload),
    }
    link = {
        "base_address": with_location(EXTERNAL, bytes.fromhex(note["sha256"])),
        "target_address": raw(note["link"]["target_address"], is_hash=True),
        "zome_index": 0,
        "link_type": 0,
        "tag": note["ref"].encode(),
    }
    return NoteActions(
        payload,
        _action("Create", note["author"], note["create"], create),
        _action("CreateLink", note["author"], note["link"], link),
    )


def _action(kind: str, author: str, stored: Document, fields: Document) -> Document:
    weights = ("bucket_id", "units", "rate_bytes") if kind == "Create" else ("bucket_id", "units")
    return {
        "type": kind,
        "author": raw(author, is_hash=True),
        "timestamp": int(stored["timestamp"]),
        "action_seq": int(stored["action_seq"]),
        "prev_action": raw(stored["prev_action"], is_hash=True),
        **fields,
        "weight": {key: int(stored["weight"][key]) for key in weights},
    }


def checked_notes(expected: Expected, exported: Any) -> list[Document]:
    """Each note with no key but those that were checked. Raises one of MALFORMED for one that does not hold."""
    checked = [_checked(expected, note) for note in exported]
    if len({note["action"] for note in checked}) < len(checked):
        raise ValueError("it has a note twice")
    if checked and not expected.signed:
        raise ValueError("it has notes, and is not signed")
    return checked


def _checked(expected: Expected, note: Document) -> Document:
    name = f"the note on {note['ref'][:20]!r}"
    if note["ref"] not in expected.texts or note["sha256"] != hashes.leaf(note["ref"], expected.texts[note["ref"]]):
        raise ValueError(f"{name} has another verse's hash")
    if not _PLAIN_TEXT.fullmatch(note["text"]):
        raise ValueError(f"{name} is not a line of plain text")
    _, create, link = actions_of(note)
    checked = {key: note[key] for key in ("ref", "sha256", "text", "author")}
    for part, action in (("create", create), ("link", link)):
        try:
            VerifyKey(action["author"][3:35]).verify(msgpack.packb(action), raw(note[part]["signature"]))
        except (CryptoError, OverflowError):
            raise ValueError(f"{name} does not have its author's signature") from None
        checked[part] = {key: action[key] for key in ("timestamp", "action_seq", "weight")}
        checked[part] |= {key: note[part][key] for key in ("prev_action", "signature")}
    if link["target_address"] not in (create["entry_hash"], hash_of(ACTION, create)):
        raise ValueError(f"{name} has a link to something else")
    checked["link"]["target_address"] = text(link["target_address"])
    return checked | {"action": text(hash_of(ACTION, create))}


def annotations(expected: Expected, chapter: str) -> list[Document]:
    return [
        {key: note[key] for key in ("ref", "text", "author", "action")}
        | {"id": f"{expected.source}:{note['ref']}:{note['action']}", "kind": "note", "start": 0}
        | {"source": expected.source}
        for note in expected.notes_by_chapter.get(chapter, [])
    ]


def page_faults(html: str, expected: Expected, chapter: str) -> Iterator[str]:
    """A design may leave the notes out. If it shows any, they are all of the chapter's, unchanged."""
    if "data-note" not in html or not (count := sum("data-note" in each.attributes for each in elements(html))):
        return
    site = urlsplit(expected.home).path.removesuffix(f"sources/{expected.source}/")
    wanted = [
        {
            "action": note["action"],
            **dict.fromkeys(("verse", "number"), note["ref"].rpartition(".")[2]),
            "text": note["text"],
            "record": f"{site}dht/{notes_dna(expected)}/record/{note['action']}",
            "author": note["author"][:17],
        }
        for note in expected.notes_by_chapter.get(chapter, [])
    ]
    shown = [
        {key: unescape(value) for key, value in found.groupdict().items()} | {"number": str(int(found["number"]))}
        for found in _SHOWN.finditer(html)
    ]
    if shown != wanted or count != len(wanted):
        yield "its readers' notes are not the accepted ones"


def without_their_words(html: str) -> str:
    """A note may mention any root or key. That is its author's word, and no claim of the page's."""
    return _SHOWN.sub(
        lambda found: html[found.start() : found.start("text")] + html[found.end("text") : found.end()], html
    )
