"""Ops: the messages in which a record is published. One record makes several, each for another address."""

from base64 import b64decode, b64encode
from typing import Any, TypedDict

import msgpack

from generator.records import actions
from generator.records.actions import InvalidRecord
from generator.records.chain import Map, Record


class SignedOp(TypedDict):
    """An item of a publish request's `ops`. Both values are in base64."""

    op_data: str
    signature: str


_EVERY_ACTION = ("StoreRecord", "RegisterAgentActivity")
_ACTION_TYPE = {
    "RegisterUpdatedContent": "Update",
    "RegisterUpdatedRecord": "Update",
    "RegisterDeletedBy": "Delete",
    "RegisterDeletedEntryAction": "Delete",
    "RegisterAddLink": "CreateLink",
    "RegisterRemoveLink": "DeleteLink",
}
"""The kinds of op that are for one type of action, and so leave its `type` out."""
_WITH_SLOT = ("StoreRecord", "RegisterUpdatedContent", "RegisterUpdatedRecord")
KINDS = (*_EVERY_ACTION, "StoreEntry", *_ACTION_TYPE)


def decode(op: object) -> Record:
    """The record in an untrusted SignedOp. The caller must still call `actions.verify_signature` on it."""
    if not isinstance(op, dict):
        raise InvalidRecord("An op must be an object with op_data and signature.")
    packed, signature = _base64(op, "op_data"), _base64(op, "signature")
    record = _record(packed)
    # The API page does not say what the outer signature is over, so either reading is accepted.
    if signature != record.signature and not actions.is_signed_by(record.action["author"], packed, signature):
        raise InvalidRecord("The signature beside op_data is not the author's signature of the action or of the op.")
    return record


def encode(record: Record) -> list[SignedOp]:
    """Every op that publishes the record."""
    action, signature = record.action, b64encode(record.signature).decode()
    bare = {key: value for key, value in action.items() if key != "type"}
    items: dict[str, list[object]] = {kind: [action] for kind in _EVERY_ACTION}
    if record.entry:
        items["StoreEntry"] = [{action["type"]: bare}, record.entry]
    items |= {kind: [bare] for kind, action_type in _ACTION_TYPE.items() if action_type == action["type"]}
    ops: list[SignedOp] = []
    for kind, rest in items.items():
        slot = [actions.entry_slot(record)] if kind in _WITH_SLOT else []
        packed = msgpack.packb({"ChainOp": {kind: [record.signature, *rest, *slot]}})
        ops.append({"op_data": b64encode(packed).decode(), "signature": signature})
    return ops


def _record(packed: bytes) -> Record:
    try:
        op = msgpack.unpackb(packed, max_array_len=64, max_map_len=32, max_str_len=1024, max_ext_len=0)
    except (ValueError, msgpack.UnpackException):
        raise InvalidRecord("op_data is not the MessagePack of one op.") from None
    if isinstance(op, dict) and "WarrantOp" in op:
        raise InvalidRecord("A WarrantOp is not accepted. Publish only a ChainOp.")
    kind, items = _variant("ChainOp", _variant("op_data", op, ("ChainOp",))[1], KINDS)
    count = 3 if kind in (*_WITH_SLOT, "StoreEntry") else 2
    if not isinstance(items, list) or len(items) != count:
        raise InvalidRecord(f"{kind} must be a list of {count} items.")
    signature, action, entry = items[0], items[1], _entry_in(items[2]) if kind in _WITH_SLOT else None
    if kind == "StoreEntry":
        action, entry = _with_type(*_variant("StoreEntry's action", action, ("Create", "Update"))), items[2]
    elif kind in _ACTION_TYPE:
        action = _with_type(_ACTION_TYPE[kind], action)
    return actions.unverified_record(action, signature, entry)


def _variant(name: str, given: object, choices: tuple[str, ...]) -> tuple[str, Any]:
    """A Rust enum is encoded as a map with one key."""
    if isinstance(given, dict) and len(given) == 1 and (key := next(iter(given))) in choices:
        return key, given[key]
    raise InvalidRecord(f"{name} must be a map with the one key {' or '.join(choices)}.")


def _with_type(action_type: str, bare: object) -> Map:
    """The browser client leaves `type` in some ops that should not have it."""
    if not isinstance(bare, dict) or bare.get("type", action_type) != action_type:
        raise InvalidRecord(f"This kind of op must hold an action of type {action_type}.")
    return {**bare, "type": action_type}


def _entry_in(slot: object) -> object:
    return None if slot in ("NA", "Hidden", "NotStored") else _variant("An op's entry", slot, ("Present",))[1]


def _base64(op: Map, key: str) -> bytes:
    try:
        return b64decode(op[key], validate=True)
    except (KeyError, TypeError, ValueError):
        raise InvalidRecord(f"{key} must be standard base64, with its padding.") from None
