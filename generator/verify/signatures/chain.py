"""Reads a signed chain as a site serves it, in either dialect, and checks its hashes, signatures and order.

Like hashes.py, this states the formats a second time, so that the code that signs cannot vouch for itself.
"""

from base64 import b64decode, b64encode, urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Any

import msgpack
from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from generator.errors import SiteError
from generator.fetch.mounts import DISCOVERY
from generator.fetch.reader import Reader, parse_json
from generator.verify.expected import Document
from generator.verify.inspection import MALFORMED

ENTRY, ACTION, DNA, EXTERNAL = 0x21, 0x29, 0x2D, 0x2F

_GENESIS = ["Dna", "AgentValidationPkg", "Create", "InitZomesComplete"]
_HASHES = {"author", "hash", "prev_action", "entry_hash", "base_address", "target_address"}


def hash_of(kind: int, value: object) -> bytes:
    return with_location(kind, blake2b(msgpack.packb(value), digest_size=32).digest())


def with_location(kind: int, core: bytes) -> bytes:
    check = blake2b(core, digest_size=16).digest()
    return bytes([0x84, kind, 0x24, *core, *(check[i] ^ check[i + 4] ^ check[i + 8] ^ check[i + 12] for i in range(4))])


def entry_hash(payload: bytes) -> bytes:
    return hash_of(ENTRY, {"entry_type": "App", "entry": payload})


def dna_of(source: str, pin: str, seed: str = "harness") -> str:
    modifiers = {"network_seed": seed, "properties": msgpack.packb({"schema": 1, "source": source, "pin": pin})}
    return text(hash_of(DNA, {"modifiers": modifiers, "integrity_zomes": []}))


def text(raw: bytes) -> str:
    return "u" + urlsafe_b64encode(raw).decode()


def raw(served: str | list[int], *, is_hash: bool = False) -> bytes:
    if isinstance(served, list):
        return bytes(served)
    found = urlsafe_b64decode(served[1:]) if is_hash else b64decode(served)
    if served != (text(found) if is_hash else b64encode(found).decode()):
        raise ValueError("not canonical base64")
    return found


@dataclass(frozen=True)
class Signed:
    served: Document

    @cached_property
    def json(self) -> Document:
        """The action, as it is served."""
        action: Document = self.served["hashed"]["content"] if "hashed" in self.served else self.served["action"]
        return action

    @cached_property
    def action(self) -> Document:
        """The action, as it is hashed. Sites serve its keys in that order."""
        binary = {k: raw(value, is_hash=k != "tag") for k, value in self.json.items() if k in _HASHES or k == "tag"}
        if isinstance(time := self.json["timestamp"], list):
            return self.json | binary | {"timestamp": time[0] * 10**6 + time[1] // 1000}
        return self.json | binary

    @cached_property
    def hash(self) -> bytes:
        return hash_of(ACTION, self.action)

    @property
    def signature(self) -> bytes:
        return raw(self.served["signature"])


@dataclass(frozen=True)
class ServedChain:
    signed: list[Signed]
    file: bytes
    """As it is served. The resolver's index holds offsets into this."""

    @property
    def dna(self) -> str:
        return text(self.signed[0].action["hash"])

    @property
    def publisher(self) -> str:
        return text(self.signed[0].action["author"])

    @property
    def linker_dialect(self) -> bool:
        """Whether the dialect is the real linker's."""
        return "hashed" in self.signed[0].served

    @cached_property
    def creates(self) -> dict[bytes, Signed]:
        """The actions that create a chapter, a book or the corpus, by entry hash. The corpus is the last."""
        return {each.action["entry_hash"]: each for each in self.signed[4:] if each.action["type"] == "Create"}

    @property
    def links(self) -> list[Signed]:
        return self.signed[4 + len(self.creates) :]

    def wire(self, content: bytes, *, is_hash: bool = False) -> Any:
        """Bytes, as this dialect serves them."""
        return list(content) if self.linker_dialect else text(content) if is_hash else b64encode(content).decode()

    def record(self, signed: Signed, entry: Document | None) -> Document:
        if self.linker_dialect:
            return {"signed_action": signed.served, "entry": {"Present": entry} if entry else "NA"}
        return signed.served | {"entry": entry}

    def activity(self, *, full: bool = True) -> Document:
        hashes, last = [self.wire(each.hash, is_hash=True) for each in self.signed], len(self.signed) - 1
        return {
            "agent": self.signed[0].json["author"],
            "valid_activity": {"Hashes": [list(pair) for pair in enumerate(hashes)]} if full else "NotRequested",
            "rejected_activity": {"Hashes": []} if full else "NotRequested",
            "status": {"Valid": {"action_seq": last, "hash": hashes[-1]}},
            "highest_observed": {"action_seq": last, "hash": hashes[-1:]},
            "warrants": [],
        }


def read_chain(reader: Reader, prefix: str, claimed: Any) -> ServedChain:
    """The whole chain comes from one file, which the resolver also serves. `claimed` is discovery's `records`."""
    path = f"{prefix}tables/records/chain.json"
    content = reader.read(path)
    listed = parse_json(reader, path, content)
    try:
        chain = ServedChain([Signed(each["action"]) for each in reversed(listed)], content or b"")
        keys = {"hashed" if chain.linker_dialect else "action", "signature"}
        if any(each["cached_entry"] is not None or each["action"].keys() != keys for each in listed):
            raise ValueError
        if fault := _broken_action(chain) or _wrong_shape(chain):
            raise SiteError(f"{reader.name(path)}: {fault}")
        found = {"dna": chain.dna, "publisher": chain.publisher, "root": text(list(chain.creates)[-1])}
    except (*MALFORMED, OverflowError):
        raise SiteError(f"{reader.name(path)}: not a chain of signed actions") from None
    for key, value in found.items():
        if not isinstance(claimed, dict) or claimed.get(key) != value:
            raise SiteError(f"{reader.name(prefix + DISCOVERY)}: records.{key} is not the chain's")
    return chain


def _broken_action(chain: ServedChain) -> str | None:
    author = chain.signed[0].action["author"]
    key, before = VerifyKey(author[3:35]), None
    for n, each in enumerate(chain.signed):
        action = each.action
        if (action.get("action_seq", 0), action.get("prev_action")) != (n, before and before.hash):
            return f"action {n} does not follow the one before it: one is dropped, changed or out of order"
        if action["author"] != author or (before and action["timestamp"] < before.action["timestamp"]):
            return f"action {n} has the wrong author or timestamp"
        if "hashed" in each.served and raw(each.served["hashed"]["hash"]) != each.hash:
            return f"action {n} has the wrong hash"
        try:
            key.verify(msgpack.packb(action), each.signature)
        except CryptoError:
            return f"action {n} has a wrong signature"
        before = each
    return None


def _wrong_shape(chain: ServedChain) -> str | None:
    """Any start of a chain is well signed too. But every entry except the corpus has one link to it."""
    count = len(chain.creates)
    shape = _GENESIS + ["Create"] * count + ["CreateLink"] * (count - 1)
    return None if [each.action["type"] for each in chain.signed] == shape else "the chain is not whole"
