"""Answers about one DNA's records, from the tables of the source that is signed under it."""

import re
from base64 import b64decode
from functools import cached_property

import orjson

from generator.records import hashes
from generator.resolver.request import MOST_BODY
from generator.resolver.store import Problem, Store, Table

_BASE64 = re.compile("(?:[A-Za-z0-9+/]{4}){0,333}(?:[A-Za-z0-9+/]{2,3})?")
_UNSIGNED: Table = {"publisher": None, "actions": {}, "entries": [], "bases": []}


def need_hash(name: str, given: object, *kinds: int) -> hashes.Hash:
    if found := hashes.parse(given, *kinds):
        return found
    raise Problem("hash", name=name, starts=" or ".join(hashes.wrap(kind, b"").text[:5] for kind in kinds))


class Records:
    def __init__(self, store: Store, site: Table, dna: str) -> None:
        self.source: str | None = site["linker"]["chains"].get(dna)
        self._store, self._real = store, site["linker"]["dialect"] == "linker"
        self._tables = f"{site['sources'][self.source]['prefix']}tables/records/" if self.source else ""

    @cached_property
    def _index(self) -> Table:
        return self._store.table(f"{self._tables}index.json") if self.source else _UNSIGNED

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
            asked = orjson.loads(body) if len(body) <= MOST_BODY else None
        except ValueError:
            asked = None
        if not isinstance(asked, dict):
            raise Problem("body")
        agent = need_hash("agent", asked.get("agent"), hashes.AGENT)
        top = need_hash("chain_top", asked.get("chain_top"), hashes.ACTION)
        if agent.text != self._index["publisher"]:
            return b"null"
        if not (offset := self._index["actions"].get(top.text)):
            return orjson.dumps({"ChainTopNotFound": list(top)} if self._real else None)
        return b'{"Activity":{"activity":[%b,"warrants":[]}}' % self._store.need(f"{self._tables}chain.json")[offset:]

    def links(self, query: dict[str, str], *, count: bool) -> bytes:
        base = need_hash("base", query.get("base"), hashes.AGENT, hashes.ENTRY, hashes.ACTION, hashes.EXTERNAL).text
        zome, kind, tag = _number(query, "zome_index", 255), _number(query, "type", 65535), _tag(query.get("tag", ""))
        if kind is not None and zome is None:
            raise Problem("type")
        bases = self._index["bases"]
        rows = self._store.table(f"{self._tables}links-{bases.index(base)}.json") if base in bases else []
        found = [row[3] for row in rows if zome in (None, row[0]) and kind in (None, row[1]) and row[2].startswith(tag)]
        if not count:
            return orjson.dumps(found)
        return orjson.dumps([link["create_link_hash"] for link in found] if self._real else {"count": len(found)})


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
