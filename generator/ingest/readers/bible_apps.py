"""What sets the databases of MyBible and e-Sword apart from any other table of verses."""

import re
from collections.abc import Mapping, Sequence

from generator.ingest.inputs import File
from generator.ingest.intake import Intake
from generator.model.canon import BOOKS, BY_ID

_UNUSED = (170, 180, 200, 210, 270, 280, 320)
_IN_CANON_ORDER = (n for n in range(10, 731, 10) if n not in _UNUSED)
_FURTHER = {170: "tob", 180: "jdt", 270: "wis", 280: "sir", 315: "lje", 320: "bar", 462: "1ma", 464: "2ma", 466: "3ma"}
MYBIBLE_BOOKS = {str(n): book.name for n, book in zip(_IN_CANON_ORDER, BOOKS, strict=True)} | {
    str(n): BY_ID[book].usfm for n, book in (_FURTHER | {780: "lao", 790: "man"}).items()
}
"""A name that leaves no doubt, for each of MyBible's numbers."""

_RTF_ESCAPES = re.compile(r"(?P<bytes>(?:\\'[0-9a-fA-F]{2})+)|(?P<units>(?:\\u-?\d{1,5} ?(?:\?|\\'[0-9a-fA-F]{2}))+)")
_LIKELY_ANOTHER_CODE_PAGE = re.compile("[ðþýøæšž]")
"""What Windows-1252 makes of the commonest letters of Central European, Baltic and Turkish texts."""


def is_mybible(tables: Mapping[str, Sequence[str]], verses: str) -> bool:
    columns = {name.lower(): {column.lower() for column in header} for name, header in tables.items()}
    has_books = columns.get("books", set()) >= {"book_number", "short_name", "long_name"}
    has_info = columns.get("info") == {"name", "value"}
    return verses.lower() == "verses" and "book_number" in columns["verses"] and (has_books or has_info)


def is_esword(tables: Mapping[str, Sequence[str]], verses: str) -> bool:
    """MySword's modules have the same table. Both count the books from 1 to 66."""
    return verses.lower() == "bible" and {"book", "scripture"} <= {column.lower() for column in tables[verses]}


def without_rtf_escapes(place: str, text: str, encoding: str | None, found: Intake) -> str:
    """e-Sword writes a letter beyond ASCII as `\\'f3` or `\\u243?`. Other RTF stays, and is in doubt."""

    def letters(escapes: re.Match[str]) -> str:
        if escapes["units"]:
            units = b"".join((int(n) % 2**16).to_bytes(2) for n in re.findall(r"u(-?\d+)", escapes[0]))
            return units.decode("utf-16-be", "replace")
        decoded = File(place, bytes.fromhex(escapes[0].replace("\\'", "")), named=True).text(encoding or "windows-1252")
        if not encoding and _LIKELY_ANOTHER_CODE_PAGE.search(decoded):
            found.doubt("with letters that were read as windows-1252 (--encoding sets it)", f"{place} ({decoded[:20]})")
        return decoded

    return _RTF_ESCAPES.sub(letters, text)
