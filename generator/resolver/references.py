"""Reads a reference as people type it. When it could mean two things, it is refused."""

import re
import unicodedata
from typing import NamedTuple

import regex

from generator.resolver import names
from generator.resolver.store import Problem, Table
from generator.scripture.aliases import key

MOST_CHARACTERS = 200

_CANONICAL = re.compile(r"([1-3]?[a-z]{2,3})\.([0-9]+)(?:\.([0-9]+))?")
_QUARTET = re.compile(r"127\.([0-9]{1,3})\.([0-9]{1,3})\.([0-9]{1,3})")
_LIKE_A_QUARTET = re.compile(r"127\.|[0-9]+(?:\.[0-9]+){3,}$")
_ORDINAL_FIRST = re.compile(r"^(?:the )?([0-9]+)(?:st|nd|rd|th) (?:chapter of (.+)|(psalm))$")
_REWORDINGS = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"[ .,;:!?)]+$", ""),
        (r"(?:through|thru|to)", "-"),
        (r"(?:and|&)", ","),
        (r"[ ,]*(?:verses?|ver|vss?|vv?)\.?", ":"),
        (r"([0-9]) ?[a-e](?![a-z0-9])", r"\1"),
        (r" ?([-,]) ?", r"\1"),
        (r"[ :./]+", ":"),
    )
]
_SPAN = re.compile(r"(?:([0-9]+):)?([0-9]+)(?:-(?:([0-9]+):)?([0-9]+))?")


class Reference(NamedTuple):
    """No book is the corpus, no chapter is a book, no first verse is a chapter, and a last verse makes a range."""

    book: str | None
    chapter: int | None = None
    first: int | None = None
    last: int | None = None

    def __str__(self) -> str:
        ref = ".".join(str(part) for part in self[:3] if part is not None)
        return ref if self.last in (None, self.first) else f"{ref}-{self.last}"


def parse(given: str, canon: Table, outline: Table) -> Reference:
    if len(given) > MOST_CHARACTERS:
        raise Problem("too_long")
    if (found := _CANONICAL.fullmatch(given)) and found[1] in canon["books"]:
        return Reference(found[1], _number(found[2]), _number(found[3]) if found[3] else None)
    text = _tidy(given)
    if _LIKE_A_QUARTET.match(text):
        return parse_quartet(text, canon)
    if found := _ORDINAL_FIRST.match(text):
        text = f"{found[2] or found[3]} {found[1]}"
    cuts = [digits.start() for digits in re.finditer("[0-9]+", text) if digits.start()] or [len(text)]
    name, numbers = text[: cuts[0]], text[cuts[0] :]
    # Superscripts and fractions would run into the number before them.
    if not regex.search(r"\p{L}", name) or regex.search(r"\p{No}", given):
        raise Problem("unreadable", input=given)
    # In some languages a book's name has its number inside or at the end.
    if len(cuts) > 1 and (book := outline["names"].get(key(text[: cuts[1]]))):
        return _passage(book, text[cuts[1] :], given, canon)
    if book := names.exact(name, canon, outline) or names.exact(names.bare(name), canon, outline):
        return _passage(book, numbers.replace(name, ""), given, canon)
    if not numbers:
        raise Problem("unreadable", input=given)
    return _guess(name, numbers, given, canon, outline)


def parse_quartet(text: str, canon: Table) -> Reference:
    found = _QUARTET.fullmatch(text)
    if not found or max(map(int, found.groups())) > 255:
        raise Problem("quartet")
    ordinal, chapter, verse = map(int, found.groups())
    if (ordinal, chapter, verse) == (0, 0, 1):
        return Reference(None)
    book = _by_ordinal(ordinal, text, canon)
    return Reference(book, chapter, verse or None) if chapter else Reference(book)


