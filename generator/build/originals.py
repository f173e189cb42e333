"""Which sources have the words behind each book."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from generator.build.model import Source
from generator.model.canon import BY_ID


def of_book(sources: Sequence[Source], book: str) -> list[Source]:
    """The best first: in the book's own language, not superseded, with Strong's numbers, and then as listed."""
    language = "hebrew" if BY_ID[book].testament == "OT" else "greek"

    def drawbacks(source: Source) -> tuple[bool, ...]:
        is_translation = source.metadata.original_language != language
        return is_translation, bool(source.superseded_by), not source.tagged_books[book]

    return sorted((each for each in sources if each.is_original and book in each.tagged_books), key=drawbacks)


def concordances(sources: Sequence[Source]) -> dict[str, list[str]]:
    """For H and for G, the sources with such numbers. The order is that of `of_book`, but a whole text leads a part."""

    def drawbacks(letter: str, source: Source) -> tuple[int, ...]:
        language, testament = ("hebrew", "OT") if letter == "H" else ("greek", "NT")
        numbered = [has for book, has in source.tagged_books.items() if BY_ID[book].testament == testament]
        is_translation = source.metadata.original_language != language
        return is_translation, bool(source.superseded_by), -len(numbered), not any(numbered)

    tagged = {letter: [source for source in sources if letter in source.strongs_letters] for letter in "HG"}
    return {
        letter: [source.id for source in sorted(offered, key=partial(drawbacks, letter))]
        for letter, offered in tagged.items()
        if offered
    }


def with_examples(sources: tuple[Source, ...]) -> tuple[Source, ...]:
    """Each source, with a passage for which /api/v1/words answers if it has one."""
    covered = {book for source in sources if source.is_original for book in source.tagged_books}
    return tuple(
        replace(source, words_example=_example(source, covered | {*source.tagged_books})) for source in sources
    )


def _example(source: Source, covered: set[str]) -> str:
    books = [book for book in source.chapters if book in covered]
    if source.sample.partition(".")[0] in books:
        return source.sample.rpartition(".")[0]
    return f"{books[0]}.{source.chapters[books[0]][0]}" if books else ""
