"""harness note list, accept and reject, on a store that is filled without a server."""

import json
from pathlib import Path

import msgpack
import pytest

from generator.errors import InputError
from generator.features.notes.note_ids import find_id
from generator.linker import allowed_agents
from generator.linker.store import publishing
from generator.linker.store.database import Database
from generator.model import merkle
from generator.records import notes
from generator.records.notes import Note
from tests.records.authors import Author, ops_of
from tests.sites import add_source, excerpt, harness, load, sign, small_corpus, snapshot

EDITION = excerpt("ps.23")
DNA = notes.dna("kjv-small", EDITION.pin.digest)
STORE = ("--store", "store.db")
NOTES = Path("corpus/kjv-small/notes.json")


def note(text="A shepherd.", verse=1):
    ref = f"ps.23.{verse}"
    return Note(ref, merkle.leaf(ref, EDITION.chapters[0].verses[verse]).hex(), text)


class Reviewer(Author):
    def __init__(self, number):
        super().__init__(number, DNA)

    def write(self, written, steps=2):
        """Returns the Create."""
        for step in written.steps[:steps]:
            self.sign(step.type, step.entry, **step.fields)
        return self.records[-steps]

    def publish(self, dna=DNA, first=0):
        with Database(Path("store.db")) as database:
            result = publishing.publish(database, dna, ops_of(*self.records[first:]), None, editions=())
        assert not any(result.errors)


@pytest.fixture
def ann(tmp_path):
    sign(small_corpus(tmp_path / "corpus", ["ps.23"]), "kjv-small")
    return Reviewer(1)


def listed(*flags):
    return {each["id"]: each for each in json.loads(harness("note", "list", "--json", *flags))}


def statuses(*flags):
    return [each["status"] for each in listed(*STORE, *flags).values()]


def test_a_note_is_listed_then_rejected_then_accepted_after_all(ann):
    first, second = (ann.write(each).hash.text for each in (note(), note("Still waters.", 2)))
    ann.publish()
    with Database(Path("store.db")) as database:
        allowed_agents.save(database, allowed_agents.AllowedAgent(ann.agent, (), "Greek\x1b[0m"))
    shown = (
        f"{first}  pending\n  on    ps.23.1 of kjv-small\n  by    {ann.agent.text} (Greek\\x1b[0m)\n  text  A shepherd."
    )
    assert shown in harness("note", "list", *STORE)
    assert "harness build" not in harness("note", "reject", first[:12], *STORE)
    assert list(listed(*STORE)) == [second] and statuses("--all") == ["rejected", "pending"]
    assert not NOTES.exists() and listed() == {}
    assert "harness build" in harness("note", "accept", first[:12], first, second, *STORE)
    assert [each["action"] for each in load(NOTES)["notes"]] == list(listed()) == [first, second]
    assert statuses() == [] and statuses("--all") == ["accepted", "accepted"]
    assert "changed" not in harness("note", "accept", first, *STORE)
    assert "lists it as pending" in harness("note", "reject", second)
    assert list(listed()) == [first]


@pytest.mark.parametrize(
    ("withdraw", "reason"),
    [
        (lambda author, create, link: author.delete(create), "deleted it"),
        (lambda author, create, link: author.update(create, b"other words"), "an Update"),
        (lambda author, create, link: author.unlink(link), "removed its link"),
    ],
)
def test_only_its_author_can_withdraw_a_note(ann, withdraw, reason):
    accepted, pending = ((ann.write(note(verse=verse)), ann.records[-1]) for verse in (1, 2))
    accepted_id, other = accepted[0].hash.text, Reviewer(2)
    ann.publish()
    harness("note", "accept", accepted_id, *STORE)
    for author, expected in ((other, ["accepted", "pending"]), (ann, ["withdrawn", "deleted"])):
        withdraw(author, *accepted)
        withdraw(author, *pending)
        author.publish()
        assert statuses("--all") == expected
    shown = harness("note", "list", *STORE)
    assert reason in shown and f"harness note reject {accepted_id}" in shown and pending[0].hash.text not in shown
    assert reason in harness("note", "accept", pending[0].hash.text, *STORE, status=1)
    harness("note", "reject", accepted_id, *STORE)
    assert load(NOTES)["notes"] == [] and statuses() == []


