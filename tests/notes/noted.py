"""Signed notes on the KJV."""

from nacl.signing import SigningKey

from generator.records import chain
from generator.records.chain import Step
from generator.records.notes import Note, SignedNote
from generator.scripture import merkle
from tests.sites import kjv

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
