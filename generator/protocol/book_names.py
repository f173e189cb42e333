"""Finds the book that a name means."""

import re

from generator.protocol.patterns import compiled
from generator.protocol.problems import Problem
from generator.protocol.tables import CanonTable, SourceTable
from generator.scripture.aliases import key, spelling

_MAX_COST = 5


def _listed(name: str, canon: CanonTable, outline: SourceTable) -> list[str]:
    # The canonical form, as in jn.3.16-18, means the same in every source.
    if name.endswith(".") and name[:-1] in canon["books"]:
        return [name[:-1]]
    for table in (outline, canon):
        for form in (name.strip(" ."), spelling(name), key(name)):
            if book := table["names"].get(form):
                return [book]
            if books := table.get("ambiguous", {}).get(form):
                return books
    return []


def meanings(name: str, canon: CanonTable, outline: SourceTable) -> list[str]:
    """The books that a name may mean. The source's names come before the English ones."""
    return _listed(name, canon, outline) or _listed(bare(name, canon), canon, outline)


def is_name(name: str, canon: CanonTable, outline: SourceTable) -> bool:
    return bool(meanings(name, canon, outline))


def exact(name: str, canon: CanonTable, outline: SourceTable) -> str | None:
    books = _listed(name, canon, outline)
    return books[0] if len(books) == 1 else None


def find(name: str, numbers: str, canon: CanonTable, outline: SourceTable) -> str | None:
    """The book that a name means. `numbers` is all that was typed after it, which may tell two books apart."""
    books = meanings(name, canon, outline)
    if len(books) < 2:
        return books[0] if books else None
    found = re.match("([0-9]{1,3})(?: ?[:.] ?([0-9]{1,3}))?", numbers)
    place = [int(number) for number in found.groups() if number] if found else []
    return choose(name, dict.fromkeys(books, place), canon, outline)


def choose(name: str, places: dict[str, list[int]], canon: CanonTable, outline: SourceTable) -> str:
    """The one book that can have its place, which is a chapter and perhaps a verse. Otherwise `name` is refused."""
    books = list(places)
    readings = {
        book: [1, *place] if book in canon["oneChapter"] and len(place) == 1 else place
        for book, place in places.items()
    }
    possible = [book for book in books if _may_have(book, readings[book], canon, outline)]
    if len(possible) == 1:
        return possible[0]
    refs = {book: ".".join(map(str, [book, *readings[book]])) for book in books}
    choices = " or ".join(f"{canon['books'][book]['name']} ({refs[book]})" for book in books)
    likeliest = next((book for book in possible if book in outline["books"]), books[0])
    raise Problem("either_book", input=name.strip(" "), choices=choices, suggestion=refs[likeliest])


def _may_have(book: str, place: list[int], canon: CanonTable, outline: SourceTable) -> bool:
    """`place` is a chapter and perhaps a verse. A book that the source lacks may still be the one that is meant."""
    if not place or book not in outline["books"]:
        return not place or place[0] == 1 or book not in canon["oneChapter"]
    chapter = outline["chapters"].get(f"{book}.{place[0]}")
    return chapter is not None and (len(place) == 1 or place[1] <= chapter["last"])


def is_lacking(book: str, canon: CanonTable, outline: SourceTable) -> bool:
    """A book beyond the 66 is known only in an edition that has it."""
    return canon["books"][book]["testament"] == "DC" and book not in outline["books"]


def known(book: str, canon: CanonTable, outline: SourceTable) -> str:
    if is_lacking(book, canon, outline):
        raise Problem("lacks_further_book", name=canon["books"][book]["name"])
    return book


def bare(name: str, canon: CanonTable) -> str:
    """A name's key, without words such as "Gospel of" before it or "chapter" after it."""
    before, after = compiled(canon["grammar"]["beforeName"]), compiled(canon["grammar"]["afterName"])
    return str(after.sub("", key(before.sub("", name))))


def nearest(name: str, canon: CanonTable, outline: SourceTable) -> str | None:
    """A book to suggest for a misspelt name."""
    if name in canon["outside"] or not 4 <= len(name) <= 20:
        return None
    names = [
        (book, key(facts["name"])) for books in (canon["books"], outline["books"]) for book, facts in books.items()
    ]
    costs = [_cost(name, other) for _, other in names]
    book = names[costs.index(min(costs))][0]
    return book if min(costs) <= _MAX_COST and not is_lacking(book, canon, outline) else None


def _cost(name: str, other: str) -> int:
    distance = _distance(name, other)
    # Two wrong letters make another word of a short one, unless they only changed places: "Juan" is not Jude.
    if distance > 1 and len(name) < 5 and sorted(name) != sorted(other):
        return _MAX_COST + 1
    # Of two that are as near, the one of the same length wins: "Jhon" is John and not Job.
    # People seldom mistake the first letter: "Baruk" is not Mark.
    return 2 * distance + int(len(name) != len(other)) + int(name[:1] != other[:1])


def _distance(one: str, other: str) -> int:
    row = list(range(len(other) + 1))
    for i, letter in enumerate(one, 1):
        above, row = row, [i]
        for j, second in enumerate(other):
            row.append(min(above[j] + int(letter != second), above[j + 1] + 1, row[j] + 1))
    return row[-1]
