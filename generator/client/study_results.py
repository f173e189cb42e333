"""What the client's calls for the study layers return. Show `attribution` wherever you show their data."""

from dataclasses import dataclass, field

from generator.client.results import Book, Record, Result


@dataclass(frozen=True, kw_only=True)
class Crossref(Record):
    """A related passage. `text` is its first three verses at most, and `address` and `sha256` are its first verse's."""

    ref: str
    votes: int
    display: str
    text: str
    address: str
    sha256: str


@dataclass(frozen=True, kw_only=True)
class Crossrefs(Result):
    """A verse or range has `count` of its `total` references. A chapter has `verses`, a total for each number."""

    ref: str
    display: str
    source: str
    attribution: str
    kind: str
    total: int | None = None
    count: int | None = None
    references: tuple[Crossref, ...] = ()
    verses: dict[str, int] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, kw_only=True)
class Links(Result):
    """The cross references of the verse at a quartet."""

    address: str
    scope: str
    ref: str
    display: str
    source: str
    sha256: str
    attribution: str
    total: int
    count: int
    links: tuple[Crossref, ...]


@dataclass(frozen=True, kw_only=True)
class WordForm(Record):
    """A word `w`, with its Strong's number `s` and any others in `also`, its lemma `l` and its morphology `m`."""

    w: str
    s: str | None = None
    also: tuple[str, ...] = ()
    l: str | None = None  # noqa: E741
    m: str | None = None
    pos: str | None = None


@dataclass(frozen=True, kw_only=True)
class Word(WordForm):
    """The word at position `p` of its verse, from 1. `cuts` says where its later morphemes start.

    `q` has the words that are read in its place, and is None if it is read as it is written.
    """

    p: int
    cuts: tuple[int, ...] = ()
    q: tuple[WordForm, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class WordsVerse(Result):
    """A verse of the tagged source, under that source's own number. A proof covers its `text`, and not its `words`."""

    ref: str
    display: str
    book: Book
    chapter: int
    verse: int
    source: str
    language: str
    text: str
    sha256: str
    words: tuple[Word, ...]


@dataclass(frozen=True, kw_only=True)
class WordsTitle(Record):
    """A chapter's title that has tagged words. No proof covers it."""

    ref: str
    text: str
    words: tuple[Word, ...]


@dataclass(frozen=True, kw_only=True)
class Words(Result):
    """The verses of `source` that stand behind `ref` of `edition`. `root` is that of `source`."""

    ref: str
    edition: str
    source: str
    count: int
    attribution: str
    fields: dict[str, str] = field(hash=False)
    verses: tuple[WordsVerse, ...]
    title: WordsTitle | None = None
    missing: tuple[int, ...] = ()
    approximate: bool = False


@dataclass(frozen=True, kw_only=True)
class BookUses(Record):
    """How often one book uses a word, and in how many verses."""

    id: str
    name: str
    count: int
    verseCount: int


@dataclass(frozen=True, kw_only=True)
class LexiconEntry(Result):
    """A Strong's entry. `count` is of its uses in the source `original`, and `refs` are in the numbers of `source`."""

    id: str
    lemma: str
    transliteration: str
    pronunciation: str
    gloss: str
    definition: str
    derivation: str
    usage: str
    source: str
    original: str | None
    count: int
    verseCount: int
    omitted: int
    books: tuple[BookUses, ...]
    refs: tuple[str, ...]
    attribution: str
