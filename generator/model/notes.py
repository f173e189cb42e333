"""A reader's note on a verse, as the corpus stores it and an export carries it. records/notes.py checks it."""

from typing import NotRequired, TypedDict


class NoteAction(TypedDict):
    """The signature of one of a note's two actions, and what else of that action does not follow from the note."""

    timestamp: int
    action_seq: int
    prev_action: str
    target_address: NotRequired[str]
    """Only the link has one."""
    weight: dict[str, int]
    signature: str


class NoteDocument(TypedDict):
    action: str
    """The hash of its Create action, by which it is known."""
    ref: str
    sha256: str
    text: str
    author: str
    create: NoteAction
    link: NoteAction