def test_invalid_notes_are_shown_harmlessly_and_refused_and_junk_is_passed_over(ann):
    good, leaf = ann.write(note()), note().sha256

    def odd(**values):
        return ann.create(msgpack.packb({"kind": "note", **note()._asdict(), **values}))

    invalid = {
        "not the hash of ps.23.2": ann.write(Note("ps.23.2", leaf, "On other words.")),
        "not the hash of ps.23.1": odd(sha256="not hex"),
        "is not a verse": ann.write(Note("\x1b]0;title\x07", leaf, "Nowhere.")),
        "U+001B": ann.write(note("\x1b[2J\x9b\r\u202eforged\n")),
        "50,000 characters": ann.write(note("x" * 50_000)),
        "has not arrived": ann.write(note("No link."), steps=1),
        "an Update": ann.update(ann.create(b"\xc1"), note("New words.").entry.payload),
    }
    for junk in (b"", msgpack.packb([1]), b"\x91" * 5000, b"\x81\x90\x01", b"\xa2\xff\xff"):
        ann.create(junk)
    odd(text=7)
    odd(kind="other")
    ann.create(note().entry.payload, "Private")
    ann.publish()
    shown, found = harness("note", "list", *STORE), listed(*STORE)
    assert all(line.isprintable() for line in shown.split("\n")) and len(shown) < 6000
    assert r"\x1b[2J\x9b\r\u202eforged\n" in shown and harness("note", "list", "--json", *STORE).isascii()
    assert statuses() == ["pending"] + ["invalid"] * len(invalid)
    for reason, record in invalid.items():
        assert reason in found[record.hash.text]["reason"]
        assert reason in harness("note", "accept", good.hash.text, record.hash.text, *STORE, status=1)
    assert not NOTES.exists()
    assert "\x1b" not in harness("note", "reject", *(record.hash.text for record in invalid.values()), *STORE)
    assert statuses() == ["pending"]


def test_the_same_words_are_accepted_once_from_each_author(ann):
    other = Reviewer(2)
    first, again, others = (author.write(note()).hash.text for author in (ann, ann, other))
    ann.publish()
    other.publish()
    assert "only one" in harness("note", "accept", first, again, *STORE, status=1)
    harness("note", "accept", first, others, *STORE)
    assert first in harness("note", "accept", again, *STORE, status=1)
    assert set(listed()) == {first, others}


def test_a_note_sent_to_two_sources_needs_the_source(ann):
    add_source(Path("corpus"), "second", EDITION)
    sign(Path("corpus"), "second")
    note_id = ann.write(note()).hash.text
    ann.publish()
    ann.publish(notes.dna("second", EDITION.pin.digest), first=3)
    assert "kjv-small and second" in harness("note", "accept", note_id, *STORE, status=1)
    harness("note", "accept", note_id, "--source", "second", *STORE)
    assert listed()[note_id]["source"] == "second"


def test_mistakes_change_nothing(ann, tmp_path):
    Path("empty.db").touch()
    before, some_id = snapshot(tmp_path), ann.write(note()).hash.text
    for command in (["list"], ["accept", some_id], ["reject", some_id]):
        assert "There is no store at store.db" in harness("note", *command, *STORE, status=1)
    assert "There is no store" in harness("note", "list", "--store", "empty.db", status=1)
    assert "--store FILE" in harness("note", "accept", some_id, status=1)
    assert "geneva-1599 is not signed" in harness("note", "list", "--source", "geneva-1599", status=1)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(("given", "message"), [("", "too short"), ("uhCkkAAA", "Several"), ("uhCkkaaa", "Look.")])
def test_an_id_must_be_unambiguous(given, message):
    with pytest.raises(InputError, match=message):
        find_id(given, ["uhCkkAAA1", "uhCkkAAA2"], "Look.")


def test_whoami_prints_what_keygen_did():
    agent = harness("keygen", "my.key").split()[0]
    assert harness("note", "whoami", "--key", "my.key") == f"{agent}\n"
