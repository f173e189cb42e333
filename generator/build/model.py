"""What every part of a build knows about the whole site. It holds no verse, so it is cheap to send to a worker."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from generator.model import language_names
from generator.model.canon import BY_ID
from generator.model.edition import Edition, Metadata
from generator.model.markup import MARKUP, marks_poetry
from generator.model.words import WORDS
from generator.protocol import addresses, numbering_tables
from generator.protocol.capabilities import Capabilities, of_host
from generator.protocol.edition_tables import BookNumbering
from generator.store.own_files import OwnFiles
from generator.store.registry import Entry, Settings

if TYPE_CHECKING:
    from generator.records.seal import Seal

FEW_SOURCES = 24
"""A site with more is a library."""


@dataclass(frozen=True)
class Records:
    """The outline of a signed source's chain, with hashes as text."""

    dna: str
    publisher: str
    root: str
    """The corpus entry."""
    head: str
    """The last action."""
    digest: str
    """Of the signatures, so that a rebuild notices other ones."""
    notes_dna: str
    seal: "Seal | None" = None


@dataclass(frozen=True)
class Successor:
    """All that a superseded source's pages know of the source that corrects it, so that they are seldom rebuilt."""

    id: str
    prefix: str
    chapters: Mapping[str, tuple[int, ...]]

    def page(self, path: str, book: str | None, chapter: int | None) -> str:
        """Its own copy of a page, or its home page if it lacks that book or chapter."""
        lacks = book and (book not in self.chapters or (chapter and chapter not in self.chapters[book]))
        return self.prefix + (addresses.HOME if lacks else path)


@dataclass(frozen=True)
class Source:
    """A source that has text."""

    id: str
    metadata: Metadata
    pinned: bool
    default: bool
    compact: bool
    root: str
    digest: str
    count: int
    chapters: Mapping[str, tuple[int, ...]]
    """The chapter numbers that each book has, by book id, in reading order."""
    sample: str
    """A verse that it has, for examples."""
    spelling: Path | None = None
    """Its file of old spellings, if it has one."""
    records: Records | None = None
    layers: Mapping[str, str] = field(default_factory=dict)
    """A digest of each layer's file by its name, so that a rebuild notices a change."""
    notes: str = ""
    """A digest of its accepted notes, if it has any."""
    warnings: tuple[str, ...] = ()
    superseded_by: tuple[Successor, ...] = ()
    numbering: Mapping[str, BookNumbering] = field(default_factory=dict)
    """By book id."""
    tagged_books: Mapping[str, bool] = field(default_factory=dict)
    """The books in which it has tagged words, each with whether those have Strong's numbers."""
    strongs_letters: tuple[str, ...] = ()
    """H and G, if its words have such numbers or, for G, Greek lemmas that may be matched to them."""
    words_attribution: str = ""
    words_example: str = ""
    """A chapter for which the site has words. It depends on the other sources."""
    marks_poetry: bool = False
    book_digests: Mapping[str, str] = field(default_factory=dict)
    """A digest of each book's words, by its id."""
    pages: Mapping[str, str] = field(default_factory=dict)
    """A digest of each of its own pages, such as its preface, by name."""
    media: tuple[str, ...] = ()
    """What a content security policy must allow for its recordings."""
    recordings: tuple[str, ...] = ()
    """The files of static/ that its audio layer names."""

    @property
    def outline(self) -> "Source":
        """Without what changes whenever a verse does."""
        return replace(self, root="", digest="", count=0, warnings=(), book_digests={})

    @property
    def sample_chapter(self) -> str:
        return self.sample.rpartition(".")[0]

    @property
    def sample_quartet(self) -> str:
        book, chapter, verse = self.sample.split(".")
        return addresses.quartet(BY_ID[book].ordinal, int(chapter), verse)

    @property
    def supersedes(self) -> str | None:
        """The id of the source that it corrects, once it is pinned."""
        old = self.metadata.supersedes
        return old.source if old and self.pinned and old.source != self.id else None

    @property
    def is_original(self) -> bool:
        """Whether it is a Hebrew or Greek text with tagged words."""
        return bool(self.tagged_books and self.metadata.original_language)

    @property
    def prefix(self) -> str:
        """Where its files are. The default source's are at the site's root."""
        return "" if self.default else addresses.prefix(self.id)

    @property
    def has_annotations(self) -> bool:
        return bool(self.notes) or MARKUP.name in self.layers

    @property
    def status(self) -> str:
        return "pinned" if self.pinned else "draft"

    @property
    def layout(self) -> str:
        return "compact" if self.compact else "full"

    def exports(self, suffix: str) -> list[str]:
        return addresses.exports(self.id, suffix, default=self.default)


