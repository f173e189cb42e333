"""Opening the store's file."""

import sqlite3
from contextlib import closing

import pytest

from generator.linker.store.database import Database, StoreError


def run(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def test_a_commit_waits_for_the_disk(tmp_path):
    with Database(tmp_path / "store") as database, database.transaction() as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert connection.execute("PRAGMA synchronous").fetchone() == (2,)


def test_a_transaction_is_unseen_until_it_ends_and_undone_if_it_fails(tmp_path):
    def rows():
        with database.snapshot() as reader:
            return reader.execute("SELECT * FROM rejected_notes").fetchall()

    with Database(tmp_path / "store") as database:
        with pytest.raises(StoreError, match="cannot be used: UNIQUE"), database.transaction() as writer:
            writer.execute("INSERT INTO rejected_notes VALUES (1, 2)")
            assert rows() == []
            writer.execute("INSERT INTO rejected_notes VALUES (1, 2)")
        assert rows() == []


def test_another_file_is_left_alone(tmp_path):
    (tmp_path / "text").write_text("In the beginning\n" * 50)
    run(tmp_path / "other", "CREATE TABLE verses (text)")
    for path in (tmp_path / "text", tmp_path / "other"):
        before = path.read_bytes()
        with pytest.raises(StoreError, match="is not a harness store"):
            Database(path)
        assert path.read_bytes() == before


def test_a_newer_schema(tmp_path):
    Database(tmp_path / "store").close()
    run(tmp_path / "store", "PRAGMA user_version = 2")
    with pytest.raises(StoreError, match=r"has schema 2.*Upgrade harness"):
        Database(tmp_path / "store")


def test_a_path_that_cannot_be_a_store(tmp_path):
    with pytest.raises(StoreError, match="there is no folder"):
        Database(tmp_path / "missing/store")
    with pytest.raises(StoreError, match="unable to open"):
        Database(tmp_path)
    with pytest.raises(StoreError, match="There is no store"):
        Database(tmp_path / "store", create=False)
    assert not list(tmp_path.iterdir())


def test_a_store_that_is_moved_while_open_keeps_its_commits_and_takes_no_more(tmp_path):
    with Database(tmp_path / "store") as database:
        with database.transaction() as writer:
            writer.execute("INSERT INTO rejected_notes VALUES (1, 2)")
        (tmp_path / "store").rename(tmp_path / "moved")
        with pytest.raises(StoreError, match="was moved"), database.transaction() as writer:
            writer.execute("INSERT INTO rejected_notes VALUES (3, 4)")
    with Database(tmp_path / "moved") as database, database.snapshot() as reader:
        assert reader.execute("SELECT * FROM rejected_notes").fetchall() == [(1, 2)]
