"""Where each Strong's number occurs in a source that has words."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import orjson

from generator.build.model import Source
from generator.features.words import lemma_numbers
from generator.features.words.tables import Concordance, ConcordanceIndex
from generator.model.edition import Chapter, Edition
from generator.model.layers import Layer
from generator.model.words import SEPARATOR, WORDS, TaggedVerse
from generator.output.files import Files
from generator.protocol import addresses


def with_numbers(edition: Edition, headwords: Mapping[str, str]) -> tuple[Edition, dict[str, str]]:
    """The edition with a number for each word whose lemma matches one of the lexicon's `headwords`, and those matches.

    Only verses with no number at all are filled in. In the others, a word that lacks one was left so on purpose.
    """
    layer: Layer[TaggedVerse] = edition.layers[WORDS.name]
    cells = [row.lemmas for rows in layer.chapters.values() for row in rows if not row.strongs]
    if not (lemmas := lemma_numbers.match(set(SEPARATOR.join(cells).split(SEPARATOR)) - {""}, headwords)):
        return edition, lemmas

    def numbered(row: TaggedVerse) -> TaggedVerse:
        ids = [] if row.strongs else [lemmas.get(lemma, "") for lemma in row.lemmas.split(SEPARATOR)]
        return row._replace(strongs=SEPARATOR.join(ids)) if any(ids) else row

    chapters = {ref: tuple(map(numbered, rows)) for ref, rows in layer.chapters.items()}
    return replace(edition, layers={**edition.layers, WORDS.name: replace(layer, chapters=chapters)}), lemmas


def files(source: Source, edition: Edition, lemmas: dict[str, str]) -> Files:
    """`edition` and `lemmas` are from `with_numbers`."""
    packs: dict[str, Concordance] = defaultdict(dict)
    for word_id, books in _places(edition).items():
        packs[addresses.lexicon_pack(word_id)][word_id] = books
    for name, pack in packs.items():
        yield (source.prefix + addresses.concordance(name),), orjson.dumps(dict(sorted(pack.items())))
    index: ConcordanceIndex = {"attribution": source.words_attribution, "packs": sorted(packs), "lemmas": lemmas}
    yield (source.prefix + addresses.concordance("index"),), orjson.dumps(index)


def _places(edition: Edition) -> Concordance:
    layer: Layer[TaggedVerse] = edition.layers[WORDS.name]
    found: Concordance = defaultdict(dict)
    for book, chapters in edition.books.items():
        places: dict[str, list[str]] = defaultdict(list)
        for chapter in chapters:
            for row in layer.chapters.get(chapter.ref, ()):
                _add_verse(places, chapter, row)
        for word_id, listed in places.items():
            found[word_id][book.id] = " ".join(listed)
    return found


def _add_verse(places: dict[str, list[str]], chapter: Chapter, row: TaggedVerse) -> None:
    text, verse, end = chapter.text_at(row.verse) or "", f"{chapter.n}.{row.verse}", 0
    for word, ids in zip(row.words.split(SEPARATOR), row.strongs.split(SEPARATOR), strict=False):
        start = text.find(word, end)
        # Untagged words may come between, and "he" must not be found within "the".
        if start - end > 1:
            start = _find_whole(word, text, start)
        place = verse
        if start >= 0:
            end = start + len(word)
            place = f"{verse}:{start}-{end}"
        if " " in ids:
            for word_id in dict.fromkeys(ids.split()):
                places[word_id].append(place)
        elif ids:
            places[ids].append(place)


def _find_whole(word: str, text: str, first: int) -> int:
    """`first` is where its letters first occur, which must do in a script without spaces."""
    start = first
    while start >= 0 and (text[start - 1].isalpha() or text[start + len(word) : start + len(word) + 1].isalpha()):
        start = text.find(word, start + 1)
    return max(start, first)
