"""Checks a signed source's chain against its text, and its files under /dht/ against the chain."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgpack

from generator.errors import SiteError
from generator.verify.expected import Document, Expected, page_of
from generator.verify.inspection import MALFORMED, Inspection
from generator.verify.signatures.chain import ServedChain, Signed, dna_of, entry_hash, raw, read_chain, text
from generator.verify.signatures.note_records import check_note_records
from generator.verify.signatures.notes import without_their_words
from generator.verify.signatures.record_documents import action_documents, entry_documents, link_row

SAMPLE = 16

_AGENT = re.compile(r"uhCAk[\w-]{48}")


class ExpectedRecords(NamedTuple):
    payloads: dict[bytes, bytes]
    """By entry hash, in the chain's order."""
    links: list[tuple[bytes, bytes, int, bytes]]
    """(base, target, link type, tag)"""


def check_records(inspection: Inspection, claimed: Any, expected: Expected) -> str | None:
    """The publisher, if the chain holds."""
    inspection.seen.add("tables/records/chain.json")
    try:
        chain, records = read_chain(inspection.reader, inspection.prefix, claimed), _expected_records(expected)
    except SiteError as error:
        inspection.faults.append(str(error))
        return None
    if not _is_of(chain, records, expected):
        inspection.fault(
            "tables/records/chain.json", f"the publisher signed another text than that of the root {expected.root}"
        )
        return None
    signatures = [each.signature for each in chain.signed]
    if _exported(expected.signed) != (expected.source, chain.publisher, signatures):
        inspection.fault(f"exports/{expected.source}.jsonl.gz", "its signatures are not the chain's")
    _tables(inspection, chain)
    check_note_records(inspection, chain, expected)
    site, home = inspection.at_root(), f"dht/{chain.dna}"
    site.json("tables/site.json", {"linker": {"dialect": "linker" if chain.linker_dialect else "api"}})
    site.json(f"{home}/agent_activity/{chain.publisher}", chain.activity(), exact=True)
    for signed in inspection.sample(chain.signed, SAMPLE):
        for path, document in _documents(chain, signed, records):
            site.json(f"{home}/{path}", document, exact=True)
    folders = [f"{home}/{folder}" for folder in ("record", "details", "agent_activity")]
    for folder in (*folders, home):
        site.reject_unexpected_files(folder, folders)
    for page in ("storage/", *(f"{page_of(ref)}/" for ref in inspection.sample(list(expected.chapters)))):
        named = _AGENT.findall(without_their_words((inspection.read(page) or b"").decode(errors="replace")))
        if named and chain.publisher not in named:
            inspection.fault(page, "names another publisher")
    return chain.publisher


def unsigned(source: str) -> str:
    return f"{source} is not signed. Its publisher can run `harness sign {source} --key FILE`"


def _expected_records(expected: Expected) -> ExpectedRecords:
    records = ExpectedRecords({}, [])

    def add(kind: str, facts: Document) -> bytes:
        payload = msgpack.packb({"kind": kind} | facts)
        records.payloads[found := entry_hash(payload)] = payload
        return found

    chapters = {ref: add("chapter", _chapter(expected, ref)) for ref in expected.chapters}
    books = {}
    for book, refs in expected.books.items():
        facts = {key: value for key, value in expected.book(book).items() if key in ("id", "ordinal", "sha256")}
        books[book] = add("book", facts | {"chapters": [{"ref": ref, "entry": chapters[ref]} for ref in refs]})
    facts = {"schema": 1, "source": expected.source, "merkleRoot": expected.root, "pin": expected.pin}
    listed = [{"id": book, "entry": entry} for book, entry in books.items()]
    corpus = add("corpus", facts | {"verses": len(expected.verses), "books": listed})
    records.links.extend((corpus, entry, 0, book.encode()) for book, entry in books.items())
    records.links.extend((books[ref.partition(".")[0]], entry, 1, ref.encode()) for ref, entry in chapters.items())
    return records


def _chapter(expected: Expected, ref: str) -> Document:
    parts = expected.apparatus.get(ref, {})
    return {
        "ref": ref,
        "title": parts.get("title"),
        "headings": parts.get("headings", []),
        "bridges": parts.get("bridges", []),
        "verses": [{"verse": verse["verse"], "text": verse["text"]} for verse in expected.chapters[ref]],
    }


def _is_of(chain: ServedChain, records: ExpectedRecords, expected: Expected) -> bool:
    keys = ("base_address", "target_address", "link_type", "tag")
    links = [tuple(link.action.get(key) for key in keys) for link in chain.links]
    same_dna = chain.dna == dna_of(expected.source, expected.pin)
    return same_dna and list(chain.creates) == list(records.payloads) and links == records.links


def _exported(signed: Any) -> object:
    try:
        return signed["source"], signed["publisher"], list(map(raw, signed["signatures"]))
    except MALFORMED:
        return None


def _documents(chain: ServedChain, signed: Signed, records: ExpectedRecords) -> Iterator[tuple[str, Document]]:
    entry, created = None, signed.action.get("entry_hash")
    if created in records.payloads:
        entry = {"entry_type": "App", "entry": chain.wire(records.payloads[created])}
    elif created:
        entry = {"entry_type": "Agent", "entry": signed.json["author"]}
    yield from action_documents(chain, signed, entry)
    if entry:
        yield from entry_documents(chain, [signed], entry)


def _tables(inspection: Inspection, chain: ServedChain) -> None:
    """What the resolver answers from."""
    by_base: dict[str, list[Any]] = {}
    for link in chain.links:
        by_base.setdefault(text(link.action["base_address"]), []).append(link_row(chain, link))
    for n, rows in inspection.sample(list(enumerate(by_base.values()))):
        inspection.json(f"tables/records/links-{n}.json", rows, exact=True)
    offsets, at = {}, 0
    for each in reversed(chain.signed):
        offsets[text(each.hash)] = at = chain.file.find(b'{"action":{"', at + 1)
    index = {
        "publisher": chain.publisher,
        "status": chain.activity(full=False),
        "actions": offsets,
        "entries": [text(each.action["entry_hash"]) for each in chain.signed if "entry_hash" in each.action],
        "bases": list(by_base),
    }
    inspection.json("tables/records/index.json", index)
