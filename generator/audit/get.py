"""A passage, with each verse proved against the root. New code uses harness.Client, which makes fewer requests."""

from dataclasses import dataclass
from itertools import pairwise

import orjson

from generator.audit import hashes
from generator.audit.inspection import MALFORMED
from generator.audit.mounts import Mount, by_id, mounts
from generator.audit.reader import Reader
from generator.errors import SiteError
from generator.protocol import source_names
from generator.protocol.grammar import canon_table
from generator.protocol.problems import CASES, Problem
from generator.protocol.references import Reference
from generator.protocol.spans import Span
from generator.resolver import passages
from generator.resolver.scripture import PublishedSource
from generator.resolver.store import Store


@dataclass(frozen=True)
class Passage:
    mount: Mount
    verses: list[tuple[str, str]]
    """(ref, text)"""
    missing: list[int]
    whole: bool
    """Whether a whole chapter was asked for."""


def choose(reader: Reader, source: str | None, root: str | None) -> Mount:
    """The source with that id, else the one with that root, else the default."""
    found = mounts(reader)
    mount = by_id(found, source) if source else next((each for each in found if each.root == root), found[0])
    if root and mount.root != root:
        raise SiteError(f"The root of {mount.source} is {mount.root}, and not the trusted {root}.")
    return mount


def get(reader: Reader, mount: Mount, given: str) -> Passage:
    """All that a reference names. A translation that it names takes the place of `mount`."""
    try:
        citation = _read(PublishedSource(Store(reader.read), mount.source), given)
        citation.need_translation()
        if citation.source.id != mount.source:
            mount = choose(reader, citation.source.id, None)
        return _prove(citation.source, mount, citation.spans)
    except Problem as problem:
        raise SiteError(explain(problem)) from None
    except (OSError, *MALFORMED) as error:
        raise SiteError(f"The site's files are damaged ({error}). `harness verify` names them.") from None


def explain(problem: Problem) -> str:
    suggestion = problem.values.get("suggestion")
    return CASES[problem.case][1].format(**problem.values) + (f" Try {suggestion}." if suggestion else "")


def _read(source: PublishedSource, given: str) -> passages.Citation:
    # Our own names and grammar come first, so that a site cannot make "John" mean another book.
    source.site, source.outline = {**source.site, **canon_table()}, source_names.distrusted(source.outline)
    return passages.read(source, given)


def _prove(source: PublishedSource, mount: Mount, cited: list[Span]) -> Passage:
    verses, missing = [], []
    for span, passage in zip(cited, passages.document(source, cited)["passages"], strict=True):
        parts = [part for part in passages.by_chapter(source, span) if part.verses]
        wanted = [Reference(span.book, part.chapter, n) for part in parts for n in part.verses]
        texts = {verse["ref"]: verse["text"] for verse in passage["verses"]}
        if [verse["ref"] for verse in passage["verses"]] != list(map(str, wanted)):
            raise SiteError(f"The site left out, repeated or swapped a verse when asked for {span}.")
        indexes = [_prove_verse(source, mount, verse, texts[str(verse)]) for verse in wanted]
        # The outline that says which verses there are is the site's word, but the tree is not.
        if not indexes or any(after != before + 1 for before, after in pairwise(indexes)):
            raise SiteError(f"The site left out or repeated a verse of {span}.")
        verses += list(texts.items())
        missing += [n for part in parts for n in part.missing]
    return Passage(mount, verses, missing, all(span.first is None for span in cited))


def _prove_verse(source: PublishedSource, mount: Mount, verse: Reference, text: str) -> int:
    """Its place among the leaves."""
    proof = orjson.loads(source.proof(verse))
    if not hashes.proves(proof, hashes.leaf(str(verse), text), mount.root):
        raise SiteError(f"{verse} does not lead to the root {mount.root}. Its text or its proof is altered.")
    return int(proof["index"])
