"""The types of the documents that no call of the client returns as a record: proofs, indexes and the like."""

from typing import Literal

from generator.client.answers import Verse
from generator.client.records import Count, Hash, Number, Quartet, Record, Ref, Url, document
from generator.protocol.tables import Testament


@document("Passage")
class VerseRange(Record):
    """A range of verses, or a whole chapter's. `missing` has the numbers that the source skips."""

    ref: Ref
    display: str
    quartet: Quartet
    source: str
    count: Count
    verses: tuple[Verse, ...]
    missing: tuple[Number, ...] = ()


@document()
class Proof(Record):
    """`index` is the verse's place among `count` leaves, from 0. `path` has the sibling at each level, lowest first."""

    ref: Ref
    source: str
    sha256: Hash
    index: Count
    count: Count
    path: tuple[Hash, ...]
    merkleRoot: Hash


@document()
class BookSummary(Record):
    """`n` is the book's ordinal, and `sha256` is the root of its own leaves."""

    id: str
    n: Number
    name: str
    testament: Testament
    verses: Count
    sha256: Hash
    quartet: Quartet


@document()
class ListedChapter(Record):
    n: Number
    ref: Ref
    verses: Count
    quartet: Quartet


@document("Book")
class BookIndex(BookSummary):
    ordinal: Number
    source: str
    verseCounts: tuple[Count, ...]
    aliases: tuple[str, ...]
    chapters: tuple[ListedChapter, ...]


@document()
class ListedBook(BookSummary):
    chapters: Number


@document()
class Books(Record):
    source: str
    count: Count
    books: tuple[ListedBook, ...]


@document("Index")
class SourceIndex(Record):
    service: str
    address: Quartet
    port: Count
    scheme: str
    source: str
    merkleRoot: Hash
    verses: Count


@document()
class Corpus(Record):
    source: str
    books: Count
    chapters: Count
    verses: Count
    merkleRoot: Hash
    leaf: str
    status: Literal["pinned", "draft"]
    layout: Literal["full", "compact"]


@document()
class ListedSource(Record):
    """`supersedes` is the id of the source that this one corrects, and `supersededBy` has those that correct it."""

    id: str
    name: str
    language: str
    license: str
    status: Literal["pinned", "draft", "registered"]
    merkleRoot: Hash | None = None
    supersedes: str | None = None
    supersededBy: tuple[str, ...] = ()


@document()
class Sources(Record):
    default: str
    corpus: Corpus
    sources: tuple[ListedSource, ...]


@document()
class Export(Record):
    url: Url
    bytes: Count
    sha256: Hash


@document()
class Fabric(Record):
    scheme: str
    port: Count
    resolve: Url


@document()
class NotesDna(Record):
    dna: str


@document()
class SignedRecords(Record):
    """`root` here is the hash of the chain's corpus entry, and not the Merkle root."""

    dna: str
    publisher: str
    root: str


@document()
class Discovery(Record):
    """Where a program starts. A signed source also has `records`."""

    name: str
    version: str
    corpus: Corpus
    exports: dict[str, Export]
    openapi: Url
    llms: Url
    llmsFull: Url
    docs: Url
    tools: Url
    fabric: Fabric
    auth: str
    records: SignedRecords | None = None
    notes: NotesDna | None = None
    mcp: Url | None = None


@document()
class ListedTool(Record):
    name: str
    description: str
    inputSchema: dict[str, object]
    outputSchema: dict[str, object]
    path: str


@document()
class ListedPrompt(Record):
    name: str
    description: str
    text: str


@document()
class Tools(Record):
    instructions: str
    tools: tuple[ListedTool, ...]
    prompts: tuple[ListedPrompt, ...]


@document()
class Health(Record):
    status: Literal["ok"]
    version: str


@document()
class Problem(Record):
    """`title` is the error's code. `max` is the last chapter or verse, and `suggestion` a passage that may be meant."""

    type: Url
    title: str
    status: Count
    detail: str
    max: Count | None = None
    suggestion: str | None = None
