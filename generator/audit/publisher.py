"""Did this key sign the root that a passage was proved against, and its chapter?"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgpack

from generator.audit.chain import ServedChain, dna_of, entry_hash, raw, read_chain, text
from generator.audit.inspection import MALFORMED, Inspection
from generator.audit.mounts import DISCOVERY, Mount
from generator.audit.reader import Reader, read_json
from generator.audit.records import unsigned
from generator.errors import SiteError


class SignedSource:
    """A source whose root the publisher signed. Its chain is read and checked once, when this is made."""

    def __init__(self, reader: Reader, mount: Mount, publisher: str) -> None:
        self._reader, self.mount = reader, mount
        discovery = read_json(reader, mount.prefix + DISCOVERY)
        if not isinstance(discovery, dict) or "records" not in discovery:
            raise SiteError(f"{unsigned(mount.source)}.")
        self._chain = chain = read_chain(reader, mount.prefix, discovery["records"])
        if chain.publisher != publisher:
            raise SiteError(f"{mount.source} is signed by {chain.publisher}, and not by the trusted {publisher}.")
        _same(reader, f"dht/{chain.dna}/agent_activity/{publisher}", chain.activity())
        with self._reading_records():
            corpus = _entry(reader, chain, list(chain.creates)[-1])
            if corpus["merkleRoot"] != mount.root or chain.dna != dna_of(mount.source, corpus["pin"]):
                raise SiteError(
                    f"The publisher signed {corpus['source']} with the root {corpus['merkleRoot']}, not this text."
                )
            self._books = {each["id"]: each["entry"] for each in corpus["books"]}
        self.dna = chain.dna
        self._chapters: dict[str, Any] = {}

    def check_chapter(self, ref: str, verse_refs: list[str]) -> None:
        """A proof shows that a verse is there. Only this shows that none was left off either end of its chapter."""
        if verse_refs != [f"{ref}.{verse['verse']}" for verse in self._chapter(ref)["verses"]]:
            raise SiteError(f"The site's verses of {ref} are not the ones that the publisher signed.")

    def apparatus(self, ref: str) -> dict[str, Any]:
        """The title, headings and bridges that were signed with a chapter."""
        return {key: self._chapter(ref)[key] for key in ("title", "headings", "bridges")}

    def _chapter(self, ref: str) -> Any:
        if ref not in self._chapters:
            with self._reading_records():
                book = _entry(self._reader, self._chain, self._books[ref.partition(".")[0]])
                entries = {each["ref"]: each["entry"] for each in book["chapters"]}
                self._chapters[ref] = _entry(self._reader, self._chain, entries[ref])
        return self._chapters[ref]

    @contextmanager
    def _reading_records(self) -> Iterator[None]:
        try:
            yield
        except MALFORMED:
            damaged = f"The signed records of {self.mount.source} are damaged. `harness verify` names them."
            raise SiteError(damaged) from None


def _entry(reader: Reader, chain: ServedChain, wanted: bytes) -> Any:
    """By its action's hash, an address that no cache can hold another publisher's record for."""
    signed = chain.creates[wanted]
    path = f"dht/{chain.dna}/record/{text(signed.hash)}"
    record = _same(reader, path, chain.record(signed, {"entry_type": "App"}))
    payload = raw((record["entry"]["Present"] if chain.linker_dialect else record["entry"])["entry"])
    if entry_hash(payload) != wanted:
        raise SiteError(f"{reader.name(path)}: the entry is not the one that was signed")
    return msgpack.unpackb(payload)


def _same(reader: Reader, path: str, expected: Any) -> Any:
    inspection = Inspection(reader)
    found = inspection.json(path, expected)
    if inspection.faults:
        raise SiteError(inspection.faults[0])
    return found
