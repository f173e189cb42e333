"""What a client trusts, and the checks that follow from it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise

from generator.audit.mounts import Mount
from generator.audit.publisher import SignedSource
from generator.audit.reader import Reader
from generator.client import span_ends
from generator.client.errors import Error
from generator.client.proofs import ProvedLeaves
from generator.client.store import ClientStore, verse_refs
from generator.errors import SiteError
from generator.protocol.documents import ChapterDocument, Verse
from generator.protocol.problems import Problem
from generator.protocol.spans import Span
from generator.protocol.tables import SiteTable
from generator.records import hashes
from generator.resolver.scripture import PublishedSource

REMADE_KEYS = ("ref", "display", "book", "chapter", "source", "quartet", "verses")
"""What the store makes itself of a chapter's document."""


class Trust:
    def __init__(
        self,
        reader: Reader,
        root: str | Mapping[str, str] | None,
        publisher: str | None,
        *,
        verify: bool,
        drafts: bool,
    ) -> None:
        self.verifies, self._drafts = verify, drafts
        self._roots = {source: _root(each) for source, each in root.items()} if isinstance(root, Mapping) else None
        self._root = None if root is None or isinstance(root, Mapping) else _root(root)
        self._publisher = None if publisher is None else _publisher(publisher)
        self._is_anchored = root is not None or publisher is not None
        if self._is_anchored and not verify:
            raise Error("argument_invalid", "With verify=False, a root or publisher would go unchecked. Drop one.")
        self.store = ClientStore(reader, self._publisher, is_anchored=self._is_anchored)
        self._leaves: dict[str, ProvedLeaves] = {}
        self._signed: dict[str, SignedSource] = {}

    def default_source(self, site: SiteTable) -> str:
        """The site's default, unless only another source is trusted."""
        listed = [site["default"], *site["sources"]]
        return next((source for source in listed if self.has_trusted_root(site, source)), site["default"])

    def has_trusted_root(self, site: SiteTable, source: str) -> bool:
        root = site["sources"][source]["root"]
        return self._root in (None, root) if self._roots is None else self._roots.get(source) == root

    def names(self, source: str) -> bool:
        """Whether a root was given for this very source."""
        return source in (self._roots or ())

    def admit(self, source: PublishedSource) -> None:
        """Refuse a source that the trusted root or publisher does not cover."""
        if not self.has_trusted_root(source.site, source.id):
            trusted = self._root if self._roots is None else self._roots.get(source.id)
            fault = f"and not the trusted {trusted}" if trusted else "and no trusted root was given for that source"
            raise Error("root_untrusted", f"The root of {source.id} is {source.facts['root']}, {fault}.")
        if not source.facts["pinned"] and not self._drafts:
            raise Problem("draft", source=source.id)
        if self._publisher:
            self._signed_source(source, self._publisher)

    def admits(self, source: PublishedSource) -> bool:
        try:
            self.admit(source)
        except Problem:
            return False
        except Error as error:
            if error.title == "site_unreachable":
                raise
            return False
        return True

    def prove(self, source: PublishedSource, verses: Sequence[Verse]) -> str | None:
        """The root that the verses were proved against. None if the client does not check this source."""
        if not self._checks(source):
            return None
        root = source.facts["root"]
        if source.id not in self._leaves or self._leaves[source.id].root != root:
            self._leaves[source.id] = ProvedLeaves(self.store, root)
        texts = {verse["ref"]: verse["text"] for verse in verses}
        if any(texts[verse["ref"]] != verse["text"] for verse in verses):
            raise Error("proof_failed", "The site gave two texts for one verse.")
        self._leaves[source.id].prove(source, texts)
        return root

    def prove_passages(self, source: PublishedSource, passages: Sequence[Sequence[Verse]]) -> str | None:
        """Like `prove`, and no verse may be left out of a passage's middle."""
        if not (root := self.prove(source, [verse for verses in passages for verse in verses])):
            return None
        for refs in ([verse["ref"] for verse in verses] for verses in passages):
            # The table that says which verses there are is the site's word, but the tree is not.
            if any(after != before + 1 for before, after in pairwise(map(self._leaves[source.id].position, refs))):
                raise Error("proof_failed", f"The site left out or repeated a verse between {refs[0]} and {refs[-1]}.")
            if self._publisher:
                signed = self._signed_source(source, self._publisher)
                with _refusing_publisher():
                    for chapter in dict.fromkeys(ref.rpartition(".")[0] for ref in refs):
                        signed.check_chapter(chapter, verse_refs(source, chapter))
        return root

    def prove_spans(self, source: PublishedSource, passages: Mapping[Span, Sequence[Verse]]) -> str | None:
        """Like `prove_passages`, and each passage must be all that the source has of its span."""
        if not self._checks(source):
            return None
        bounded = {span: span_ends.bounded(source, span, verses) for span, verses in passages.items()}
        return self._prove_bounded(source, bounded)

    def vouches_for(self, source: PublishedSource, chapter: ChapterDocument) -> bool:
        """Whether all that a chapter says beside its verses is proved. Ask once the verses are."""
        ref, book, last = chapter["ref"], chapter["book"]["id"], chapter["book"]["chapters"]
        # The chapters on either side are those of the verses on either side, and the book ends where the tree says.
        whole = Span(book, chapter["chapter"], chapter["chapter"])
        around = span_ends.bounded(source, whole, chapter["verses"], with_previous=True)
        self._prove_bounded(source, {whole: around})
        self.prove_spans(source, {Span(book, last, last): source.chapter(f"{book}.{last}")["verses"]})
        before, after = (around.verses[end]["ref"].rpartition(".")[0] for end in (0, -1))
        proved: dict[str, object] = {
            "prev": None if before == ref else before,
            "next": None if after == ref else after,
            "missing": source.outline["chapters"][ref].get("missing"),
            **(self._signed_source(source, self._publisher).apparatus(ref) if self._publisher else {}),
        }
        said = {key: value for key, value in chapter.items() if value and key not in REMADE_KEYS}
        return said == {key: value for key, value in proved.items() if value}

    def _prove_bounded(self, source: PublishedSource, bounded: Mapping[Span, span_ends.Bounded]) -> str | None:
        root = self.prove_passages(source, [each.verses for each in bounded.values()])
        leaves = self._leaves[source.id]
        for span, each in bounded.items():
            if each.opens_source and leaves.position(each.verses[0]["ref"]) != 0:
                raise span_ends.incomplete(span)
            if each.closes_source and leaves.last_ref != each.verses[-1]["ref"]:
                raise span_ends.incomplete(span)
        return root

    def _checks(self, source: PublishedSource) -> bool:
        """Whether this source's verses are to be proved. Raises if the source is not trusted."""
        self.admit(source)
        return self.verifies and (source.facts["pinned"] or self._is_anchored)

    def _signed_source(self, source: PublishedSource, publisher: str) -> SignedSource:
        """A chain is read again only if the source has since been deployed with another root or another pin."""
        mount, known = Mount(source.id, source.prefix, source.facts["root"]), self._signed.get(source.id)
        if not (known and known.mount == mount and known.dna in source.site["linker"]["chains"]):
            with _refusing_publisher():
                known = self._signed[source.id] = SignedSource(self.store.reader, mount, publisher)
        return known


@contextmanager
def _refusing_publisher() -> Iterator[None]:
    try:
        yield
    except SiteError as error:
        raise Error("publisher_untrusted", str(error)) from None


def _root(given: object) -> str:
    if not isinstance(given, str) or not re.fullmatch("[0-9a-fA-F]{64}", given.strip()):
        raise Error("argument_invalid", f"{given!r:.80} is not a Merkle root, which is 64 hex digits.")
    return given.strip().lower()


def _publisher(given: object) -> str:
    if not isinstance(given, str) or not hashes.parse(given.strip(), hashes.AGENT):
        raise Error("argument_invalid", f"{given!r:.80} is no publisher's key. Copy the whole agent hash, uhCAk….")
    return given.strip()
