"""Which of an edition's names for its books are proved. templates/client/book-names.js is the twin.

No root covers a name. One is proved if it is the book's English name, or if the publisher sealed it.
"""

from base64 import b64decode
from hashlib import sha256

import orjson

from generator.protocol import source_names
from generator.protocol.tables import BookOutline, SealedNames, SourceTable
from generator.records import hashes
from generator.records.actions import is_signed_by
from generator.scripture.canon import BY_ID


def checked(
    outline: SourceTable, source: str, publisher: str | None, *, is_anchored: bool
) -> tuple[dict[str, BookOutline], set[str]]:
    """The source's books, and those whose names are unproved. `is_anchored` says that a root or publisher is trusted.

    Such a client gives the English name in place of an unproved one. Any other takes the key from the site, as it does
    the root.
    """
    seal = outline.get("seal")
    sealed = _sealed(seal, source, publisher if is_anchored else seal["publisher"]) if seal else {}
    books, unproved = dict(outline["books"]), set()
    for book, each in outline["books"].items():
        name, english = each["name"], BY_ID[book].name
        is_proved = name in (english, sealed.get(book, english))
        if source_names.is_another_books_name(name, book) or (is_anchored and not is_proved):
            books[book] = {**each, "name": english}
        elif not is_proved:
            unproved.add(book)
    return books, unproved


def _sealed(seal: SealedNames, source: str, publisher: str | None) -> dict[str, str]:
    """The names, or none if this publisher did not seal them for this source."""
    agent = hashes.parse(publisher, hashes.AGENT)
    message = b"harness seal 1\n" + _canonical({"source": source, "pin": seal["pin"], "parts": seal["parts"]})
    if not agent or not is_signed_by(agent, message, b64decode(seal["signature"])):
        return {}
    digest = sha256(_canonical(seal["bookNames"])).hexdigest()
    return seal["bookNames"] if digest == seal["parts"].get("bookNames") else {}


def _canonical(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)
