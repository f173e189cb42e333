"""The types of /api/v1/words's answer. Show `attribution` wherever you show its words."""

from dataclasses import field

from generator.client.answers import Book
from generator.client.records import Count, Hash, Number, Record, Ref, Result, document


@document()
class WordForm(Record):
    """A word `w`, with its Strong's number `s` and any others in `also`, its lemma `l` and its morphology `m`."""

    w: str
    s: str | None = None
    also: tuple[str, ...] = ()
    l: str | None = None  # noqa: E741
    m: str | None = None
    pos: str | None = None


@document()
class Word(WordForm):
    """The word at position `p` of its verse, from 1. `cuts` says where its later morphemes start.

    `q` has the words that are read in its place, and is None if it is read as it is written. A reading of several
    written words is at the first. One that is not written is in the `q` of its neighbour, beside that word.
    """

    p: Count
    cuts: tuple[Count, ...] = ()
    q: tuple[WordForm, ...] | None = None


@document()
class WordsVerse(Result):
    """A verse of the tagged source, under that source's own number. A proof covers its `text`, and not its `words`."""

    ref: Ref
    display: str
    book: Book
    chapter: Number
    verse: Number
    source: str
    language: str
    text: str
    sha256: Hash
    words: tuple[Word, ...]


@document()
class WordsTitle(Record):
    """A chapter's title that has tagged words. No proof covers it."""

    ref: Ref
    text: str
    words: tuple[Word, ...]


@document()
class Words(Result):
    """The verses of `source` that stand behind `ref` of `edition`. `root` is that of `source`.

    `missing` has the asked verses that `source` lacks, and `approximate` says that the two may not line up.

    `fields` gives the meaning of each key that these words have.
    """

    ref: Ref
    edition: str
    source: str
    count: Count
    attribution: str
    fields: dict[str, str] = field(hash=False)
    verses: tuple[WordsVerse, ...]
    title: WordsTitle | None = None
    missing: tuple[Number, ...] = ()
    approximate: bool = False
