"""Works out which book a file means, from its number, name, abbreviation, order and chapters.

Where these disagree the input is refused, as a book that is filed under another's name would be pinned so for ever.
"""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from generator.errors import InputError, some
from generator.ingest.kjv1769 import kjv
from generator.model import aliases, usual_names
from generator.model.canon import BOOKS, BY_ID, Book
from generator.model.collector import Place, where
from generator.model.edition import Chapter, Edition

_OTHER_MEANINGS = {
    "1cr": "1ch",
    "2cr": "2ch",
    "1k": "1co",
    "2k": "2co",
    "ac": "hk",
    "es": "is ex ezr",
    "ez": "ezr is",
    "gl": "jl",
    "gn": "jnh",
    "hb": "hk",
    "jn": "jnh",
    "jon": "jn",
    "js": "is jm",
    "jud": "jg",
    "mc": "mk",
    "ph": "phm",
    "phi": "phm",
    "pr": "ec",
    "re": "jg",
    "so": "zp",
}
"""What an abbreviation of ours stands for in other languages and lists."""
_OTHER_CHAPTER_COUNTS = {"2ch": 37, "et": 16, "ps": 151, "pr": 36, "lm": 6, "dn": 14, "jl": 4, "ml": 3}
"""The Hebrew, Greek and Latin Bibles end these books elsewhere than the KJV."""
_TESTAMENTS = (BOOKS, BOOKS[:39], BOOKS[39:])
_NUMBER = re.compile(r"0*([1-9]\d{0,8})(?:[.,]0+|[ONA])?")
"""A spreadsheet writes 1.0, and the Unbound Bible writes 01O."""
_RARE_BOOKS = re.compile(
    "EZA|[56]EZ(RA)?|4EZRA|PS3|[24]BA|[2-5]BAR|LBA|JUB|ENO|[1-3]EN|[1-3]ME?Q|REP|JSA|JDB|TBS|SST|DNT|BLT"
    "|JOSHA|JUDGB|TOBS|(SUS|DAN|BEL)TH|ADDDAN|5APOCSYRPSS|EPBAR|PRSOL",
    re.IGNORECASE,
)
"""The codes that USFM and OSIS have for books that harness has no place for."""
_ROMAN_ONE = re.compile(r"^i[\s._-]+", re.IGNORECASE)
_SHORTEST_NAME, _SHORTEST_HAN_NAME = 5, 2
_ALIKE, _VERY_ALIKE = 0.5, 0.7
_TELLING_CHAPTERS = 3


class _Claim(NamedTuple):
    """What a book was taken from. It is checked once the chapters are known."""

    place: Place
    name: str
    rivals: Sequence[Book] = ()
    """The other books that the name may mean."""
    named_in_full: bool = False
    suspect: bool = False
    """Only the right number of chapters can settle it."""


