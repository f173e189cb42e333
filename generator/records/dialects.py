"""A record as JSON, in the two ways that clients expect."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import orjson

from generator.records import actions, hashes
from generator.records.chain import Chain, Map, Record
from generator.records.hashes import Hash

_BYTES_KEYS = {"tag", "membrane_proof"}
_HASH_KEY_ENDINGS = ("author", "prev_action", "hash", "_address")


class Changes(NamedTuple):
    """What has since been done to a record or an entry."""

    updates: Sequence[Record] = ()
    deletes: Sequence[Record] = ()


UNCHANGED = Changes()


class Dialect(Protocol):
    def dump(self, document: object) -> bytes: ...

    def signed(self, record: Record) -> Map: ...

    def record(self, record: Record) -> Map: ...

    def entry_facts(self, entry: Map | None, creates: list[Map], updates: list[Map], deletes: list[Map]) -> Map: ...

    def link(self, record: Record) -> Map: ...


class ApiDialect:
    """As the linker's API page has it: hashes as text, other bytes in base64, and flat records."""

    def dump(self, document: object) -> bytes:
        return orjson.dumps(document, lambda raw: raw.text if isinstance(raw, Hash) else b64encode(raw).decode())

    def signed(self, record: Record) -> Map:
        seconds, microseconds = divmod(record.action["timestamp"], 10**6)
        return {"signature": record.signature, "action": record.action | {"timestamp": [seconds, microseconds * 1000]}}

    def record(self, record: Record) -> Map:
        return self.signed(record) | {"entry": record.entry}

    def entry_facts(self, entry: Map | None, creates: list[Map], updates: list[Map], deletes: list[Map]) -> Map:
        return {**(entry or {}), "actions": creates, "updates": updates, "deletes": deletes}

    def link(self, record: Record) -> Map:
        return {key: value for key, value in _link(self.signed(record)["action"], record).items() if key != "base"}


class LinkerDialect:
    """As the real linker sends it, and its browser client reads it: Rust's own structures, with bytes as numbers."""

    def dump(self, document: object) -> bytes:
        return orjson.dumps(document, list)

    def signed(self, record: Record) -> Map:
        return {"hashed": {"content": record.action, "hash": record.hash}, "signature": record.signature}

    def record(self, record: Record) -> Map:
        return {"signed_action": self.signed(record), "entry": actions.entry_slot(record)}

    def entry_facts(self, entry: Map | None, creates: list[Map], updates: list[Map], deletes: list[Map]) -> Map:
        return {"entry": entry, "actions": creates, "rejected_actions": [], "deletes": deletes, "updates": updates}

    def link(self, record: Record) -> Map:
        return _link(record.action, record)


BY_NAME: dict[str, Dialect] = {"api": ApiDialect(), "linker": LinkerDialect()}


def record_details(dialect: Dialect, record: Record, changes: Changes = UNCHANGED) -> Map:
    content = {
        "record": dialect.record(record),
        "validation_status": "Valid",
        "deletes": _all_signed(dialect, changes.deletes),
        "updates": _all_signed(dialect, changes.updates),
    }
    return {"type": "Record", "content": content}


def entry_details(dialect: Dialect, *creates: Record, changes: Changes = UNCHANGED) -> Map:
    """`creates` are the actions that made the entry, and the first holds it. It is dead once all are deleted."""
    deleted = {delete.action["deletes_address"] for delete in changes.deletes}
    status = "Dead" if all(record.hash in deleted for record in creates) else "Live"
    lists = (_all_signed(dialect, records) for records in (creates, changes.updates, changes.deletes))
    return {"type": "Entry", "content": dialect.entry_facts(creates[0].entry, *lists) | {"entry_dht_status": status}}


def activity(chain: Chain, *, full: bool) -> Map:
    return agent_activity(chain.publisher, [(n, record.hash) for n, record in enumerate(chain.records)], full=full)


def agent_activity(agent: Hash, positions: Sequence[tuple[int, Hash]], *, full: bool) -> Map:
    """`positions` has the number and hash of each action, in order."""
    last, head = positions[-1]
    return {
        "agent": agent,
        "valid_activity": {"Hashes": positions} if full else "NotRequested",
        "rejected_activity": {"Hashes": []} if full else "NotRequested",
        "status": {"Valid": {"action_seq": last, "hash": head}},
        "highest_observed": {"action_seq": last, "hash": [head]},
        "warrants": [],
    }


def parse_record(document: Any) -> Record:
    """From a record or a signed action, as JSON of either dialect. The signature is not verified.

    Raises InvalidRecord for anything else.
    """
    try:
        signed, entry = document.get("signed_action", document), document.get("entry")
        action = dict(signed["hashed"]["content"] if "hashed" in signed else signed["action"])
        if isinstance(timestamp := action["timestamp"], list):
            action["timestamp"] = timestamp[0] * 10**6 + timestamp[1] // 1000
        action |= {key: _parse_bytes(action[key]) for key in _BYTES_KEYS & action.keys() if action[key] is not None}
        action |= {key: parse_hash(action[key]) for key in action if key.endswith(_HASH_KEY_ENDINGS)}
        return actions.unverified_record(action, _parse_bytes(signed["signature"]), _parse_entry(entry))
    except (AttributeError, LookupError, TypeError, ValueError):
        raise actions.InvalidRecord("This is not a record in either dialect.") from None


def parse_hash(given: object) -> Hash:
    """A hash of any kind, from either dialect."""
    if found := hashes.parse(given, hashes.AGENT, hashes.ENTRY, hashes.ACTION, hashes.DNA, hashes.EXTERNAL):
        return found
    raise actions.InvalidRecord("A hash is malformed.")


def _parse_entry(given: Any) -> Map | None:
    if not isinstance(given, dict):
        return None
    entry: Map = given.get("Present", given)
    return entry | {"entry": (parse_hash if entry["entry_type"] == "Agent" else _parse_bytes)(entry["entry"])}


def _parse_bytes(given: Any) -> bytes:
    return bytes(given) if isinstance(given, list) else b64decode(given, validate=True)


def _all_signed(dialect: Dialect, records: Sequence[Record]) -> list[Map]:
    return [dialect.signed(record) for record in records]


def _link(action: Map, record: Record) -> Map:
    ends = {"author": action["author"], "base": action["base_address"], "target": action["target_address"]}
    rest = {key: action[key] for key in ("timestamp", "zome_index", "link_type", "tag")}
    return {**ends, **rest, "create_link_hash": record.hash}
