"""Signed notes on the KJV."""

from nacl.signing import SigningKey

from generator.model import merkle
from generator.records import chain
from generator.records.chain import Step
from generator.records.notes import Note, SignedNote
from generator.store import notes as stored
from tests.layers.marked import marked, plain
from tests.sites import MARKUP, add_source, kjv, sign

ANN, BEN = SigningKey(b"a" * 32), SigningKey(b"b" * 32)
"""Keys for tests alone."""


def note_on(ref, text):
    chapter, _, verse = ref.rpartition(".")
    return Note(ref, merkle.leaf(ref, kjv().by_ref[chapter].verses[int(verse)]).hex(), text)


def sign_steps(steps, key=ANN):
    _, *made = chain.actions(chain.agent(key), iter([Step("InitZomesComplete", {}), *steps]))
    return SignedNote(*(record._replace(signature=key.sign(packed).signature) for record, packed in made))


def signed_note(ref, text, key=ANN):
    return sign_steps(note_on(ref, text).steps, key)


ODD_TEXT = f"{MARKUP} The root 0123456789abcdef, <harness-scripture> and data-note. \u202e"
NOTES = (
    signed_note("jn.3.16", "Compare 1 John 4:9."),
    signed_note("jn.3.16", "Compare 1 John 4:9.", BEN),
    signed_note("jn.3.2", ODD_TEXT, BEN),
    signed_note("ps.23.2", "בִּנְאוֹת דֶּשֶׁא"),
)


def noted_corpus(corpus, settings=""):
    """`marked` is the default and has footnotes, and `plain` has none. Both have NOTES. Returns the publisher."""
    corpus.mkdir()
    (corpus / "sources.toml").write_text(f'format = 1\ndefault = "marked"\n[site]\n{settings}\n')
    for source, edition in (("marked", marked()), ("plain", plain())):
        add_source(corpus, source, edition)
        sign(corpus, source)
        stored.add(corpus, source, NOTES)
        publisher = sign(corpus, source)
    return publisher
