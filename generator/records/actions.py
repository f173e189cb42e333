"""Any agent's actions: checking one that a stranger sent, and signing the next one of a chain."""

from collections.abc import Callable
from typing import Any

import msgpack
from nacl.exceptions import CryptoError
from nacl.signing import SigningKey, VerifyKey

from generator.errors import InputError
from generator.records import chain, entries, hashes
from generator.records.chain import Map, Record, Step
from generator.records.hashes import Hash

MAX_TAG_BYTES = 1000
MAX_MEMBRANE_PROOF_BYTES = 65_536
SIGNATURE_BYTES = 64

_Check = Callable[[str, Any], Any]
"""Takes a field's name and untrusted value, and gives the value as it is signed."""


class InvalidRecord(InputError):
    """An action, entry or op that cannot be accepted. The message is the reason."""


def unverified_record(action: object, signature: object, entry: object = None) -> Record:
    """The record, if its action is well formed and `entry`, if given, is that action's. A private entry is dropped.

    The caller must still call `verify_signature` on it.
    """
    ordered = check_action(action)
    if not isinstance(signature, bytes) or len(signature) != SIGNATURE_BYTES:
        raise InvalidRecord(f"A signature must have {SIGNATURE_BYTES} bytes.")
    return Record(ordered, hashes.of(hashes.ACTION, msgpack.packb(ordered)), signature, check_entry(ordered, entry))


def verify_signature(record: Record) -> None:
    if not is_signed_by(record.action["author"], msgpack.packb(record.action), record.signature):
        raise InvalidRecord("The signature is not the author's signature of this action.")


def is_signed_by(agent: Hash, message: bytes, signature: bytes) -> bool:
    try:
        VerifyKey(agent.core).verify(message, signature)
    except (CryptoError, ValueError):
        return False
    return True


def check_action(given: object) -> Map:
    """The action with its keys in the order in which they are signed. Other keys are dropped, as Holochain does."""
    kind = given.get("type") if isinstance(given, dict) else None
    if not isinstance(kind, str) or kind not in _FIELDS:
        raise InvalidRecord(f"An action must be a map whose type is one of {', '.join(_FIELDS)}.")
    return {"type": kind, **_map(_FIELDS[kind])(kind, given)}


def check_entry(action: Map, given: object) -> Map | None:
    """The entry of a checked action, in its signed form. None if it is absent or private."""
    if given is not None and "entry_hash" not in action:
        raise InvalidRecord(f"A {action['type']} action has no entry.")
    if given is None or not has_public_entry(action):
        return None
    kind = entry_kind(action)
    content = _AGENT if kind == "Agent" else _bytes(entries.MAX_BYTES)
    entry: Map = _map({"entry_type": _one_of(kind), "entry": content})("entry", given)
    if entry_hash(entry) != action["entry_hash"]:
        raise InvalidRecord("The entry's hash is not the action's entry_hash.")
    return entry


def entry_hash(entry: Map) -> Hash:
    if entry["entry_type"] == "Agent":
        return hashes.wrap(hashes.ENTRY, entry["entry"].core)
    return hashes.of(hashes.ENTRY, msgpack.packb(entry))


def entry_kind(action: Map) -> str:
    """The `entry_type` that the action's public entry must have."""
    return "Agent" if action["entry_type"] == "AgentPubKey" else "App"


def has_public_entry(action: Map) -> bool:
    kind = action.get("entry_type")
    return bool(kind["App"]["visibility"] == "Public" if isinstance(kind, dict) else kind == "AgentPubKey")


def entry_slot(record: Record) -> Map | str:
    """The entry, or Holochain's word for why there is none."""
    if record.entry:
        return {"Present": record.entry}
    if "entry_hash" not in record.action:
        return "NA"
    return "NotStored" if has_public_entry(record.action) else "Hidden"


def sequence(action: Map) -> int:
    """The action's number in its chain. A Dna action is number 0, and does not say so."""
    return int(action.get("action_seq", 0))


