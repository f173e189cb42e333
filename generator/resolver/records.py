"""Answers about one DNA's records, from the tables of the source that is signed under it."""

import re
from base64 import b64decode
from functools import cached_property

import orjson

from generator.protocol import addresses, upgrade
from generator.protocol.problems import Problem
from generator.protocol.tables import LinkRow, RecordsIndex, SiteTable
from generator.records import hashes
from generator.resolver.store import Store

_BASE64 = re.compile("(?:[A-Za-z0-9+/]{4}){0,333}(?:[A-Za-z0-9+/]{2,3})?")
_UNSIGNED: RecordsIndex = {"publisher": None, "status": None, "actions": {}, "entries": [], "bases": []}


def need_hash(name: str, given: object, *kinds: int) -> hashes.Hash:
    if found := hashes.parse(given, *kinds):
        return found
    raise Problem("hash", name=name, starts=hashes.prefixes(*kinds))


class PublishedChain:
    def __init__(self, store: Store, site: SiteTable, dna: str) -> None:
        self.source = site["linker"]["chains"].get(dna)
        self._store, self._max_body = store, site["limits"]["body"]
        self._is_linker_dialect = site["linker"]["dialect"] == "linker"
        self._prefix = site["sources"][self.source]["prefix"] if self.source else ""

    @cached_property
    def _index(self) -> RecordsIndex:
        return self._store.table(self._prefix + addresses.records_table("index")) if self.source else _UNSIGNED

    def has(self, given: str) -> bool:
        """The index says so, since a file that is missing must not pass for a record that does not exist."""
        need_hash("hash", given, hashes.ACTION, hashes.ENTRY)
        return given in self._index["actions"] or given in self._index["entries"]

    def activity(self, agent: str, query: dict[str, str], path: str) -> bytes:
        need_hash("agent", agent, hashes.AGENT)
        if query.get("request", "full") not in ("status", "full"):
            raise Problem("request")
        if agent != self._index["publisher"]:
            return b"null"
        return orjson.dumps(self._index["status"]) if query.get("request") == "status" else self._store.need(path)

    def back_from(self, body: bytes) -> bytes:
        """The chain from `chain_top` back to its start."""
        try:
            asked = orjson.loads(body) if len(body) <= self._max_body else None
        except ValueError:
            asked = None
        if not isinstance(asked, dict):
            raise Problem("body")
        agent = need_hash("agent", asked.get("agent"), hashes.AGENT)
        top = need_hash("chain_top", asked.get("chain_top"), hashes.ACTION)
        if agent.text != self._index["publisher"]:
            return b"null"
        if not (offset := self._index["actions"].get(top.text)):
            return orjson.dumps({"ChainTopNotFound": list(top)} if self._is_linker_dialect else None)
        actions = self._store.need(self._prefix + addresses.records_table("chain"))[offset:]
        return b'{"Activity":{"activity":[%b,"warrants":[]}}' % actions

    def links(self, query: dict[str, str], *, count: bool) -> bytes:
        base = need_hash("base", query.get("base"), hashes.AGENT, hashes.ENTRY, hashes.ACTION, hashes.EXTERNAL).text
        zome, kind, tag = _number(query, "zome_index", 255), _number(query, "type", 65535), _tag(query.get("tag", ""))
        if kind is not None and zome is None:
            raise Problem("type")
        found = [
            row["link"]
            for row in self._links_from(base)
            if zome in (None, row["zome"]) and kind in (None, row["type"]) and row["tag"].startswith(tag)
        ]
        if not count:
            return orjson.dumps(found)
        if self._is_linker_dialect:
            return orjson.dumps([link["create_link_hash"] for link in found])
        return orjson.dumps({"count": len(found)})

    def _links_from(self, base: str) -> list[LinkRow]:
        if base not in self._index["bases"]:
            return []
        path = self._prefix + addresses.links_table(self._index["bases"].index(base))
        return self._store.table(path, upgrade.link_rows)


def _number(query: dict[str, str], name: str, most: int) -> int | None:
    if name not in query:
        return None
    if not re.fullmatch("[0-9]{1,5}", query[name]) or int(query[name]) > most:
        raise Problem("number", name=name, max=most)
    return int(query[name])


def _tag(given: str) -> str:
    """In hex. A + that was not escaped arrives as a space, and URL-safe base64 is as clear as the standard kind."""
    digits = given.removesuffix("=").removesuffix("=").translate(str.maketrans(" -_", "++/"))
    if len(digits) > 1334 or not _BASE64.fullmatch(digits):
        raise Problem("tag")
    return b64decode(f"{digits}==").hex()
