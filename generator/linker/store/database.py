"""The SQLite file that `--store` names. Its schema is for ever: a change needs a new version and an upgrade."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

from generator.errors import HarnessError

APPLICATION_ID = int.from_bytes(b"hrns")
SCHEMA_VERSION = 1
BUSY_SECONDS = 5
"""How long to wait for another process that is writing, such as `harness note reject`."""

# Every hash is its 39 bytes. `content` is MessagePack, exactly as it was signed or hashed.
_SCHEMA = """
CREATE TABLE actions (
    dna BLOB NOT NULL,
    hash BLOB NOT NULL,
    author BLOB NOT NULL,
    seq INTEGER NOT NULL,
    timestamp INTEGER NOT NULL,
    type TEXT NOT NULL,
    entry_hash BLOB, -- of a Create or Update, unless its entry is private
    base BLOB, -- of a CreateLink
    changes BLOB, -- the action that an Update, Delete or DeleteLink names
    signature BLOB NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (dna, hash),
    UNIQUE (dna, author, seq)
);
CREATE INDEX actions_by_entry ON actions (dna, entry_hash) WHERE entry_hash IS NOT NULL;
CREATE INDEX actions_by_base ON actions (dna, base) WHERE base IS NOT NULL;
CREATE INDEX actions_by_changed ON actions (dna, changes) WHERE changes IS NOT NULL;
CREATE TABLE entries (dna BLOB NOT NULL, hash BLOB NOT NULL, content BLOB NOT NULL, PRIMARY KEY (dna, hash));
CREATE TABLE storage_used (agent BLOB NOT NULL PRIMARY KEY, bytes INTEGER NOT NULL);
CREATE TABLE allowed_agents (
    agent BLOB NOT NULL PRIMARY KEY,
    capabilities TEXT NOT NULL, -- a JSON list
    label TEXT
);
CREATE TABLE rejected_notes (dna BLOB NOT NULL, action_hash BLOB NOT NULL, PRIMARY KEY (dna, action_hash))
"""


class StoreError(HarnessError):
    """The store cannot be opened, read or written."""


class Database:
    """Safe to use from any thread. Reading has a connection of its own, so it never waits for a write."""

    def __init__(self, path: Path, *, create: bool = True) -> None:
        if not path.parent.is_dir():
            raise StoreError(f"The store {path} cannot be opened, as there is no folder {path.parent}. Make it first.")
        if not create and not (path.exists() and path.stat().st_size):
            raise StoreError(f"There is no store at {path}. Give the file that `harness serve --store` was given.")
        self.path = path
        self._write_lock, self._read_lock = threading.Lock(), threading.Lock()
        with self._naming_errors(), ExitStack() as on_failure:
            self._writer, self._reader = self._connect(on_failure), self._connect(on_failure)
            self._opened = path.stat()
            # Nothing is changed until the file is known to be empty or ours.
            with self.snapshot() as connection:
                is_new = self._is_new(connection)
            self._writer.execute("PRAGMA journal_mode = WAL")
            self._writer.execute("PRAGMA synchronous = FULL")
            self._writer.execute("PRAGMA fullfsync = ON")
            if is_new:
                self._create_tables()
            on_failure.pop_all()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """For writing. All of it is on disk when the block ends, or none of it if the block raises."""
        with self._begin(self._writer, self._write_lock, "BEGIN IMMEDIATE") as connection:
            yield connection
            if not self._is_in_place():
                raise StoreError(
                    f"The store {self.path} was moved, deleted or replaced while it was open, so nothing was written. "
                    "Put it back, or start harnessd again."
                )

    def snapshot(self) -> AbstractContextManager[sqlite3.Connection]:
        """For reading. The block sees one committed state of the store."""
        return self._begin(self._reader, self._read_lock, "BEGIN")

    def close(self) -> None:
        with self._write_lock, self._read_lock:
            if not self._is_in_place():
                # SQLite would leave the latest commits under the old name, in a log that nothing reads again.
                with suppress(sqlite3.Error):
                    self._writer.execute("PRAGMA wal_checkpoint")
            self._reader.close()
            self._writer.close()

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _begin(self, connection: sqlite3.Connection, lock: threading.Lock, begin: str) -> Iterator[sqlite3.Connection]:
        with lock, self._naming_errors(), connection:
            connection.execute(begin)
            yield connection

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
                raise self._not_ours() from None
            raise StoreError(f"The store {self.path} cannot be used: {error}.") from error

    def _is_in_place(self) -> bool:
        """SQLite goes on writing to a file that has lost its name."""
        try:
            return os.path.samestat(self._opened, self.path.stat())
        except OSError:
            return False

    def _connect(self, on_failure: ExitStack) -> sqlite3.Connection:
        # An absolute path, as SQLite would take the name ":memory:" to mean no file at all.
        connection = sqlite3.connect(self.path.absolute(), BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        on_failure.callback(connection.close)
        return connection

    def _is_new(self, connection: sqlite3.Connection) -> bool:
        """Raises unless the file is empty, or a store that this release can use."""
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if not application and not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            return True
        if application != APPLICATION_ID:
            raise self._not_ours()
        if version > SCHEMA_VERSION:
            raise StoreError(
                f"The store {self.path} has schema {version}, and this release reads only up to {SCHEMA_VERSION}. "
                "Upgrade harness."
            )
        return False

    def _create_tables(self) -> None:
        with self.transaction() as connection:
            # Another process may have got here first.
            if self._is_new(connection):
                for statement in _SCHEMA.split(";"):
                    connection.execute(statement)
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def _not_ours(self) -> StoreError:
        return StoreError(f"{self.path} is not a harness store, and was left as it is. Give --store another file.")