def sign_next(key: SigningKey, previous: Record | None, step: Step, timestamp: int) -> Record:
    """The action after `previous`. `timestamp` is in microseconds, and is raised if the clock has gone back."""
    place: Map = {"timestamp": timestamp}
    if previous:
        place = {
            "timestamp": max(timestamp, previous.action["timestamp"]),
            "action_seq": sequence(previous.action) + 1,
            "prev_action": previous.hash,
        }
    action = check_action({"type": step.type, "author": chain.agent(key), **place, **step.fields})
    return unverified_record(action, key.sign(msgpack.packb(action)).signature, step.entry)


def _map(fields: dict[str, _Check]) -> _Check:
    def check(name: str, given: Any) -> Map:
        if not isinstance(given, dict):
            raise InvalidRecord(f"{name} must be a map with {', '.join(fields)}.")
        return {key: check_field(f"{name}.{key}", given.get(key)) for key, check_field in fields.items()}

    return check


def _hash(*kinds: int) -> _Check:
    def check(name: str, given: Any) -> Hash:
        if isinstance(given, bytes) and (found := hashes.from_bytes(given, *kinds)):
            return found
        raise InvalidRecord(f"{name} must be the 39 bytes of a hash that starts {hashes.prefixes(*kinds)}.")

    return check


def _integer(least: int, most: int) -> _Check:
    def check(name: str, given: Any) -> int:
        if type(given) is not int or not least <= given <= most:
            raise InvalidRecord(f"{name} must be a whole number from {least} to {most:,}.")
        return given

    return check


def _bytes(most: int) -> _Check:
    def check(name: str, given: Any) -> bytes:
        if not isinstance(given, bytes) or len(given) > most:
            raise InvalidRecord(f"{name} must be binary, of at most {most:,} bytes.")
        return given

    return check


def _one_of(*choices: str) -> _Check:
    def check(name: str, given: Any) -> str:
        if given not in choices:
            raise InvalidRecord(f"{name} must be {' or '.join(choices)}.")
        return str(given)

    return check


def _membrane_proof(name: str, given: Any) -> Any:
    return None if given is None else _bytes(MAX_MEMBRANE_PROOF_BYTES)(name, given)


def _entry_type(name: str, given: Any) -> Any:
    return (_APP_TYPE if isinstance(given, dict) else _SYSTEM_TYPE)(name, given)


_AGENT, _ENTRY, _ACTION = _hash(hashes.AGENT), _hash(hashes.ENTRY), _hash(hashes.ACTION)
_LINKABLE = _hash(hashes.ENTRY, hashes.ACTION, hashes.EXTERNAL)
_BYTE = _integer(0, 255)
_SYSTEM_TYPE = _one_of("AgentPubKey", "CapClaim", "CapGrant")
_APP_TYPE = _map({"App": _map({"entry_index": _BYTE, "zome_index": _BYTE, "visibility": _one_of("Public", "Private")})})
_WEIGHT = {"bucket_id": _BYTE, "units": _BYTE}
_AUTHORED = {"author": _AGENT, "timestamp": _integer(0, 2**63 - 1)}
_CHAINED = {**_AUTHORED, "action_seq": _integer(1, 2**32 - 1), "prev_action": _ACTION}
_NEW_ENTRY = {"entry_type": _entry_type, "entry_hash": _ENTRY, "weight": _map({**_WEIGHT, "rate_bytes": _BYTE})}

_FIELDS: dict[str, dict[str, _Check]] = {
    "Dna": {**_AUTHORED, "hash": _hash(hashes.DNA)},
    "AgentValidationPkg": {**_CHAINED, "membrane_proof": _membrane_proof},
    "InitZomesComplete": _CHAINED,
    "Create": {**_CHAINED, **_NEW_ENTRY},
    "Update": {**_CHAINED, "original_action_address": _ACTION, "original_entry_address": _ENTRY, **_NEW_ENTRY},
    "Delete": {**_CHAINED, "deletes_address": _ACTION, "deletes_entry_address": _ENTRY, "weight": _map(_WEIGHT)},
    "CreateLink": {
        **_CHAINED,
        "base_address": _LINKABLE,
        "target_address": _LINKABLE,
        "zome_index": _BYTE,
        "link_type": _BYTE,
        "tag": _bytes(MAX_TAG_BYTES),
        "weight": _map(_WEIGHT),
    },
    "DeleteLink": {**_CHAINED, "base_address": _LINKABLE, "link_add_address": _ACTION},
}
"""Each type's keys after `type`, in the order in which they are signed."""
