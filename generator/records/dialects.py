"""A record as JSON, in the two ways that clients expect."""

from base64 import b64encode
from typing import Any, Protocol

import orjson

from generator.records.chain import Chain, Map, Record
from generator.records.hashes import Hash


class Dialect(Protocol):
    def dump(self, document: object) -> bytes: ...

    def signed(self, record: Record) -> Map: ...

    def record(self, record: Record) -> Map: ...

    def entry_facts(self, record: Record) -> Map: ...

    def link(self, record: Record) -> Map: ...


class Api:
    """As the linker's API page has it: hashes as text, other bytes in base64, and flat records."""

    def dump(self, document: object) -> bytes:
        return orjson.dumps(document, lambda raw: raw.text if isinstance(raw, Hash) else b64encode(raw).decode())

    def signed(self, record: Record) -> Map:
        seconds, microseconds = divmod(record.action["timestamp"], 10**6)
        return {"signature": record.signature, "action": record.action | {"timestamp": [seconds, microseconds * 1000]}}

    def record(self, record: Record) -> Map:
        return self.signed(record) | {"entry": record.entry}

    def entry_facts(self, record: Record) -> Map:
        return {**(record.entry or {}), "actions": [self.signed(record)], "updates": [], "deletes": []}

    def link(self, record: Record) -> Map:
        return {key: value for key, value in _link(self.signed(record)["action"], record).items() if key != "base"}


class Linker:
    """As the real linker sends it, and its browser client reads it: Rust's own structures, with bytes as numbers."""

    def dump(self, document: object) -> bytes:
        return orjson.dumps(document, list)

    def signed(self, record: Record) -> Map:
        return {"hashed": {"content": record.action, "hash": record.hash}, "signature": record.signature}

    def record(self, record: Record) -> Map:
        return {"signed_action": self.signed(record), "entry": {"Present": record.entry} if record.entry else "NA"}

    def entry_facts(self, record: Record) -> Map:
        others: Map = {"rejected_actions": [], "deletes": [], "updates": []}
        return {"entry": record.entry, "actions": [self.signed(record)], **others}

    def link(self, record: Record) -> Map:
        return _link(record.action, record)


BY_NAME: dict[str, Dialect] = {"api": Api(), "linker": Linker()}


def record_details(dialect: Dialect, record: Record) -> Map:
    content = {"record": dialect.record(record), "validation_status": "Valid", "deletes": [], "updates": []}
    return {"type": "Record", "content": content}


def entry_details(dialect: Dialect, record: Record) -> Map:
    return {"type": "Entry", "content": dialect.entry_facts(record) | {"entry_dht_status": "Live"}}


def activity(chain: Chain, *, full: bool) -> Map:
    last, head = len(chain.records) - 1, chain.records[-1].hash
    valid: Any = {"Hashes": [(n, record.hash) for n, record in enumerate(chain.records)]}
    return {
        "agent": chain.publisher,
        "valid_activity": valid if full else "NotRequested",
        "rejected_activity": {"Hashes": []} if full else "NotRequested",
        "status": {"Valid": {"action_seq": last, "hash": head}},
        "highest_observed": {"action_seq": last, "hash": [head]},
        "warrants": [],
    }


def _link(action: Map, record: Record) -> Map:
    ends = {"author": action["author"], "base": action["base_address"], "target": action["target_address"]}
    rest = {key: action[key] for key in ("timestamp", "zome_index", "link_type", "tag")}
    return {**ends, **rest, "create_link_hash": record.hash}
