"""What messages call the parts of an edition that a seal covers. A part's name is its path in the export."""

from collections.abc import Sequence

FACTS_BESIDE_THE_TEXT = {
    "bookNames": "the book names",
    "aliases": "the aliases",
    "numbering": "the numbering scheme",
    "supersedes": "the record of what it supersedes",
}


def in_words(part: str) -> str:
    kind, _, name = part.partition("/")
    if kind == "notes":
        return f"the note {name}"
    return f"the {name} layer" if kind in ("layers", "siteLayers") else FACTS_BESIDE_THE_TEXT.get(part, part)


def all_in_words(parts: Sequence[str]) -> list[str]:
    """Notes may be many, so several are only counted."""
    notes = [part for part in parts if part.startswith("notes/")]
    if len(notes) < 2:
        return list(map(in_words, parts))
    return [*(in_words(part) for part in parts if not part.startswith("notes/")), f"{len(notes):,} notes"]
