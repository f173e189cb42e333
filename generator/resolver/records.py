"""Answers about one DNA's records, from the tables of the source whose chain or accepted notes it names."""

from functools import cached_property

import orjson

from generator.protocol import addresses, upgrade
from generator.protocol.tables import LinkRow, RecordsIndex, SiteTable
from generator.records import hashes
from generator.resolver.record_queries import chain_query, link_query, need_hash, record_hash, wants_full_activity
from generator.resolver.store import Store

_UNSIGNED: RecordsIndex = {"publisher": None, "status": None, "actions": {}, "entries": [], "bases": []}


class PublishedChain:
    def __init__(self, store: Store, site: SiteTable, dna: str) -> None:
        self._is_of_notes = dna in site["linker"]["notes"]
        self.source = site["linker"]["notes" if self._is_of_notes else "chains"].get(dna)
        self._store, self._max_body = store, site["limits"]["body"]
        self._is_linker_dialect = site["linker"]["dialect"] == "linker"
        self._prefix = site["sources"][self.source]["prefix"] if self.source else ""

    @cached_property
    def _index(self) -> RecordsIndex:
        path = addresses.notes_table("index") if self._is_of_notes else addresses.records_table("index")
        return self._store.table(self._prefix + path) if self.source else _UNSIGNED

    def has(self, given: str) -> bool:
        """The index says so, since a file that is missing must not pass for a record that does not exist."""
        record_hash(given)
        return given in self._index["actions"] or given in self._index["entries"]

    def activity(self, agent: str, query: dict[str, str], path: str) -> bytes:
        need_hash("agent", agent, hashes.AGENT)
        full = wants_full_activity(query)
        if agent != self._index["publisher"]:
            return b"null"
        return self._store.need(path) if full else orjson.dumps(self._index["status"])

    def back_from(self, body: bytes) -> bytes:
        """The chain from `chain_top` back to its start."""
        agent, top, _ = chain_query(body, self._max_body)
        if agent.text != self._index["publisher"]:
            return b"null"
        if not (offset := self._index["actions"].get(top.text)):
            return orjson.dumps({"ChainTopNotFound": list(top)} if self._is_linker_dialect else None)
        actions = self._store.need(self._prefix + addresses.records_table("chain"))[offset:]
        return b'{"Activity":{"activity":[%b,"warrants":[]}}' % actions

    def links(self, query: dict[str, str], *, count: bool) -> bytes:
        asked = link_query(query)
        rows = self._links_from(asked.base)
        found = [row["link"] for row in rows if asked.matches(row["zome"], row["type"], row["tag"])]
        if not count:
            return orjson.dumps(found)
        if self._is_linker_dialect:
            return orjson.dumps([link["create_link_hash"] for link in found])
        return orjson.dumps({"count": len(found)})

    def _links_from(self, base: hashes.Hash) -> list[LinkRow]:
        if base.text not in (bases := self._index["bases"]):
            return []
        if self._is_of_notes:
            return self._store.table(self._prefix + addresses.notes_table(base.core.hex()))
        return self._store.table(self._prefix + addresses.links_table(bases.index(base.text)), upgrade.link_rows)
