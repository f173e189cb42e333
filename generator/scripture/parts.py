"""What messages call the parts of an edition that a seal covers. A part's name is its path in the export."""

FACTS_BESIDE_THE_TEXT = {
    "bookNames": "the book names",
    "aliases": "the aliases",
    "numbering": "the numbering scheme",
    "supersedes": "the record of what it supersedes",
    "notes": "the accepted notes",
}


def in_words(part: str) -> str:
    kind, _, name = part.partition("/")
    return f"the {name} layer" if kind == "layers" else FACTS_BESIDE_THE_TEXT.get(part, part)
