"""A note's id is the hash of its Create action. People may type only its start."""

from collections.abc import Iterable

from generator.errors import InputError, some

MIN_LENGTH = 8
"""Every id starts with the same five characters."""


def find_id(given: str, ids: Iterable[str], advice: str) -> str:
    """The one id that starts with `given`. `advice` ends the message if there is none."""
    if len(start := given.strip()) < MIN_LENGTH:
        raise InputError(f"{given!r} is too short for a note's id. Give at least its first {MIN_LENGTH} characters.")
    found = sorted(each for each in ids if each.startswith(start))
    if not found:
        raise InputError(f"No note has an id that starts {start!r}. {advice}")
    if len(found) > 1:
        raise InputError(f"Several ids start {start!r}: {some(found)}. Give more of the one that you mean.")
    return found[0]
