"""The schemas of the site's and each source's tables. `make generated` gives them to TypeScript's checker."""

from typing import Literal, NotRequired, TypedDict, get_args

from generator.protocol.edition_tables import Shift
from generator.protocol.references.substitution import Substitution

FORMAT = 2
"""It goes up when a resolver from an earlier release would misread the tables."""
REVISION = 1
"""Raise it when the site table gains what a resolver needs. A client brings its own grammar, and so reads any."""

Testament = Literal["OT", "NT", "DC"]
TESTAMENTS = list(get_args(Testament))


class CanonBook(TypedDict):
    name: str
    ordinal: int
    testament: Testament


class PassageGrammar(TypedDict):
    """The patterns of a list of passages. `translations` has the usual abbreviation for each name of one."""

    canonical: str
    quartetSpan: str
    opening: str
    amongNumbers: str
    afterBookNumber: str
    afterNumbers: str
    runsOn: str
    lacksSeparator: str
    start: str
    rewordings: list[Substitution]
    beforeItem: str
    item: str
    unclear: str
    beforeTranslation: str
    translations: dict[str, str]


class PlainFormGrammar(TypedDict):
    """The patterns that turn the reader's own form of a reference into the plain one."""

    hanChapter: str
    hanNumber: str
    hanDigits: str
    wording: list[Substitution]
    roman: str
    commaFirst: str
    chapterComma: str
    spacedChapterComma: str
    twoPsalms: str
    secondNumbers: str
    optionalVerses: list[Substitution]
    dottedVerses: str
    verseDot: str


class Grammar(TypedDict):
    """The patterns of a reference. Python's regex library and JavaScript must read each in the same way."""

    canonical: str
    quartet: str
    likeAQuartet: str
    ordinalFirst: str
    beforeName: str
    afterName: str
    verseAfterName: str
    alreadyPlain: str
    codes: list[Substitution]
    tidying: list[Substitution]
    plainForm: PlainFormGrammar
    rewordings: list[Substitution]
    separator: str
    span: str
    passages: PassageGrammar
    numbered: str


class Limits(TypedDict):
    characters: int
    reads: int
    chapterReads: int
    passageVerses: int
    passageChapters: int
    spanVerses: int
    previewVerses: int
    body: int
    mcpBody: int
    number: int
    tileHeight: int


class CanonTable(TypedDict):
    """What reading a reference needs, whatever the site."""

    books: dict[str, CanonBook]
    oneChapter: list[str]
    names: dict[str, str]
    ambiguous: dict[str, list[str]]
    numbered: dict[str, list[str]]
    outside: list[str]
    grammar: Grammar
    limits: Limits


class SourceFacts(TypedDict):
    prefix: str
    root: str
    pinned: bool
    compact: bool


class HeaderRule(TypedDict):
    """The headers of the files at a path, which starts at the site's root. A closing * matches any rest."""

    path: str
    type: str
    cache: str
    source: str


class SourceRule(TypedDict):
    """Like a HeaderRule, for each source alike. The path follows the source's prefix, and {id} is the source's id."""

    path: str
    type: str
    cache: str
    draftCache: str


class HeaderSets(TypedDict):
    every: dict[str, str]
    problem: dict[str, str]
    page: dict[str, str]
    preflight: dict[str, str]
    linker: dict[str, str]
    mcp: dict[str, str]


class Route(TypedDict):
    """A resolver takes the first route whose pattern matches the whole path, and calls its handler of that name."""

    name: str
    pattern: str
    methods: list[str]
    api: Literal["harness", "linker", "mcp"]


class PathPatterns(TypedDict):
    prefixed: str
    api: str
    public: str


class ProblemCase(TypedDict):
    code: str
    status: int
    detail: str


class LinkerError(TypedDict):
    status: int
    detail: str


class LinkerTable(TypedDict):
    """By DNA, `chains` has the id of each signed source, and `notes` that of each source with accepted notes."""

    dialect: str
    chains: dict[str, str]
    notes: dict[str, str]
    errors: dict[str, LinkerError]
    network: dict[str, object]