@dataclass(frozen=True)
class SiteLayerOutline:
    """A layer that the site has once, without its rows."""

    digest: str
    """The SHA-256 of its export."""
    size: int
    attribution: str
    example: str
    """The first cell of its first row."""
    summary: object = None


@dataclass(frozen=True)
class Site:
    base: str
    settings: Settings
    sources: tuple[Source, ...]
    """The default first."""
    registered: tuple[Entry, ...]
    templates: Path | None
    """The owner's folder of overrides."""
    assets: Mapping[str, str]
    """Each asset's address, by its name."""
    layers: Mapping[str, SiteLayerOutline] = field(default_factory=dict)
    """By name."""
    own: OwnFiles = field(default_factory=OwnFiles)
    is_library: bool = False
    """No page or table that a request reads then lists every edition, and no edition's files depend on the list."""

    @cached_property
    def shared(self) -> tuple[Source, ...]:
        """The sources that the others use. In a library, those are the default, and the Hebrew and the Greek."""
        return tuple(each for each in self.sources if not self.is_library or each.default or each.is_original)

    @cached_property
    def by_id(self) -> dict[str, Source]:
        return {source.id: source for source in self.sources}

    @cached_property
    def by_language(self) -> dict[str, list[Source]]:
        groups: dict[str, list[Source]] = {}
        for source in self.sources:
            groups.setdefault(source.metadata.language_group, []).append(source)
        return groups

    @property
    def has_copies_for_each_source(self) -> bool:
        """Of the list of sources, and of its exports at the site's root. In a library, the resolver stands in."""
        return not (self.is_library and self.capabilities.resolver)

    def export_paths(self, source: Source, path: str) -> tuple[str, ...]:
        at_root = [path] if self.has_copies_for_each_source else []
        return tuple(dict.fromkeys([*at_root, source.prefix + path]))

    @property
    def default(self) -> Source:
        return self.sources[0]

    @property
    def signed(self) -> bool:
        return any(source.records for source in self.sources)

    @property
    def path(self) -> str:
        return addresses.base_path(self.base)

    @property
    def capabilities(self) -> Capabilities:
        return of_host(self.settings.host)

    @property
    def language(self) -> str:
        return self.settings.language or self.default.metadata.language

    def language_of(self, source: Source) -> language_names.Language:
        """With the name that the site gives it, if it gives one."""
        known = language_names.of(source.metadata.language)
        return known._replace(own=dict(self.settings.language_names).get(known.tag, known.own))

    def languages(self, source: Source) -> tuple[str, ...]:
        """For the words of a source's pages: its own language or, if that has no catalogue, the site's."""
        return source.metadata.language, self.language

    def asset(self, name: str) -> str:
        return self.path + self.assets[name]

    def has_page_copies(self, source: Source) -> bool:
        """Whether each page is also stored as x.html. A compact source is spared the files where it can be."""
        return not source.compact or self.settings.host in ("netlify", "github-pages")

    def url(self, source: Source, path: str) -> str:
        return f"{self.base}/{source.prefix}{path}"


def describe(source: str, edition: Edition, *, pinned: bool, default: bool, compact: bool) -> Source:
    chapters = {book.id: tuple(chapter.n for chapter in edition.books[book]) for book in edition.reading_order}
    famous = any(chapter.ref == "jn.3" and 16 in chapter.verses for chapter in edition.chapters)
    sample = "jn.3.16" if famous else next(edition.verses())[0]
    root, digest = edition.root, edition.pin.digest
    facts = Source(source, edition.metadata, pinned, default, compact, root, digest, edition.count, chapters, sample)
    facts = replace(facts, numbering=numbering_tables.of_edition(edition), marks_poetry=marks_poetry(edition))
    return _with_words(replace(facts, book_digests=_book_digests(edition)), edition)


def _book_digests(edition: Edition) -> dict[str, str]:
    return {
        book.id: sha256("".join(chapter.digest for chapter in chapters).encode()).hexdigest()
        for book, chapters in edition.books.items()
    }


def _with_words(source: Source, edition: Edition) -> Source:
    if not (layer := edition.layers.get(WORDS.name)):
        return source
    books: dict[str, bool] = {}
    for ref, listed in layer.chapters.items():
        book = ref.partition(".")[0]
        books[book] = books.get(book) or any(row.strongs for row in listed)
    attribution = layer.attribution or f"{source.metadata.name}. Licence: {source.metadata.license}"
    rows = [row for listed in layer.chapters.values() for row in listed]
    letters = {letter for letter in "HG" if any(letter in row.strongs for row in rows)}
    if source.metadata.original_language == "greek" and any(row.lemmas for row in rows):
        letters.add("G")
    return replace(source, tagged_books=books, strongs_letters=tuple(sorted(letters)), words_attribution=attribution)
