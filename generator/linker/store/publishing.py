"""Publishing a batch of ops. There are no peers to validate them, so everything is checked before it is stored."""

import sqlite3
from collections.abc import Container, Sequence
from dataclasses import dataclass

import msgpack

from generator.linker.store.chain_order import check_place, is_anchored
from generator.linker.store.database import Database
from generator.linker.store.record_store import RecordStore
from generator.records import actions
from generator.records.actions import InvalidRecord
from generator.records.chain import Map, Record
from generator.records.hashes import Hash
from generator.records.ops import decode

ROW_BYTES = 512
"""What a row's other columns and its indexes are taken to cost, beside its content."""

UNANCHORED = b"?"
"""After an author's hash, it names a second account of storage, so that copies cannot use up the author's own."""


@dataclass(frozen=True)
class StorageLimits:
    agent_bytes: int = 64 * 2**20
    """For one author, over all DNAs."""
    store_bytes: int = 2**30
    """For the whole file, since anyone can make a new agent."""


DEFAULT_LIMITS = StorageLimits()


@dataclass(frozen=True)
class PublishResult:
    errors: list[str | None]
    """For each op in the request's order, why it was refused, or None if it is stored."""

    def document(self) -> Map:
        """A stored op counts as published, as the browser client would otherwise send it again for ever."""
        stored = self.errors.count(None)
        return {
            "success": stored == len(self.errors),
            "queued": stored,
            "failed": len(self.errors) - stored,
            "published": stored,
            "results": [{"success": False, "error": error} if error else {"success": True} for error in self.errors],
        }


def publish(
    database: Database,
    dna: Hash,
    ops: Sequence[object],
    author: Hash | None,
    *,
    editions: Container[str],
    limits: StorageLimits = DEFAULT_LIMITS,
) -> PublishResult:
    """Store the valid ops in one transaction, and return once it is on disk. This blocks, so call it in a thread.

    `ops` is the request's list, unchecked. `author` is the session's agent, or None if there is no sign-in. `editions`
    has the DNAs of the site's signed editions, as text. Raises StoreError, with nothing stored, if the disk fails.
    """
    if dna.text in editions:
        return PublishResult(["This DNA is a signed edition's, and nothing can be published to it."] * len(ops))
    errors: list[str | None] = [None] * len(ops)
    records: dict[int, Record] = {}
    verified: set[tuple[Hash, bytes]] = set()
    for index, op in enumerate(ops):
        try:
            records[index] = _authentic_record(op, author, verified)
        except InvalidRecord as error:
            errors[index] = str(error)
    if records:
        with database.transaction() as connection:
            # In the chain's order, each action anchors the next.
            for index, record in sorted(records.items(), key=lambda item: actions.sequence(item[1].action)):
                try:
                    _store(connection, dna, record, limits, signed_in=author is not None)
                except InvalidRecord as error:
                    errors[index] = str(error)
    return PublishResult(errors)


def _authentic_record(op: object, author: Hash | None, verified: set[tuple[Hash, bytes]]) -> Record:
    """Several ops carry the same action, so `verified` remembers the signatures that have passed."""
    record = decode(op)
    if author and record.action["author"] != author:
        raise InvalidRecord(f"The action's author is not {author.text}, the agent that signed in.")
    if (record.hash, record.signature) not in verified:
        actions.verify_signature(record)
        verified.add((record.hash, record.signature))
    return record


def _store(
    connection: sqlite3.Connection, dna: Hash, record: Record, limits: StorageLimits, *, signed_in: bool
) -> None:
    """Every check comes before the first write, so a refused op leaves nothing behind."""
    store, size, displaced = RecordStore(connection, dna), 0, []
    is_new_action = not store.has_action(record.hash)
    is_new_entry = record.entry and not store.has_entry(record.action["entry_hash"])
    if not (is_new_action or is_new_entry):
        return
    may_be_a_copy = not signed_in and not is_anchored(store, record.action)
    if is_new_action:
        displaced = check_place(store, record, displaces=not signed_in and not may_be_a_copy)
        size += len(msgpack.packb(record.action)) + ROW_BYTES
    if is_new_entry:
        size += len(msgpack.packb(record.entry)) + ROW_BYTES
    _charge(connection, record.action["author"] + (UNANCHORED if may_be_a_copy else b""), size, limits)
    for copy in displaced:
        store.remove_action(copy)
    if is_new_action:
        store.add_action(record)
    if is_new_entry:
        store.add_entry(record)


def _charge(connection: sqlite3.Connection, account: bytes, size: int, limits: StorageLimits) -> None:
    (used,) = connection.execute("SELECT bytes FROM storage_used WHERE agent = ?", (account,)).fetchone() or (0,)
    if used + size > limits.agent_bytes:
        raise InvalidRecord(f"This op would take its author past the storage limit of {limits.agent_bytes:,} bytes.")
    (pages,) = connection.execute("PRAGMA page_count").fetchone()
    (page_bytes,) = connection.execute("PRAGMA page_size").fetchone()
    if pages * page_bytes + size > limits.store_bytes:
        raise InvalidRecord(f"The store is full: its limit is {limits.store_bytes:,} bytes.")
    connection.execute("INSERT OR REPLACE INTO storage_used (agent, bytes) VALUES (?, ?)", (account, used + size))