class LayerFacts(TypedDict):
    """`key` is what a layer's documents call their rows. The rows of the kinds in `notes` are annotations.

    `fields` has the meaning of each key, for a layer whose documents explain their keys.
    """

    key: str
    notes: list[str]
    fields: dict[str, str]


class SiteFacts(TypedDict):
    """The part of the site table that differs between sites. `rules` are for the files that no source rule covers."""

    base: str
    default: str
    sources: dict[str, SourceFacts]
    registered: list[str]
    rules: list[HeaderRule]
    linker: LinkerTable
    siteLayers: dict[str, str]
    """The attribution of each layer that the site has once, by its name."""
    concordances: dict[str, list[str]]
    """For H and for G, the sources whose words have such Strong's numbers, the best first."""


class AllSources(TypedDict):
    """tables/sources.json: the parts that a library's site table has only for the sources that all others use."""

    sources: dict[str, SourceFacts]
    rules: list[HeaderRule]
    linker: LinkerTable


class SiteTable(SiteFacts, CanonTable):
    """tables/site.json. A feature's tables.py may add keys to this and to Limits, by a class of the same name."""

    format: int
    revision: int
    path: str
    routes: list[Route]
    paths: PathPatterns
    layers: dict[str, LayerFacts]
    sourceRules: list[SourceRule]
    problemType: str
    problems: dict[str, ProblemCase]
    headers: HeaderSets
    library: NotRequired[int]
    """The number of editions, if they are too many to list here."""


class BookOutline(TypedDict):
    name: str
    lastChapter: int


class Bridged(TypedDict):
    first: int
    last: int


class ChapterOutline(TypedDict):
    """`last` is its highest verse number, and `index` is its first verse's place among the leaves."""

    last: int
    index: int
    missing: NotRequired[list[int]]
    bridges: NotRequired[list[Bridged]]


class SealedNames(TypedDict):
    """A source's own names for its books, with the seal that covers them and all else that is needed to check it."""

    bookNames: dict[str, str]
    publisher: str
    pin: str
    parts: dict[str, str]
    signature: str


class SourceNames(TypedDict):
    """How one source is cited. `verseComma` says that its language writes `Lk 2,7` for one verse."""

    names: dict[str, str]
    ambiguous: NotRequired[dict[str, list[str]]]
    verseComma: NotRequired[bool]
    seal: NotRequired[SealedNames]


class LibraryFacts(TypedDict):
    """What a library's site table leaves to each source's own."""

    facts: NotRequired[SourceFacts]
    strongsLetters: NotRequired[list[str]]
    """The letters for which it has a concordance of its own."""


class SourceTable(SourceNames, LibraryFacts):
    """tables/source.json. The chapters are in the order of the leaves, which need not be the reading order."""

    format: int
    count: int
    books: dict[str, BookOutline]
    readingOrder: list[str]
    layers: list[str]
    notes: list[str]
    """The chapters that have accepted notes."""
    numbering: NotRequired[dict[str, str]]
    shifts: NotRequired[dict[str, list[Shift]]]
    """Of the books that depart from the scheme that `numbering` names."""
    chapters: dict[str, ChapterOutline]


class Tile(TypedDict):
    """tables/tree/N.json: a subtree's levels from its leaves up, and the path from its top to the root."""

    height: int
    levels: list[list[str]]
    above: list[str]


class RecordsIndex(TypedDict):
    """tables/records/index.json. `actions` has each action's offset in chain.json.

    tables/notes/index.json has the same shape. Notes make no chain, so it has no publisher and its offsets are 0.
    """

    publisher: str | None
    status: object
    actions: dict[str, int]
    entries: list[str]
    bases: list[str]


class LinkRow(TypedDict):
    """An item of tables/records/links-N.json: a link as it is served, and what a request can filter it by."""

    zome: int
    type: int
    tag: str
    link: dict[str, object]
