"""/api/v1/words: the tagged words behind a passage of any edition. The list of a book's editions says who has some."""

from typing import NamedTuple

import orjson

from generator.protocol import addresses, counterparts, tagged_words
from generator.protocol.edition_tables import BookNumbering, NumberingTable, Scheme
from generator.protocol.numbering import translate
from generator.protocol.problems import Problem
from generator.protocol.word_documents import WordPack, WordsTitle, WordsVerse
from generator.resolver import answers, by_reference
from generator.resolver.answers import Answer
from generator.resolver.request import Call
from generator.scripture.layers import TITLE
from generator.scripture.schemes import Place
from generator.scripture.words import WORDS, TaggedVerse


class _TaggedBook(NamedTuple):
    """A book of a source that has words in it. `original` is as in ListedWords, or 0 for a translation."""

    source: str
    language: str
    book: str
    numbering: BookNumbering
    attribution: str
    original: int


def respond(call: Call) -> Answer:
    source, reference, book, chapter = by_reference.in_a_chapter(call)
    if "numbering" not in source.outline:
        raise _lacking(call, book)
    table = call.store.numbering_table()
    own = next((each.get("numbering") for each in call.store.editions(book) if each["id"] == source.id), None)
    if not own:
        raise OSError(f"the list of editions lacks {source.id}")
    asked, scheme = counterparts.asked_places(book, chapter, reference, own), table["schemes"][own["scheme"]]
    tagged = _choose(call, book, _books_of_original(book, asked, scheme, table))

    def across(places: list[Place]) -> list[Place]:
        translated = translate(places, scheme, table["schemes"][tagged.numbering["scheme"]])
        return [place for place in translated if place.book == tagged.book]

    places = across(asked)
    found = {place.verse for place in asked if counterparts.held(across([place]), tagged.numbering)}
    last = reference.last or reference.first or counterparts.last_verse(own, chapter)
    title, verses = _read(call, tagged, places)
    back = translate(places, table["schemes"][tagged.numbering["scheme"]], scheme)
    is_shared = any(place.verse and place.book == book and place not in asked for place in back)
    may_be_swapped = tagged.source != source.id and counterparts.may_be_swapped(asked, table)
    has_other_words = bool(verses) and (is_shared or may_be_swapped)
    document = tagged_words.document(
        ref=str(reference),
        edition=source.id,
        source=tagged.source,
        missing=[n for n in range(reference.first or 1, last + 1) if n not in found],
        approximate=has_other_words or counterparts.is_approximate(chapter, own, places, tagged.numbering),
        attribution=tagged.attribution,
        fields=call.site["layers"][WORDS.name]["fields"],
        title=title,
        verses=verses,
    )
    return answers.document(call, orjson.dumps(document))


def _books_of_original(book: str, asked: list[Place], scheme: Scheme, table: NumberingTable) -> list[str]:
    """The book, and before it any other in which the original has the whole passage, as Nehemiah has Ezra 11."""
    books = [place.book for place in translate(asked, scheme, table["schemes"]["org"])]
    return [books[0], book] if books and book not in books and books[0] in table["books"] else [book]


def _choose(call: Call, book: str, books: list[str]) -> _TaggedBook:
    """The source that the request names; else the asked one if it is an original, the best original, or the asked."""
    offered = [
        _TaggedBook(each["id"], each["language"], name, each["numbering"], words["attribution"], words["original"])
        for name in books
        for each in call.store.editions(name)
        if (words := each.get("words")) and (name == book or each["id"] != call.source)
    ]
    if named := call.parts.get("from"):
        choices = [each for each in offered if each.source == named]
    else:
        own = [each for each in offered if each.source == call.source]
        originals = [each for each in offered if each.original]
        originals.sort(key=lambda each: (each not in own, each.book == book, each.original))
        choices = originals + own
    if not choices:
        raise _lacking(call, book)
    return choices[0]


def _lacking(call: Call, book: str) -> Problem:
    facts, named = call.site["books"][book], call.parts.get("from")
    if not named:
        return Problem(f"lacks_original_{facts['testament']}", name=facts["name"])
    if named in call.site["registered"]:
        return Problem("registered", source=named)
    return (
        Problem("lacks_words", source=named, name=facts["name"])
        if named in call.site["sources"]
        else Problem("no_source")
    )


def _read(call: Call, tagged: _TaggedBook, places: list[Place]) -> tuple[WordsTitle | None, list[WordsVerse]]:
    """The verses at these places, and a title among them if it has words."""
    prefix, numbering = call.site["sources"][tagged.source]["prefix"], tagged.numbering
    wanted = counterparts.held(places, numbering)
    wanted += [place for place in places if place.verse == TITLE and counterparts.last_verse(numbering, place.chapter)]
    title: WordsTitle | None = None
    verses: list[WordsVerse] = []
    for n in sorted({place.chapter for place in wanted}):
        ref, numbers = f"{tagged.book}.{n}", {place.verse for place in wanted if place.chapter == n}
        chapter = call.store.json(prefix + addresses.chapter(ref))
        pack: WordPack = call.store.json(prefix + addresses.word_pack(tagged.book, n))
        rows = {row["verse"]: TaggedVerse(**row) for row in pack[ref] if row["verse"] in numbers}
        if TITLE in rows and not title:
            title = {"ref": ref, "text": chapter["title"], "words": tagged_words.expand(rows[TITLE])}
        verses += [
            tagged_words.verse_with_words(verse, tagged.language, rows.get(verse["verse"]))
            for verse in chapter["verses"]
            if verse["verse"] in numbers
        ]
    return title, verses