class BookFinder:
    def __init__(self, given: Mapping[str, str]) -> None:
        """`given` is what --book-name says, which beats everything else."""
        self._given = {_key(name): BY_ID[book] for book, name in given.items()}
        self._order: dict[Book, None] = {}
        self._claims: dict[Book, _Claim] = {}
        self._by_number: dict[Book, _Claim | None] = {}
        """The books that only a number names, in a format that does not say how it counts. None once a name does."""
        self._counts_further = False
        """Some book has a number over 66, and may have pushed others from their places."""
        self.by_order: dict[Book, InputError] = {}
        """The books known only by their place, each with its refusal, should the input not be a whole testament."""

    def is_known(self, name: str) -> bool:
        return _key(name) in self._given or is_listed(name)

    def find(self, place: Place, names: Sequence[str], hints: Sequence[str], *, counts_66: bool) -> Book | None:
        """None is a book beyond our lists. A hint, such as a file's name, counts only if no name is known."""
        if not any(self.is_known(name) or _ordinal(name) for name in names):
            names = [*names, *[hint for hint in hints if self.is_known(hint) or _ordinal(hint)][:1]]
        book = next((self._given[_key(name)] for name in names if _key(name) in self._given), None)
        if not book:
            if not any(map(_meaning, names)) and any(is_listed(name) or _ordinal(name) for name in names):
                self._counts_further |= any(map(_ordinal, names))
                return None
            book = self._infer(place, names)
            known = [name for name in names if _meaning(name) or _may_name(name, book)]
            # The Unbound Bible's 01O says whose number it is.
            if known and not counts_66 and all(_ordinal(name) and name[-1].isdigit() for name in known):
                self._by_number.setdefault(book, _Claim(place, known[0]))
            else:
                self._by_number[book] = None
        self._order[book] = None
        if self.by_order and not any(tuple(self._sixty_six()) == run[: len(self._sixty_six())] for run in _TESTAMENTS):
            raise next(iter(self.by_order.values()))
        return book

    def check(self, edition: Edition) -> None:
        """Refuse a book whose chapters say that it is another."""
        whole = tuple(self._sixty_six()) in _TESTAMENTS
        for book, refusal in self.by_order.items():
            if not whole or not _is_complete(book, edition.books.get(book, ())):
                raise refusal
        for book, claim in self._claims.items():
            chapters = edition.books.get(book)
            if not chapters or book.testament == "DC":
                continue
            last = chapters[-1].n
            if twins := [
                other for other in BOOKS if _same_verses(other, chapters) and not _same_verses(book, chapters)
            ]:
                raise _in_doubt(claim, book, twins, f"its chapters have the lengths of those of {twins[0].name}")
            if not claim.named_in_full and last > max(_chapter_counts(book)):
                raise _in_doubt(claim, book, claim.rivals, f"{book.name} has no chapter {last}")
            if not _has_room(book, chapters) and any(_has_room(rival, chapters) for rival in claim.rivals):
                raise _in_doubt(claim, book, claim.rivals, f"it has verses that {book.name} lacks")
            if claim.suspect and not _is_complete(book, chapters):
                raise _in_doubt(claim, book, claim.rivals, "nothing else in the input bears that out")
        self._check_numbers(edition)

    def _check_numbers(self, edition: Edition) -> None:
        """Lists count the books in many ways, so the text must show that these numbers run from 1 to 66."""
        numbered = {book: claim for book, claim in self._by_number.items() if claim and book in edition.books}
        shown = {book for book in numbered if _has_its_lengths(book, edition.books[book])}
        if len(shown) > len(numbered) / 2:
            shown |= {book for book in numbered if _is_complete(book, edition.books[book])}
        if not self._counts_further:
            shown |= {book for run in _TESTAMENTS if edition.books.keys() >= set(run) for book in run}
        if unsure := {book: claim for book, claim in numbered.items() if book not in shown}:
            flags = " ".join(f"--book-name {book.id}={claim.name}" for book, claim in unsure.items())
            raise InputError(
                f"{where(next(iter(unsure.values())).place)}: the file does not say how it numbers its books, and "
                f"nothing in it shows that {some([f'{claim.name} is {book.name}' for book, claim in unsure.items()])}. "
                f"If that is right, pass {flags}. If not, give each number its own book in the same way."
            )

    def _sixty_six(self) -> list[Book]:
        return [book for book in self._order if book.testament != "DC"]

    def _infer(self, place: Place, names: Sequence[str]) -> Book:
        known = {name: book for name in names if (book := _meaning(name))}
        label = next((name for name in names if not _ordinal(name)), names[0])
        previous = self._sixty_six()[-1].ordinal if self._sixty_six() else 0
        expected = BOOKS[previous] if previous < len(BOOKS) else None
        if not known:
            return self._by_order(expected, _unknown(place, label))
        book, *rivals = _possible(place, known)
        rivals = [rival for rival in rivals if rival not in self._order]
        claim = _Claim(place, label, rivals, any(_is_full(name, book) for name in known))
        if expected in rivals:
            return self._by_order(
                expected, _in_doubt(claim, book, [expected], f"it follows {BOOKS[previous - 1].name}")
            )
        if label not in known and not claim.named_in_full:
            claim = _compare_name(claim, book, in_order=book == expected)
        if book in self.by_order:
            raise self.by_order[book]
        self._claims.setdefault(book, claim)
        return book

    def _by_order(self, expected: Book | None, refusal: InputError) -> Book:
        if not expected or expected in self._order:
            raise next(iter(self.by_order.values()), refusal)
        self.by_order[expected] = refusal
        return expected


def is_listed(name: str) -> bool:
    return _is_english(name) or bool(_translated(name))


def is_beyond_our_lists(name: str) -> bool:
    return _ordinal(name) > len(BOOKS) or aliases.is_outside(name) or bool(_RARE_BOOKS.fullmatch(name))


def _translated(name: str) -> str | None:
    """The book that has this name in a language that we have names for. An abbreviation may be any language's."""
    spelt = aliases.spelling(name)
    is_long = len(spelt) >= (_SHORTEST_HAN_NAME if re.search("[\u4e00-\u9fff]", name) else _SHORTEST_NAME)
    return usual_names.in_any_language().get(spelt) if is_long and not _is_english(name) else None


def _may_name(name: str, book: Book) -> bool:
    """Whether this name, however short, is the book's in a language that we have names for."""
    return usual_names.in_any_language().get(aliases.spelling(name)) == book.id


def _is_english(name: str) -> bool:
    return _key(name) in aliases.all_table() or aliases.is_outside(name)


def is_own_name(name: str) -> bool:
    """Whether this is an edition's name for a book, rather than a number, an abbreviation or an English name."""
    return not _ordinal(name) and not (_is_english(name) and name.isascii())