def parse_book(given: str, canon: Table, outline: Table) -> str:
    if len(given) > MOST_CHARACTERS:
        raise Problem("too_long")
    text = _tidy(given)
    if re.fullmatch("[0-9]+", text):
        return _by_ordinal(_number(text), given, canon)
    if _LIKE_A_QUARTET.match(text):
        book = parse_quartet(text, canon).book
    else:
        book = given if given in canon["books"] else names.exact(text, canon, outline)
    if book := book or names.exact(names.bare(text), canon, outline):
        return book
    if numbered := canon["numbered"].get(key(text)):
        raise Problem("which_book", input=given, suggestion=numbered[0])
    raise Problem("no_book", input=given, suggestion=names.nearest(key(text), canon))


def _tidy(given: str) -> str:
    text = regex.sub(r"\p{Cf}", "", unicodedata.normalize("NFKD", given).lower())
    return str(regex.sub(r"[\p{Z}\t\n\r+_]+", " ", regex.sub(r"[\p{Pd}−~]+", "-", text)).strip(" "))


def _number(digits: str) -> int:
    """Any number over 255 is out of range. The cap keeps JavaScript's arithmetic exact."""
    return min(int(digits), 9999)


def _by_ordinal(ordinal: int, given: str, canon: Table) -> str:
    if not 1 <= ordinal <= len(canon["books"]):
        raise Problem("no_book", input=given)
    return str(list(canon["books"])[ordinal - 1])


def _passage(book: str, numbers: str, given: str, canon: Table) -> Reference:
    single = book in canon["oneChapter"]
    if not numbers:
        if single:
            return Reference(book, 1)
        raise Problem("no_chapter", input=given, suggestion=f"{book}.1")
    for pattern, words in _REWORDINGS:
        numbers = pattern.sub(words, numbers)
    parts = re.split("[,;]:?", numbers)
    spans = [found.groups() for part in parts if (found := _SPAN.fullmatch(part))]
    if len(spans) != len(parts):
        raise Problem("unreadable", input=given)
    opening, start, closing, end = spans[0]
    if not opening and not (single and numbers != "1"):
        if len(spans) > 1 or closing or (end and _number(end) != _number(start)):
            # "3,16" is a verse in much of Europe, and two chapters elsewhere.
            verse = f".{_number(spans[1][1])}" if len(spans) == 2 and not end else ""
            raise Problem("chapters", input=given, suggestion=f"{book}.{_number(start)}{verse}")
        return Reference(book, _number(start))
    chapter, first = _number(opening or "1"), _number(start)
    last = first - 1
    for opening, start, closing, end in spans:
        so_far = str(Reference(book, chapter, first, max(first, last)))
        if any(other and _number(other) != chapter for other in (opening, closing)):
            raise Problem("chapters", input=given, suggestion=so_far)
        if _number(start) != last + 1:
            raise Problem("list", input=given, suggestion=so_far)
        last = _number(end or start)
        if last < _number(start):
            raise Problem("backwards", input=given, suggestion=str(Reference(book, chapter, last, _number(start))))
    return Reference(book, chapter, first, last if len(spans) > 1 or spans[0][3] else None)


def _guess(name: str, numbers: str, given: str, canon: Table, outline: Table) -> Reference:
    """For a name that is no book's.

    With its number left off, a whole chapter is the first book's that has it, as people mean by "Corinthians 13".
    Verses are given only if just one of the books has them. The rest is refused, with a suggestion.
    """
    numbered = canon["numbered"].get(names.bare(name))
    books = numbered or list(filter(None, [names.nearest(names.bare(name), canon)]))
    try:
        readings = [_passage(book, numbers, given, canon) for book in books]
    except Problem:
        readings = [Reference(book) for book in books]
    possible = [each for each in readings if _exists(each, outline)]
    settled = len(possible) == 1 or (possible and possible[0].first is None)
    if numbered and settled and all(book in outline["books"] for book in books):
        return possible[0]
    suggestion = str((possible or readings)[0]) if readings else None
    raise Problem("which_book" if numbered else "no_book", input=name.strip(" "), suggestion=suggestion)


def _exists(reference: Reference, outline: Table) -> bool:
    chapter = outline["chapters"].get(f"{reference.book}.{reference.chapter}")
    return bool(chapter) and (reference.last or reference.first or 1) <= chapter[0]
