"""The client. It is that of templates/client/, run here on the site's files, so any host and either layout will do."""

import os
import threading
from collections.abc import Mapping
from dataclasses import replace
from types import TracebackType
from typing import Any, Self

from generator.client import results, study_results
from generator.client.errors import Error
from generator.client.transport import Transport
from generator.errors import SiteError
from generator.javascript import client_script
from generator.javascript.engine import Engine, EngineError

AtQuartet = results.Verse | results.Chapter | results.Span | results.Index
_AT_QUARTET: dict[str, type[AtQuartet]] = {
    "verse": results.Verse,
    "chapter": results.Chapter,
    "span": results.Span,
    "index": results.Index,
}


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
        self._transport, self._lock, self._is_closed = Transport(url_or_folder, source), threading.Lock(), False
        roots = dict(root) if isinstance(root, Mapping) else root
        _need_text(*filter(None, [publisher, *([*roots, *roots.values()] if isinstance(roots, dict) else [roots])]))
        remote = self._transport.remote
        given = {"root": roots, "publisher": publisher, "home": f"{remote.base}/" if remote else None}
        self._settings: dict[str, object] = {name: value for name, value in given.items() if value is not None}
        self._settings |= {"verify": bool(verify), "drafts": bool(drafts)}
        self._engine = Engine(client_script.script("embedded.js"))
        self._run("open")

    def verse(self, ref: str, *, source: str | None = None) -> results.Verse:
        """One verse, such as "John 3:16" or "jn.3.16"."""
        return _load(results.Verse, self._call("verse", source, ref))

    def passage(self, ref: str, *, source: str | None = None) -> results.Passages:
        """Any verses, chapters, lists and spans, such as "Psalm 23" or "Isaiah 52:13-53:12; John 3:16 (KJV)"."""
        return _load(results.Passages, self._call("passage", source, ref))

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
        narrowing = _options(book=book, testament=testament, limit=limit, offset=offset)
        return _load(results.Search, self._call("search", source, query, narrowing))

    def quote(self, text: str, ref: str | None = None, *, source: str | None = None) -> results.Quote:
        """Whether a quotation is `exact`, `altered`, `elsewhere` or `not_found`. `ref` is where it is said to be.

        The cited passage and the best match are both proved, and only trusted editions are compared. `verified` is
        true if those verses alone show the verdict. The site's table of spellings is believed only for old printing,
        and only where it joins words that could be spellings of one another.
        """
        return _load(results.Quote, self._call("quote", source, text, ref or ""))

    def parallel(self, ref: str, *, source: str | None = None) -> results.Parallel:
        """Where each edition has a verse, range or chapter. No root covers the numbering, so `verified` is false."""
        return _load(results.Parallel, self._call("parallel", source, ref))

    def annotations(self, ref: str, *, source: str | None = None) -> results.Annotations:
        """The notes on a verse, range or chapter. No root covers notes, so `verified` is false."""
        return _load(results.Annotations, self._call("annotations", source, ref))

    def crossrefs(self, ref: str, *, all: bool = False, source: str | None = None) -> study_results.Crossrefs:
        """The 15 cross references of a verse or range that have most votes, or `all`. A chapter gives only counts.

        Each preview is proved. Which passages are listed, and their votes, are the site's word, so `verified` is false.
        """
        return _load(study_results.Crossrefs, self._call("crossrefs", source, ref, _options(all=1 if all else None)))

    def links(self, quartet: str, *, limit: int | str | None = None, source: str | None = None) -> study_results.Links:
        """As `crossrefs`, for the verse at a quartet. `limit` is 15 by default, and at most 500."""
        return _load(study_results.Links, self._call("links", source, quartet, _options(limit=limit)))

    def words(self, ref: str, *, original: str | None = None, source: str | None = None) -> study_results.Words:
        """The Hebrew or Greek behind a verse, range or chapter. `original` is the id of the tagged source to read.

        The words and their tags are the site's word, so `verified` is false. Each verse's `text` is proved against the
        `root` of its own source, which is None if your root or publisher does not cover that source.
        """
        return _load(study_results.Words, self._call("words", source, ref, _options(original=original)))

    def lexicon(self, number: str, *, source: str | None = None) -> study_results.LexiconEntry:
        """The entry for a Strong's number, such as "H430" or "G26". No root covers it, so `verified` is false."""
        return _load(study_results.LexiconEntry, self._call("lexicon", source, number))

    def resolve(self, quartet: str, *, source: str | None = None) -> AtQuartet:
        """What is at a quartet: a verse (127.43.3.16), chapter (127.43.3.0), span (127.43.3.16-21) or index."""
        outcome = self._call("resolve", source, quartet)
        return _load(_AT_QUARTET[outcome["kind"]], outcome)

    def close(self) -> None:
        """Close the connections to the host. A `with` block does this at its end."""
        with self._lock:
            self._is_closed = True
            if self._transport.remote:
                self._transport.remote.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.close()

    def _call(self, name: str, source: str | None, argument: str, more: str | dict[str, str] = "") -> Any:
        """The outcome of a function of templates/client/calls.js."""
        source = source or self._transport.source
        _need_text(source or "", argument, *(more.values() if isinstance(more, dict) else [more]))
        with self._lock:
            if self._is_closed:
                raise Error("argument_invalid", "This client is closed. Make a new one.")
            return self._run("call", name, source, argument, more)

    def _run(self, function: str, *given: object) -> Any:
        transport = self._transport
        try:
            outcome = self._engine.call(
                function, [self._settings, *given], transport.services(), at_once=transport.remote is not None
            )
        except (EngineError, SiteError, OSError) as error:
            raise _damaged(error) from error
        if problem := outcome.get("problem"):
            raise Error(problem["title"], problem["detail"], problem.get("max"), problem.get("suggestion"))
        return outcome


def _load(kind: type[results.A], outcome: Mapping[str, Any]) -> results.A:
    try:
        result = results.load(
            kind, outcome["document"], outcome.get("root"), verified=outcome.get("versesVerified", False)
        )
    except TypeError as error:
        raise _damaged(error) from error
    return replace(result, verified=outcome["verified"])


def _options(**given: object) -> dict[str, str]:
    return {name: str(value) for name, value in given.items() if value is not None}


def _need_text(*arguments: object) -> None:
    for argument in arguments:
        if not isinstance(argument, str) or any("\ud800" <= character <= "\udfff" for character in argument):
            raise Error("argument_invalid", f"{argument!r:.80} is not a string of Unicode text.")


def _damaged(cause: Exception) -> Error:
    return Error("site_damaged", f"The site's files are damaged ({cause}). `harness verify` names them.")