def _key(name: str) -> str:
    """I Sa is 1 Samuel, though its letters spell the start of Isaiah."""
    return aliases.key(_ROMAN_ONE.sub("1", name))


def _ordinal(name: str) -> int:
    return int(found[1]) if (found := _NUMBER.fullmatch(name)) else 0


def _meaning(name: str) -> Book | None:
    if ordinal := _ordinal(name):
        return BOOKS[ordinal - 1] if ordinal <= len(BOOKS) else None
    return BY_ID.get(aliases.all_table().get(_key(name)) or _translated(name) or "")


def _is_full(name: str, book: Book) -> bool:
    return not _ordinal(name) and (len(_key(name)) >= _SHORTEST_NAME or _key(name) == aliases.key(book.name))


def _possible(place: Place, known: Mapping[str, Book]) -> list[Book]:
    """The books that all of these numbers, names and abbreviations may mean, with the likeliest first."""
    codes = {name: book for name, book in known.items() if name in (book.usfm, book.osis) and name != "JUD"}
    # Greek Esther and Greek Daniel are often named just Esther and Daniel.
    if further := [book for book in codes.values() if book.testament == "DC"]:
        return further[:1]
    if any(_is_full(name, book) for name, book in known.items()):
        known = {name: book for name, book in known.items() if _is_full(name, book) or _ordinal(name) or name in codes}
    first, *others = (
        [book, *(BY_ID[other] for other in _OTHER_MEANINGS.get(_key(name), "").split())] for name, book in known.items()
    )
    if possible := [book for book in first if all(book in meanings for meanings in others)]:
        return possible
    label = next((name for name in known if not _ordinal(name)), next(iter(known)))
    said = " but ".join(f"{name[:40]!r} is {book.name}" for name, book in known.items())
    raise InputError(f"{where(place)}: {said}. Say which book this is: {_flags(list(known.values()), label)}.")


def _compare_name(claim: _Claim, book: Book, *, in_order: bool) -> _Claim:
    """A name in another language often resembles the English one, as Marcos does Mark and not Micah."""
    likeness = {other: SequenceMatcher(None, _key(claim.name[:40]), _key(other.name)).ratio() for other in BOOKS}
    ours = likeness.get(book, 1)
    nearer = [
        other
        for other, score in likeness.items()
        if score > ours and score >= (_ALIKE if other in claim.rivals else _VERY_ALIKE)
    ]
    unsupported = bool(claim.rivals) and ours < _ALIKE and not in_order
    return claim._replace(rivals=nearer or claim.rivals, suspect=bool(nearer) or unsupported)


def _chapter_counts(book: Book) -> tuple[int, int]:
    usual = len(kjv().books[book])
    return usual, _OTHER_CHAPTER_COUNTS.get(book.id, usual)


def _is_complete(book: Book, chapters: Sequence[Chapter]) -> bool:
    return len(chapters) in _chapter_counts(book) and chapters[-1].n == len(chapters)


def _has_room(book: Book, chapters: Sequence[Chapter]) -> bool:
    """Numberings differ, so a chapter may be somewhat longer than the KJV's."""
    usual = {chapter.n: chapter.last for chapter in kjv().books[book]}
    return all(chapter.n in usual and chapter.last <= usual[chapter.n] * 1.4 for chapter in chapters)


def _same_verses(book: Book, chapters: Sequence[Chapter]) -> bool:
    """Whether these are all the chapters of a book, and most end where its do. One chapter alone proves nothing."""
    usual = kjv().books[book]
    alike = sum(ours.last == theirs.last for ours, theirs in zip(chapters, usual, strict=False))
    return len(chapters) == len(usual) > 1 and alike > len(usual) / 2


def _has_its_lengths(book: Book, chapters: Sequence[Chapter]) -> bool:
    """Whether most of these chapters end where the book's do, and they are too many for that to be chance."""
    usual = {chapter.n: chapter.last for chapter in kjv().books[book]}
    alike = sum(usual.get(chapter.n) == chapter.last for chapter in chapters)
    return alike > len(chapters) / 2 and alike >= min(len(usual), _TELLING_CHAPTERS)


def _flags(books: Sequence[Book], name: str) -> str:
    return " or ".join(f"--book-name '{book.id}={name[:40]}' for {book.name}" for book in dict.fromkeys(books))


def _in_doubt(claim: _Claim, book: Book, rivals: Sequence[Book], reason: str) -> InputError:
    return InputError(
        f"{where(claim.place)}: {claim.name[:40]!r} would be read as {book.name}, but {reason}. "
        f"Say which book this is: {_flags([*rivals, book], claim.name)}."
    )


def _unknown(place: Place, name: str) -> InputError:
    return InputError(
        f"{where(place)}: {name[:40]!r} is not a book that harness knows. If it is this text's name for one, say "
        f"which, as in --book-name 'jn={name[:40]}'."
    )
