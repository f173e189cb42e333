"""Divides books into days of even length, for --read and --days."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from generator.features.plans.layer import Day
from generator.features.plans.readings import MAX_CHAPTERS, MAX_VERSES, Readings
from generator.model import aliases
from generator.model.edition import Edition
from generator.model.markup import MARKUP
from generator.model.naming import counted
from generator.model.schemes import Place
from generator.protocol import numbering_tables
from generator.protocol.numbering import translate

_LEEWAY = 0.25
"""A day's end may move by this share of a day, to end with a chapter or else with a paragraph."""
_TESTAMENTS = {"ot": "OT", "oldtestament": "OT", "nt": "NT", "newtestament": "NT", "bible": "", "all": ""}


def divide(what: str, count: int, readings: Readings) -> list[Day]:
    """Raises ValueError, with the cause and the fix."""
    edition = readings.edition
    # Numbers alone go on with the book before them, as in John 3:16, 18.
    parts = filter(None, map(str.strip, re.split(r"[;,](?!\s*\d[\d\s:.–—-]*(?:[;,]|$))", what)))
    verses = [verse for part in parts for verse in _verses(part, readings)]
    if len(verses) < count:
        raise ValueError(f"that is {counted(len(verses), 'verses')} of this edition, too few for {count:,} days")
    ends = _ends(edition, verses, count)
    divided = [_stored(verses[start:end], readings) for start, end in pairwise([0, *ends])]
    for day in divided:
        readings.refuse_too_much(day)
    return [Day(str(n), day) for n, day in enumerate(divided, 1)]


def _verses(part: str, readings: Readings) -> list[Place]:
    """Of a testament, a book, a run of books or a passage, in the edition's own order."""
    edition, order = readings.edition, readings.edition.reading_order
    ends = [None if re.search(r"[^\W\d]\D*\d", end) else end for end in re.split(r"\s*[-–—]\s*|\s+to\s+", part)]
    if (testament := _TESTAMENTS.get(aliases.key(part).removeprefix("the").removeprefix("whole"))) is not None:
        books = [book for book in order if testament in ("", book.testament.replace("DC", "OT"))]
    elif len(ends) <= 2 and all(ends):
        ids, named = [book.id for book in order], [readings.names.book(end or "") for end in ends]
        if not set(named) <= set(ids) or ids.index(named[0]) > ids.index(named[-1]):
            raise ValueError(f"{part[:60]!r} is not a book or a run of books of this edition. --source names another")
        books = order[ids.index(named[0]) : ids.index(named[-1]) + 1]
    elif verses := [verse for each in readings.of_cell(part) for verse in readings.in_edition.verses(each)]:
        return verses
    else:
        raise ValueError(f"this edition has no {part[:60]!r}. --source names another")
    return [Place(book.id, each.n, n) for book in books for each in edition.books[book] for n in each.verses]


def _ends(edition: Edition, verses: Sequence[Place], count: int) -> Iterator[int]:
    """How many verses have been read by the end of each day. Each day aims at an even share of what is left."""
    texts = (edition.by_ref[f"{book}.{chapter}"].verses[n] for book, chapter, n in verses)
    lengths = [0, *accumulate(map(len, texts))]
    chapters = [n for n, (one, other) in enumerate(pairwise(verses), 1) if one[:2] != other[:2]]
    openings = set(_paragraph_openings(edition))
    paragraphs = [n for n, verse in enumerate(verses) if verse in openings]
    start = 0
    for left in range(count, 1, -1):
        share = (lengths[-1] - lengths[start]) / left
        aim, too_many_chapters = lengths[start] + share, chapters[bisect_left(chapters, start + 1) + MAX_CHAPTERS - 1 :]
        last = min(len(verses) - left + 1, start + MAX_VERSES, *too_many_chapters[:1])
        for breaks in (chapters, paragraphs, range(len(verses))):
            at = bisect_left(breaks, aim, key=lengths.__getitem__)
            near = [min(max(n, start + 1), last) for n in breaks[max(at - 1, 0) : at + 1]]
            end = min(near, key=lambda n: abs(lengths[n] - aim), default=start + 1)
            if end in breaks and abs(lengths[end] - aim) <= _LEEWAY * share:
                break
        yield (start := end)
    yield len(verses)


def _paragraph_openings(edition: Edition) -> Iterator[Place]:
    marks = layer.chapters if (layer := edition.layers.get(MARKUP.name)) else {}
    for chapter in edition.chapters:
        marked = (
            mark for mark in marks.get(chapter.ref, ()) if mark.kind in ("paragraph", "stanza") and not mark.start
        )
        numbers = [*(mark.verse for mark in marked), *(n for n, _ in chapter.headings)]
        numbers += [n for n, text in chapter.verses.items() if text.startswith("¶")]
        yield from (Place(chapter.book.id, chapter.n, n) for n in numbers)


def _stored(verses: Sequence[Place], readings: Readings) -> list[str]:
    """A reading for each stretch of a book, in the plan's numbers."""
    stretches = [[verses[0]]]
    for before, verse in pairwise(verses):
        if before.book != verse.book or verse <= before:
            stretches.append([])
        stretches[-1].append(verse)
    return [",".join(_runs(stretch, readings)) for stretch in stretches]


def _runs(verses: Sequence[Place], readings: Readings) -> Iterator[str]:
    book = verses[0].book
    numbers: set[Place] = set()
    for n, in_chapter in groupby(verses, lambda verse: verse.chapter):
        chapter, read = readings.edition.by_ref[f"{book}.{n}"], {verse.verse for verse in in_chapter}
        # A number that this edition leaves out goes with the verse before it, as another may have it.
        for number in range(chapter.last + 1):
            holder = max((each for each in chapter.verses if each <= number), default=min(chapter.verses))
            if holder in read and (number or len(read) == len(chapter.verses)):
                numbers.add(Place(book, n, number))
    own = numbering_tables.scheme_of(book, readings.numbering[book])
    places = translate(numbers, own, numbering_tables.shifts()[readings.scheme])
    for _, run in groupby(enumerate(places), lambda each: (each[1][:2], each[1].verse - each[0])):
        first, *rest = (place for _, place in run)
        yield ".".join(map(str, first)) + (f"-{rest[-1].verse}" if rest else "")
