"""Every book's id and number."""

from collections.abc import Iterator

from generator.model.canon import BY_ID
from tools.reference.markdown import table

TITLE = "Books"


def blocks() -> Iterator[str]:
    yield "Ids and ordinals never change. The order of the ordinals is *canon order*."
    rows = [(book.ordinal, f"`{book.id}`", book.name, book.testament, book.usfm, book.osis) for book in BY_ID.values()]
    yield table(("ordinal", "id", "name", "testament", "USFM", "OSIS"), rows)
