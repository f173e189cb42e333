"""The parameters of the /dht/ routes. Each function raises the Problem that names a malformed one."""

import re
from base64 import b64decode
from typing import NamedTuple

import orjson

from generator.protocol.problems import Problem
from generator.records import hashes

_BASE64 = re.compile("(?:[A-Za-z0-9+/]{4}){0,333}(?:[A-Za-z0-9+/]{2,3})?")


class LinkQuery(NamedTuple):
    base: hashes.Hash
    zome: int | None
    type: int | None
    tag_prefix: str
    """In hex."""

    def matches(self, zome: int, link_type: int, tag: str) -> bool:
        return self.zome in (None, zome) and self.type in (None, link_type) and tag.startswith(self.tag_prefix)


class ChainQuery(NamedTuple):
    agent: hashes.Hash
    top: hashes.Hash
    with_entries: bool


def need_hash(name: str, given: object, *kinds: int) -> hashes.Hash:
    if found := hashes.parse(given, *kinds):
        return found
    raise Problem("hash", name=name, starts=hashes.prefixes(*kinds))


def record_hash(given: str) -> hashes.Hash:
    return need_hash("hash", given, hashes.ACTION, hashes.ENTRY)


def wants_full_activity(query: dict[str, str]) -> bool:
    if query.get("request", "full") not in ("status", "full"):
        raise Problem("request")
    return query.get("request") != "status"


def chain_query(body: bytes, max_bytes: int) -> ChainQuery:
    try:
        asked = orjson.loads(body) if len(body) <= max_bytes else None
    except ValueError:
        asked = None
    if not isinstance(asked, dict):
        raise Problem("body")
    agent = need_hash("agent", asked.get("agent"), hashes.AGENT)
    top = need_hash("chain_top", asked.get("chain_top"), hashes.ACTION)
    return ChainQuery(agent, top, asked.get("include_cached_entries") is True)


def link_query(query: dict[str, str]) -> LinkQuery:
    base = need_hash("base", query.get("base"), hashes.AGENT, hashes.ENTRY, hashes.ACTION, hashes.EXTERNAL)
    zome, kind, tag = _number(query, "zome_index", 255), _number(query, "type", 65535), _tag(query.get("tag", ""))
    if kind is not None and zome is None:
        raise Problem("type")
    if base[1] == hashes.AGENT:
        # Links from an agent are made from its entry.
        base = hashes.wrap(hashes.ENTRY, base.core)
    return LinkQuery(base, zome, kind, tag)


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
