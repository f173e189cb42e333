"""An edition's chain of actions. It follows from the text and the publisher, so only its signatures are stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgpack
from nacl.exceptions import CryptoError
from nacl.signing import SigningKey, VerifyKey

from generator.model.edition import Edition
from generator.records import entries, hashes
from generator.records.hashes import Hash

Map = dict[str, Any]

FIRST_SECOND = 1_611_000_000
"""An action's timestamp is this plus its number, in seconds. It orders the chain, and is not when it was signed."""

WEIGHT = {"bucket_id": 255, "units": 0}


class Record(NamedTuple):
    action: Map
    hash: Hash
    signature: bytes
    entry: Map | None


class Step(NamedTuple):
    """An action, short of its author and its place in the chain."""

    type: str
    fields: Map
    entry: Map | None = None


@dataclass(frozen=True)
class Chain:
    dna: Hash
    publisher: Hash
    root: Hash
    """The corpus entry."""
    records: tuple[Record, ...]


def agent(key: SigningKey) -> Hash:
    return hashes.wrap(hashes.AGENT, bytes(key.verify_key))


def sign(source: str, edition: Edition, key: SigningKey) -> list[bytes]:
    steps = _steps(entries.dna(source, edition.pin.digest), agent(key), entries.corpus(source, edition))
    return [key.sign(packed).signature for _, packed in actions(agent(key), steps)]


def restore(source: str, edition: Edition, publisher: Hash, signatures: Sequence[bytes]) -> Chain | None:
    """The chain, if these are the publisher's signatures of this very source."""
    dna, corpus, key = (
        entries.dna(source, edition.pin.digest),
        entries.corpus(source, edition),
        VerifyKey(publisher.core),
    )
    records = []
    try:
        made = actions(publisher, _steps(dna, publisher, corpus))
        for (record, packed), signature in zip(made, signatures, strict=True):
            key.verify(packed, signature)
            records.append(record._replace(signature=signature))
    except (CryptoError, ValueError):
        return None
    return Chain(dna, publisher, corpus.hash, tuple(records))


def actions(author: Hash, steps: Iterator[Step]) -> Iterator[tuple[Record, bytes]]:
    """Each step as a record with no signature yet, and the bytes that are to be signed. Key order matters."""
    previous: Hash | None = None
    for n, (kind, fields, entry) in enumerate(steps):
        place: Map = {"action_seq": n, "prev_action": previous} if previous else {}
        action = {"type": kind, "author": author, "timestamp": (FIRST_SECOND + n) * 10**6, **place, **fields}
        packed = msgpack.packb(action)
        previous = hashes.of(hashes.ACTION, packed)
        yield Record(action, previous, b"", entry), packed


def genesis(dna: Hash, author: Hash) -> tuple[Step, ...]:
    """How every chain starts."""
    return (
        Step("Dna", {"hash": dna}),
        Step("AgentValidationPkg", {"membrane_proof": None}),
        create_step("AgentPubKey", hashes.wrap(hashes.ENTRY, author.core), {"entry_type": "Agent", "entry": author}),
        Step("InitZomesComplete", {}),
    )


def _steps(dna: Hash, author: Hash, corpus: entries.AppEntry) -> Iterator[Step]:
    yield from genesis(dna, author)
    books = corpus.children
    for entry in (*(chapter for book in books for chapter in book.children), *books, corpus):
        app = {"entry_index": entries.ENTRY_INDEX[entry.kind], "zome_index": 0, "visibility": "Public"}
        yield create_step({"App": app}, entry.hash, entry.content)
    for parent in (corpus, *books):
        for child in parent.children:
            ends = {"base_address": parent.hash, "target_address": child.hash}
            label = {"zome_index": 0, "link_type": entries.LINK_TYPE[child.kind], "tag": child.tag.encode()}
            yield Step("CreateLink", {**ends, **label, "weight": WEIGHT})


def create_step(entry_type: object, entry_hash: Hash, entry: Map) -> Step:
    fields = {"entry_type": entry_type, "entry_hash": entry_hash, "weight": WEIGHT | {"rate_bytes": 0}}
    return Step("Create", fields, entry)
