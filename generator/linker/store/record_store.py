"""One DNA's records in the database. This module owns the tables `actions` and `entries`."""

import sqlite3

import msgpack

from generator.records import actions
from generator.records.chain import Map, Record
from generator.records.hashes import Hash

_CHANGED_ACTION = {"Update": "original_action_address", "Delete": "deletes_address", "DeleteLink": "link_add_address"}


class RecordStore:
    """Lives for one `Database.transaction` or `Database.snapshot`.

    Records come without their entries, which may be large: see `with_entry`. Lists are in order of timestamp and then
    hash, so that they do not depend on the order of arrival.
    """

    def __init__(self, connection: sqlite3.Connection, dna: Hash) -> None:
        self._connection, self.dna = connection, dna

    def action(self, action_hash: Hash) -> Record | None:
        return next(iter(self._select("hash = ?", action_hash)), None)

    def has_action(self, action_hash: Hash) -> bool:
        return self._has("actions", action_hash)

    def has_entry(self, entry_hash: Hash) -> bool:
        return self._has("entries", entry_hash)

    def with_entry(self, record: Record) -> Record:
        """The record with its entry, if that is public and has arrived."""
        if record.entry or not actions.has_public_entry(record.action):
            return record
        query = "SELECT content FROM entries WHERE dna = ? AND hash = ?"
        row = self._connection.execute(query, (self.dna, record.action["entry_hash"])).fetchone()
        return join_entry(record, msgpack.unpackb(row[0]) if row else None)

    def of_type(self, action_type: str) -> list[Record]:
        return self._select("type = ?", action_type)

    def creating(self, entry_hash: Hash) -> list[Record]:
        """The Creates and Updates that made a public entry."""
        return self._select("entry_hash = ?", entry_hash)

    def links_from(self, base: Hash) -> list[Record]:
        """Removed links are included."""
        return self._select("base = ?", base)

    def changes_to(self, target: Record, action_type: str, *, own_only: bool) -> list[Record]:
        """The Updates, Deletes or DeleteLinks that count against `target`. With `own_only`, only its author's do.

        This is decided on reading, because a change may arrive before the action that it names.
        """
        return [
            change
            for change in self._select("changes = ? AND type = ?", target.hash, action_type)
            if _describes(change.action, target.action)
            and (not own_only or change.action["author"] == target.action["author"])
        ]

    def positions(self, author: Hash) -> list[tuple[int, Hash]]:
        """The number and hash of each of the author's actions."""
        query = "SELECT seq, hash FROM actions WHERE dna = ? AND author = ? ORDER BY seq"
        return [(seq, Hash(found)) for seq, found in self._connection.execute(query, (self.dna, author))]

    def chain_back_from(self, author: Hash, seq: int) -> list[Record]:
        """The author's actions numbered `seq` or less, the latest first."""
        return self._select("author = ? AND seq <= ?", author, seq, order="seq DESC")

    def last_up_to(self, author: Hash, seq: int) -> Record | None:
        return next(iter(self._select("author = ? AND seq <= ?", author, seq, order="seq DESC LIMIT 1")), None)

    def next_after(self, author: Hash, seq: int) -> Record | None:
        """The author's first action with a higher number. There may be a gap before it."""
        return next(iter(self._select("author = ? AND seq > ?", author, seq, order="seq LIMIT 1")), None)

    def count_before(self, author: Hash, seq: int) -> int:
        query = "SELECT count(*) FROM actions WHERE dna = ? AND author = ? AND seq < ?"
        return int(self._connection.execute(query, (self.dna, author, seq)).fetchone()[0])

    def remove_action(self, record: Record) -> None:
        self._connection.execute("DELETE FROM actions WHERE dna = ? AND hash = ?", (self.dna, record.hash))

    def add_action(self, record: Record) -> None:
        action, kind = record.action, record.action["type"]
        row = {
            "dna": self.dna,
            "hash": record.hash,
            "author": action["author"],
            "seq": actions.sequence(action),
            "timestamp": action["timestamp"],
            "type": kind,
            "entry_hash": action["entry_hash"] if actions.has_public_entry(action) else None,
            "base": action["base_address"] if kind == "CreateLink" else None,
            "changes": action[_CHANGED_ACTION[kind]] if kind in _CHANGED_ACTION else None,
            "signature": record.signature,
            "content": msgpack.packb(action),
        }
        self._connection.execute(f"INSERT INTO actions ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)

    def add_entry(self, record: Record) -> None:
        row = (self.dna, record.action["entry_hash"], msgpack.packb(record.entry))
        self._connection.execute("INSERT INTO entries (dna, hash, content) VALUES (?, ?, ?)", row)

    def _has(self, table: str, wanted: Hash) -> bool:
        query = f"SELECT 1 FROM {table} WHERE dna = ? AND hash = ?"
        return self._connection.execute(query, (self.dna, wanted)).fetchone() is not None

    def _select(self, condition: str, *values: object, order: str = "timestamp, hash") -> list[Record]:
        query = f"SELECT content, hash, signature FROM actions WHERE dna = ? AND {condition} ORDER BY {order}"
        return [
            Record(actions.check_action(msgpack.unpackb(content)), Hash(found), signature, None)
            for content, found, signature in self._connection.execute(query, (self.dna, *values))
        ]


def join_entry(record: Record, entry: Map | None) -> Record:
    """Anyone can sign an action that gives an agent's entry hash as an App entry's. Such an action gets no entry."""
    if not entry or entry["entry_type"] != actions.entry_kind(record.action):
        return record
    return record._replace(entry=entry | {"entry": Hash(entry["entry"])} if entry["entry_type"] == "Agent" else entry)


def _describes(change: Map, target: Map) -> bool:
    """Whether a change gives the right entry or base for the action that it names."""
    if change["type"] == "DeleteLink":
        return bool(target["type"] == "CreateLink" and change["base_address"] == target["base_address"])
    key = "original_entry_address" if change["type"] == "Update" else "deletes_entry_address"
    return bool(change[key] == target.get("entry_hash"))
