"""The client. It is that of templates/client/, run here on the site's files, so any host and either layout will do."""

import os
import threading
from collections.abc import Mapping
from dataclasses import replace
from types import TracebackType
from typing import Any, Self, TypeVar

from generator.client import records
from generator.client.answers import Chapter, Index, Passages, Span, Verse
from generator.client.errors import Error
from generator.client.transport import Transport
from generator.errors import SiteError
from generator.javascript import client_script
from generator.javascript.engine import Engine, EngineError

_R = TypeVar("_R", bound=records.Result)
AtQuartet = Verse | Chapter | Span | Index
_AT_QUARTET: dict[str, type[AtQuartet]] = {
    "verse": Verse,
    "chapter": Chapter,
    "span": Span,
    "index": Index,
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

    def verse(self, ref: str, *, source: str | None = None) -> Verse:
        """One verse, such as "John 3:16" or "jn.3.16"."""
        return self._ask(Verse, "verse", source, ref)

    def passage(self, ref: str, *, source: str | None = None) -> Passages:
        """Any verses, chapters, lists and spans, such as "Psalm 23" or "Isaiah 52:13-53:12; John 3:16 (KJV)"."""
        return self._ask(Passages, "passage", source, ref)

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

    def _ask(self, kind: type[_R], name: str, source: str | None, *texts: str, **options: object) -> _R:
        """Runs the JavaScript function of that name. It gets each option that is not None, as a string."""
        return _load(kind, self._call(name, source, *texts, **options))

    def _call(self, name: str, source: str | None, *texts: str, **options: object) -> Any:
        source = source or self._transport.source
        given = {key: str(value) for key, value in options.items() if value is not None}
        _need_text(source or "", *texts, *given.values())
        with self._lock:
            if self._is_closed:
                raise Error("argument_invalid", "This client is closed. Make a new one.")
            return self._run("call", name, source, *texts, given)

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


def _load(kind: type[_R], outcome: Mapping[str, Any]) -> _R:
    try:
        result = records.load(
            kind, outcome["document"], outcome.get("root"), verified=outcome.get("versesVerified", False)
        )
    except records.WrongShapeError as error:
        raise _damaged(error) from error
    return replace(result, verified=outcome["verified"])


def _need_text(*arguments: object) -> None:
    for argument in arguments:
        if not isinstance(argument, str) or any("\ud800" <= character <= "\udfff" for character in argument):
            raise Error("argument_invalid", f"{argument!r:.80} is not a string of Unicode text.")


def _damaged(cause: Exception) -> Error:
    return Error("site_damaged", f"The site's files are damaged ({cause}). `harness verify` names them.")
