"""How a report names places and counts things for a translator, who knows "John 3:16" and not "jn.3.16"."""

import re
from collections.abc import Sequence

from generator.errors import some
from generator.model.canon import BY_ID

_LABEL = re.compile(r"(\w+)\.(\d+)(?:\.(\d+(?:-\d+)?))?(?:\.(title|heading))?(?= |$)")


def in_words(place: str) -> str:
    """A row's label or a chapter's ref, with its book's name. What follows it, or any other place, stays as it is."""
    match = _LABEL.match(place)
    if not match or match[1] not in BY_ID:
        return place
    book, chapter, verse, part = match.groups()
    opening = {"title": "the title of ", "heading": "the heading before ", None: ""}[part]
    return f"{opening}{BY_ID[book].name} {chapter}{f':{verse}' if verse else ''}{place[match.end() :]}"


def some_places(places: Sequence[str], most: int = 10) -> str:
    return some([in_words(place) for place in places], most)


def counted(count: int, plural: str) -> str:
    """The plural is given, as in "lines of poetry". For one, the first word that ends in one s loses it."""
    words = re.sub(r"(?<!s)s\b", "", plural, count=1) if count == 1 else plural
    return f"{count:,} {words}"
