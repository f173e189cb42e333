"""The client. The resolver runs here, on the site's files, so any host and either layout will do."""

import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from types import TracebackType
from typing import Any, Self

import orjson
import regex

from generator.audit.inspection import MALFORMED
from generator.audit.opening import is_url, open_folder, without_edition
from generator.audit.reader import Reader
from generator.client import previews, quotations, results, study_results
from generator.client.errors import Error, from_problem
from generator.client.http_cache import CachingRemote
from generator.client.trust import Trust
from generator.errors import SiteError
from generator.protocol import addresses, passage_lists, references
from generator.protocol.documents import Verse
from generator.protocol.problems import Problem
from generator.protocol.routes import ROUTES
from generator.protocol.spans import Span
from generator.resolver import passages, quote, renumbering, router, search
from generator.resolver.request import Call, Request
from generator.resolver.scripture import PublishedSource

_DAMAGE = (SiteError, OSError, ArithmeticError, StopIteration, regex.error, *MALFORMED)
"""What the resolver raises when a site's files are not what their names say."""


class Client:
    """Reads a site, and proves each verse before returning it. Every failure is a `harness.Error`.

    `url_or_folder` is the site's address, or the folder that it was built in.
    `root` is a Merkle root that you trust, or one for each source id. A source with any other root is refused.
    `publisher` is the agent hash of a key that you trust. A source that it did not sign is refused.
    With neither, verses are proved against the site's own root, which shows only that the site is consistent.
    `source` is the edition to read when a call names none. By default it is the one with the trusted root, or else
    the site's default.
    `verify=False` skips the proofs, and `drafts=False` refuses a source that is not pinned.

    An address that ends in /sources/ID is tried at once, and chooses that edition unless a whole site is there.
    Otherwise nothing is read until the first call. Threads may share a client, and their calls take turns.
    """

    def __init__(
        self,
        url_or_folder: str | os.PathLike[str],
        root: str | Mapping[str, str] | None = None,
        publisher: str | None = None,
        source: str | None = None,
        *,
        verify: bool = True,
        drafts: bool = True,
    ) -> None:
        self._reader, self._source = _open(url_or_folder, source)
        self._trust = Trust(self._reader, root, publisher, verify=verify, drafts=drafts)
        self._store, self._lock, self._is_closed = self._trust.store, threading.Lock(), False

    def verse(self, ref: str, *, source: str | None = None) -> results.Verse:
        """One verse, such as "John 3:16" or "jn.3.16"."""
        found = self.passage(ref, source=source)
        if found.ref != found.verses[0].ref:
            raise Error("argument_invalid", f"'{ref}' is not one verse. Ask for it as a passage.")
        return found.verses[0]

    def passage(self, ref: str, *, source: str | None = None) -> results.Passages:
        """Any verses, chapters, lists and spans, such as "Psalm 23" or "Isaiah 52:13-53:12; John 3:16 (KJV)"."""
        with self._reading(source, ref) as asked:
            citation = passages.read(asked, ref)
            citation.need_translation()
            document, root = self._proved_passages(citation.source, citation.spans)
            document = {**document, "merkleRoot": citation.source.facts["root"]}
            return self._of_verses(results.Passages, document, root, _verses_of(document))

    def search(
        self,
        query: str,
        *,
        book: str | None = None,
        testament: str | None = None,
        limit: int | str | None = None,
        offset: int | str | None = None,
        source: str | None = None,
    ) -> results.Search:
        """The verses that match words, a "phrase" or a reference. `limit` is 20 by default, and at most 100.

        Each verse is proved. Which verses have the words rests on the site's index, so only the search for a reference
        is `verified` as a whole.
        """
        narrowing = {"book": book, "testament": testament, "limit": limit, "offset": offset}
        parameters = {name: str(value) for name, value in narrowing.items() if value not in (None, "")}
        with self._reading(source, query, *parameters.values()) as asked:
            answer = search.search(asked, parameters | {"q": query})
            found, verses = PublishedSource(self._store, answer["source"]), answer["hits"] + answer["near"]
            result = self._of_verses(results.Search, answer, self._trust.prove(found, verses), verses)
            if answer["mode"] != "reference" or not answer["total"]:
                return replace(result, verified=False)
            self._proved_passages(found, passages.read(found, answer["ref"]).spans)
            return result

    def quote(self, text: str, ref: str | None = None, *, source: str | None = None) -> results.Quote:
        """Whether a quotation is `exact`, `altered`, `elsewhere` or `not_found`. `ref` is where it is said to be.

        The cited passage and the best match are both proved, and only trusted editions are compared. `verified` is
        true if those verses alone show the verdict. The site's table of spellings is believed only for old printing,
        and only where it joins words that could be spellings of one another.
        """
        with self._reading(source, text, ref or "") as asked:
            self._store.listed = lambda edition: self._trust.admits(PublishedSource(self._store, edition))
            answer = quote.check(asked, text, ref)
            cited = asked
            cited_verses: list[Verse] | None = None if ref and ref.strip() else []
            # A citation that the source lacks has no text to prove, and the verdict has allowed for that.
            with suppress(Problem):
                citation = passages.read(asked, ref or "")
                cited = citation.source
                cited_verses = _verses_of(self._proved_passages(cited, citation.spans)[0])
            matched = PublishedSource(self._store, answer["source"])
            root = self._trust.prove_passages(matched, quotations.passages_of(matched, answer["verses"]))
            if self._trust.verifies:
                answer = quotations.reviewed(text, answer, cited, matched)
            result = self._of_verses(results.Quote, answer, root, answer["verses"])
            is_proved = result.verified and quotations.rests_on_verses(text, answer, matched, cited_verses)
            return replace(result, verified=is_proved)

    def parallel(self, ref: str, *, source: str | None = None) -> results.Parallel:
        """Where each edition has a verse, range or chapter. No root covers the numbering, so `verified` is false."""
        return results.load(results.Parallel, self._about("parallel", ref, source), None)

    def annotations(self, ref: str, *, source: str | None = None) -> results.Annotations:
        """The notes on a verse, range or chapter. No root covers notes, so `verified` is false."""
        return results.load(results.Annotations, self._about("annotations", ref, source), None)

    def crossrefs(self, ref: str, *, all: bool = False, source: str | None = None) -> study_results.Crossrefs:
        """The 15 cross references of a verse or range that have most votes, or `all`. A chapter gives only counts.

        Each preview is proved. Which passages are listed, and their votes, are the site's word, so `verified` is false.
        """
        with self._reading(source, ref) as asked:
            document, root = self._described(asked, "crossrefs", {"given": ref}, {"all": "1"} if all else {})
            previews.prove(self._trust, asked, document.get("references", []))
            return results.load(study_results.Crossrefs, document, root if "references" in document else None)

    def links(self, quartet: str, *, limit: int | str | None = None, source: str | None = None) -> study_results.Links:
        """As `crossrefs`, for the verse at a quartet. `limit` is 15 by default, and at most 500."""
        query = {} if limit in (None, "") else {"limit": str(limit)}
        with self._reading(source, quartet, *query.values()) as asked:
            document, root = self._described(asked, "verseLinks", {"given": quartet}, query)
            previews.prove(self._trust, asked, document["links"])
            return results.load(study_results.Links, document, root)

    def words(self, ref: str, *, original: str | None = None, source: str | None = None) -> study_results.Words:
        """The Hebrew or Greek behind a verse, range or chapter. `original` is the id of the tagged source to read.

        The words and their tags are the site's word, so `verified` is false. Each verse's `text` is proved against the
        `root` of its own source, which is None if your root or publisher does not cover that source.
        """
        with self._reading(source, ref, original or "") as asked:
            document, _ = self._described(asked, "words", {"given": ref} | ({"from": original} if original else {}))
            tagged = PublishedSource(self._store, document["source"])
            is_checked = document["verses"] and (self._trust.names(tagged.id) or self._trust.admits(tagged))
            root = self._trust.prove(tagged, document["verses"]) if is_checked else None
            return results.load(study_results.Words, document, root)

    def lexicon(self, number: str, *, source: str | None = None) -> study_results.LexiconEntry:
        """The entry for a Strong's number, such as "H430" or "G26". No root covers it, so `verified` is false."""
        with self._reading(source, number) as asked:
            return results.load(study_results.LexiconEntry, self._answer(asked, "lexicon", {"given": number}), None)

    def resolve(
        self, quartet: str, *, source: str | None = None
    ) -> results.Verse | results.Chapter | results.Span | results.Index:
        """What is at a quartet: a verse (127.43.3.16), chapter (127.43.3.0), span (127.43.3.16-21) or index."""
        with self._reading(source, quartet) as asked:
            if span := passage_lists.parse_quartet_span(quartet, asked.site):
                found = passages.quartet_span(asked, span)
                root = self._trust.prove_spans(asked, {span: found["verses"]})
                return self._of_verses(results.Span, found, root, found["verses"])
            reference = references.parse_quartet(quartet, asked.site)
            renumbering.check(asked, reference)
            if reference.chapter is None:
                self._trust.admit(asked)
                return results.load(results.Index, orjson.loads(asked.addressed(reference)), None)
            chapter = asked.chapter(f"{reference.book}.{reference.chapter}")
            verses = [verse for verse in chapter["verses"] if reference.first in (None, verse["verse"])]
            if reference.first is not None:
                return self._of_verses(results.Verse, verses[0], self._trust.prove_passages(asked, [verses]), verses)
            whole = Span(chapter["book"]["id"], reference.chapter, reference.chapter)
            result = self._of_verses(results.Chapter, chapter, self._trust.prove_spans(asked, {whole: verses}), verses)
            return replace(result, verified=result.verified and self._trust.vouches_for(asked, chapter))

    def close(self) -> None:
        """Close the connections to the host. A `with` block does this at its end."""
        with self._lock:
            self._is_closed = True
            if isinstance(self._reader, CachingRemote):
                self._reader.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.close()

    def _of_verses(
        self, kind: type[results.R], document: Mapping[str, Any], root: str | None, verses: Sequence[Verse]
    ) -> results.R:
        """A result that is verified if its verses are: their text by `root`, and their books' names too."""
        source = PublishedSource(self._store, document["source"])
        verified = root is not None and self._store.has_proved_names(source, verses)
        return results.load(kind, dict(document), root, verified=verified)

    def _about(self, route: str, ref: str, source: str | None) -> Any:
        with self._reading(source, ref) as asked:
            return self._described(asked, route, {"given": ref})[0]

    def _described(
        self, asked: PublishedSource, route: str, parts: dict[str, str], query: dict[str, str] | None = None
    ) -> tuple[Any, str | None]:
        """The answer of a route that describes a passage, and the root that the passage was proved against."""
        document = self._answer(asked, route, parts, query)
        return document, self._proved_passages(asked, passages.read(asked, document["ref"]).spans)[1]

    def _answer(
        self, asked: PublishedSource, route: str, parts: dict[str, str], query: dict[str, str] | None = None
    ) -> Any:
        self._trust.admit(asked)
        matched = next(each for each in ROUTES if each["name"] == route)
        call = Call(self._store, asked.site, Request("GET", ""), matched, asked.id, "", parts, query or {})
        return orjson.loads(router.HANDLERS[route](call).body)

    def _proved_passages(self, source: PublishedSource, spans: list[Span]) -> tuple[Any, str | None]:
        self._trust.admit(source)
        document = passages.document(source, spans)
        verses = {span: each["verses"] for span, each in zip(spans, document["passages"], strict=True)}
        return document, self._trust.prove_spans(source, verses)

    @contextmanager
    def _reading(self, source: str | None, *arguments: str) -> Iterator[PublishedSource]:
        """One call: it sees the site as it is now, and whatever goes wrong in it is an Error."""
        for argument in (source or self._source or "", *arguments):
            if not isinstance(argument, str) or any("\ud800" <= character <= "\udfff" for character in argument):
                raise Error("argument_invalid", f"{argument!r:.80} is not a string of Unicode text.")
        with self._lock:
            if self._is_closed:
                raise Error("argument_invalid", "This client is closed. Make a new one.")
            try:
                self._store.begin_call()
                yield self._published(source or self._source)
            except Problem as problem:
                raise from_problem(problem) from None
            except Error:
                self._store.forget()
                raise
            except _DAMAGE as error:
                self._store.forget()
                detail = f"The site's files are damaged ({error}). `harness verify` names them."
                raise Error("site_damaged", detail) from error

    def _published(self, source: str | None) -> PublishedSource:
        site = self._store.site()
        if source and source not in site["sources"]:
            title = "source_not_ingested" if source in site["registered"] else "not_found"
            raise Error(title, f"This site has no text for {source}. It has: {', '.join(site['sources'])}.")
        return PublishedSource(self._store, source or self._trust.default_source(site))


def _verses_of(document: Mapping[str, Any]) -> list[Verse]:
    return [verse for passage in document["passages"] for verse in passage["verses"]]


def _open(site: object, source: str | None) -> tuple[Reader, str | None]:
    if not isinstance(site, str | os.PathLike):
        raise Error("argument_invalid", f"{site!r:.80} is neither a site's address nor a folder.")
    name = os.fspath(site)
    outer, edition = without_edition(name, source)
    # A whole site may also be published under a path that ends in /sources/NAME.
    if outer != name and not _is_a_site(name):
        return _reader(outer), edition
    return _reader(name), source


def _is_a_site(name: str) -> bool:
    if not is_url(name):
        return os.path.exists(os.path.join(name, addresses.SITE_TABLE))
    # A host that fails is reported by the first call.
    with suppress(Error, SiteError), closing(CachingRemote(name)) as remote:
        return remote.read(addresses.SITE_TABLE) is not None
    return False


def _reader(name: str) -> Reader:
    try:
        return CachingRemote(name) if is_url(name) else open_folder(name)
    except SiteError as error:
        raise Error("argument_invalid", str(error)) from None
