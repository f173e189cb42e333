"""What makes a note hold, and how the corpus keeps the accepted ones."""

import pytest

from generator.errors import InputError
from generator.records import entries, notes
from generator.records.notes import SignedNote
from generator.store import notes as stored
from tests.notes.noted import BEN, note_on, sign_steps, signed_note
from tests.sites import edit, excerpt, harness, kjv, sign, small_corpus, snapshot

NOTE = note_on("jn.3.16", "Compare 1 John 4:9.")
GOOD = sign_steps(NOTE.steps)


def with_link(**fields):
    create, link = NOTE.steps
    return sign_steps([create, link._replace(fields=link.fields | fields)])


@pytest.fixture
def corpus(tmp_path):
    sign(home := small_corpus(tmp_path / "corpus", ["jn.3"]), "kjv-small")
    return home


def accepted(corpus):
    return stored.read(corpus / "kjv-small", excerpt("jn.3"))


def test_notes_have_a_dna_of_their_own_for_each_source_and_pin():
    assert len({notes.dna("a", "1"), notes.dna("b", "1"), notes.dna("a", "2"), entries.dna("a", "1")}) == 4


def test_a_link_may_lead_to_the_entry_or_to_its_action():
    assert notes.fault(GOOD, kjv()) is None
    assert notes.fault(with_link(target_address=GOOD.hash), kjv()) is None


@pytest.mark.parametrize(
    ("signed", "fault"),
    [
        (sign_steps(NOTE._replace(ref="jn.3.17").steps), "not the hash of jn.3.17"),
        (sign_steps(NOTE._replace(ref="jn.3.99").steps), "not a verse"),
        (sign_steps(NOTE._replace(ref="jn.3.016").steps), "not a verse"),
        (sign_steps(NOTE._replace(text=" ").steps), "no text"),
        (sign_steps(NOTE._replace(text="\u200b \ufeff").steps), "no text"),
        (sign_steps(NOTE._replace(text="x" * 2001).steps), "at most 2,000"),
        (sign_steps(NOTE._replace(text="a\x1b[2J").steps), "U+001B"),
        (SignedNote(GOOD.create, sign_steps(NOTE.steps, BEN).link), "another author"),
        (SignedNote(GOOD.create, signed_note("jn.3.16", "Other words.").link), "not what its author signed"),
        (SignedNote(GOOD.create._replace(signature=bytes(64)), GOOD.link), "Create does not have"),
        (SignedNote(GOOD.create, GOOD.link._replace(signature=b"")), "CreateLink does not have"),
        (SignedNote(GOOD.create._replace(entry={"entry_type": "App", "entry": b"\xc1"}), GOOD.link), "not a note"),
        (with_link(base_address=notes.base("00" * 32)), "wrong base_address"),
        (with_link(tag=b"jn.3.17"), "wrong tag"),
    ],
)
def test_a_note_that_does_not_hold_says_why(signed, fault):
    assert fault in notes.fault(signed, kjv())


def test_notes_are_kept_once_and_in_verse_order_until_removed(corpus):
    earlier = signed_note("jn.3.2", "By night.", BEN)
    for batch in ([GOOD], [earlier, GOOD]):
        stored.add(corpus, "kjv-small", batch)
    assert accepted(corpus) == [earlier, GOOD]
    assert (corpus / "sources.toml").read_text().startswith("format = 1")
    stored.remove(corpus, "kjv-small", [earlier.hash.text])
    assert accepted(corpus) == [GOOD]
    with pytest.raises(InputError, match="has no note"):
        stored.remove(corpus, "kjv-small", [earlier.hash.text])


def test_one_bad_note_stores_none(corpus):
    before = snapshot(corpus)
    with pytest.raises(InputError, match="cannot be accepted"):
        stored.add(corpus, "kjv-small", [GOOD, signed_note("gn.1.1", "Not in this source.")])
    assert snapshot(corpus) == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("4:9", "4:10", r"note 1 \('uhCkk.*jn\.3\.16"),
        ('"timestamp"', '"time"', "note 1 is damaged"),
        ('"format": 1', '"format": 2', "Upgrade"),
        ("[", "", "not valid JSON"),
    ],
)
def test_an_edited_file_is_named(corpus, old, new, message):
    edit(stored.add(corpus, "kjv-small", [GOOD]), old, new)
    with pytest.raises(InputError, match=rf"notes\.json.*{message}"):
        accepted(corpus)


def test_a_revision_starts_with_no_notes_and_takes_none_until_it_is_signed(corpus):
    stored.add(corpus, "kjv-small", [GOOD])
    harness("revise", "kjv-small", "next")
    assert accepted(corpus) == [GOOD]
    assert not (corpus / "next/notes.json").exists()
    with pytest.raises(InputError, match="not signed"):
        stored.add(corpus, "next", [GOOD])
