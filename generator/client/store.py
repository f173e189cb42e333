"""A site's files for the resolver that runs in the client, with all that we can know ourselves put in by us.

The grammar, the limits, the English names and all of a verse but its text are ours. The text is proved afterwards.
"""

from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import Any, TypeVar, cast

from generator.audit.mounts import SOURCE_ID, mounts
from generator.audit.reader import Reader
from generator.client import book_names
from generator.client.errors import Error
from generator.client.http_cache import CachingRemote
from generator.errors import InputError, SiteError
from generator.protocol import addresses, documents, source_names
from generator.protocol.site_table import site_table
from generator.protocol.tables import SiteFacts, SiteTable, SourceTable
from generator.resolver.scripture import PublishedSource
from generator.resolver.store import Store
from generator.scripture import merkle
from generator.scripture.canon import MAX_NUMBER

T = TypeVar("T")


class ClientStore(Store):
    """Within one call, a file is read once. Between calls, a table is parsed again only if its bytes changed."""

    def __init__(self, reader: Reader, publisher: str | None, *, is_anchored: bool) -> None:
        super().__init__(self._read_once)
        self.reader, self._publisher, self._is_anchored = reader, publisher, is_anchored
        self._unproved_names: dict[str, set[str]] = {}
        """The books that have one, by their source's prefix."""
        self._files: dict[str, bytes | None] = {}
        self._outlines: dict[str, tuple[bytes, Any]] = {}
        """The site's table and each source's, with the bytes that each was parsed from."""
        self.listed: Callable[[str], bool] | None = None
        """A call may set this, to keep only some sources in the lists of editions."""

    def begin_call(self) -> None:
        """Read the site's table afresh, which shows whether the site was deployed again."""
        self._files, self._tables, self._cached_bytes, self.listed = {}, {}, 0, None
        if self.read(addresses.SITE_TABLE) is None:
            # A site that has only lost its table is damaged, which `site` reports below.
            try:
                mounts(self.reader)
            except SiteError as error:
                raise Error("site_unreachable", str(error)) from None
        default = self.site()["default"]
        if isinstance(self.reader, CachingRemote):
            self.reader.default = default

    def has_read(self, path: str) -> bool:
        """Whether this call has the file already, so that using it costs no request."""
        return path in self._files

    def has_proved_names(self, source: PublishedSource, verses: Iterable[documents.Verse]) -> bool:
        return self._unproved_names[source.prefix].isdisjoint(verse["book"]["id"] for verse in verses)

    def forget(self) -> None:
        """Ask the host again for what it called immutable, which may be damaged or from an earlier deployment."""
        if isinstance(self.reader, CachingRemote):
            self.reader.forget_immutable()

    def table(self, path: str, to_current: Callable[[Any], T] = lambda table: table) -> T:
        if self.listed and path.startswith(addresses.EDITIONS_TABLES):
            editions: Any = super().table(path)
            return cast(T, [edition for edition in editions if self.listed(edition["id"])])
        if path != addresses.SITE_TABLE and not path.endswith(addresses.SOURCE_TABLE):
            return super().table(path, to_current)
        content, (earlier, table) = self.need(path), self._outlines.get(path, (None, None))
        if content != earlier:
            if earlier:
                self.forget()
            parsed: Any = super().table(path, to_current)
            if path == addresses.SITE_TABLE:
                table = _checked_site(parsed, self.reader)
            else:
                table = self._checked_outline(parsed, path.removesuffix(addresses.SOURCE_TABLE))
            self._outlines[path] = content, table
        return cast(T, table)

    def json(self, path: str) -> Any:
        document = super().json(path)
        prefix, is_chapter, ref = path.partition(addresses.CHAPTERS)
        if not is_chapter:
            return document
        return _remade_chapter(PublishedSource(self, self._source_at(prefix)), ref, document)

    def _source_at(self, prefix: str) -> str:
        return next(source for source, facts in self.site()["sources"].items() if facts["prefix"] == prefix)

    def _checked_outline(self, outline: SourceTable, prefix: str) -> SourceTable:
        if any(not 0 < chapter["last"] <= MAX_NUMBER for chapter in outline["chapters"].values()):
            raise OSError("a chapter has an impossible number of verses")
        books, self._unproved_names[prefix] = book_names.checked(
            outline, self._source_at(prefix), self._publisher, is_anchored=self._is_anchored
        )
        return source_names.distrusted({**outline, "books": books})

    def _read_once(self, path: str) -> bytes | None:
        if path not in self._files:
            self._files[path] = self.reader.read(path)
        return self._files[path]


def verse_refs(source: PublishedSource, chapter: str) -> list[str]:
    """The verses that the source's table says a chapter has."""
    outline = source.outline["chapters"][chapter]
    return [f"{chapter}.{n}" for n in range(1, outline["last"] + 1) if n not in outline.get("missing", ())]


def _checked_site(site: SiteTable, reader: Reader) -> SiteTable:
    """Each `url` leads to the site that was asked, which a mirror cannot change. Only a folder names its own."""
    prefixes = {source: "" if source == site["default"] else addresses.prefix(source) for source in site["sources"]}
    for source, facts in site["sources"].items():
        if not SOURCE_ID.fullmatch(source) or facts["prefix"] != prefixes[source]:
            raise OSError(f"{addresses.SITE_TABLE} misplaces a source")
    try:
        base = reader.base if isinstance(reader, CachingRemote) else addresses.base_url(site["base"])
    except InputError:
        raise OSError(f"{addresses.SITE_TABLE} has no proper base URL") from None
    own = {key: value for key, value in site.items() if key in SiteFacts.__annotations__}
    return {**site_table(cast(SiteFacts, own | {"base": base})), "format": site["format"]}


def _remade_chapter(source: PublishedSource, ref: str, served: Any) -> Any:
    wanted, texts = verse_refs(source, ref), [verse["text"] for verse in served["verses"]]
    for expected, found in zip_longest(wanted, (verse["ref"] for verse in served["verses"])):
        if expected != found:
            raise Error(
                "proof_failed", f"The site left out, repeated or swapped a verse when asked for {expected or ref}."
            )
    if not all(isinstance(text, str) for text in texts):
        raise OSError(f"a verse of {ref} has no text")
    place = source.place(ref)
    rows = [(int(each.split(".")[2]), text, merkle.leaf(each, text)) for each, text in zip(wanted, texts, strict=True)]
    return served | {
        "ref": ref,
        "display": f"{place.book['name']} {place.n}",
        "book": {**place.book, "chapters": source.outline["books"][place.book["id"]]["lastChapter"]},
        "chapter": place.n,
        "source": source.id,
        "quartet": addresses.quartet(place.book["ordinal"], place.n),
        "verses": documents.verses(place, rows),
    }
