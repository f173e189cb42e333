"""Checks each chapter's documents and page. They are nearly all of a site, so a folder's are shared among the cores."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from generator.fetch.mounts import Mount
from generator.output import workers
from generator.verify import hashes
from generator.verify.expected import Expected, page_of
from generator.verify.inspection import Inspection
from generator.verify.pages import shown as pages
from generator.verify.recording import RecordingReader
from generator.verify.signatures import notes

_SHARES_A_CORE = 4
"""Chapters differ in length, so each core takes several shares, one after another."""

Check = Callable[[Inspection, list[str]], dict[str, str]]


class _Checked(NamedTuple):
    share: int
    leaves: dict[str, str]
    faults: list[str]
    seen: set[str]
    digests: dict[str, bytes | None]


def check_chapters(
    inspection: Inspection, expected: Expected, mounts: list[Mount], *, has_proofs: bool
) -> dict[str, str]:
    """Returns the verses' leaves, hashed from the text that is served."""
    indexes = {ref: index for index, ref in enumerate(expected.verses)} if has_proofs else {}
    check, refs = partial(_check, expected, mounts, indexes), inspection.sample(list(expected.chapters))
    site, cores = inspection.reader, workers.cores_for(len(expected.verses))
    if cores == 1 or not (isinstance(site, RecordingReader) and site.on_disk):
        return check(inspection, refs)
    size = -(-len(refs) // (cores * _SHARES_A_CORE))
    calls = [
        partial(_check_share, check, start, site.afresh(), inspection.prefix, refs[start : start + size])
        for start in range(0, len(refs), size)
    ]
    leaves: dict[str, str] = {}
    for checked in sorted(workers.run(calls, cores)):
        leaves |= checked.leaves
        inspection.faults += checked.faults
        inspection.seen |= checked.seen
        site.digests |= checked.digests
    return leaves


def _check_share(check: Check, share: int, site: RecordingReader, prefix: str, refs: list[str]) -> _Checked:
    inspection = Inspection(site, prefix)
    return _Checked(share, check(inspection, refs), inspection.faults, inspection.seen, site.digests)


def _check(
    expected: Expected, mounts: list[Mount], indexes: dict[str, int], inspection: Inspection, refs: list[str]
) -> dict[str, str]:
    leaves: dict[str, str] = {}
    for ref in refs:
        leaves |= _documents(inspection, expected, ref, indexes)
        check_page(inspection, f"{page_of(ref)}/", partial(_page_faults, expected=expected, ref=ref, mounts=mounts))
    return leaves


def _documents(inspection: Inspection, expected: Expected, ref: str, indexes: dict[str, int]) -> dict[str, str]:
    document, verses = expected.chapter(ref), expected.chapters[ref]
    chapter = inspection.json(f"api/v1/chapters/{ref}", document, exact=True)
    if not expected.is_full:
        served = chapter.get("verses") if isinstance(chapter, dict) else None
        padded = (served if isinstance(served, list) else []) + [None] * len(verses)
        return {verse["ref"]: leaf_of(copy) for verse, copy in zip(verses, padded, strict=False)}
    inspection.json(f"api/v1/resolve/{document['quartet']}", document, exact=True)
    inspection.json(f"api/v1/verses/{ref}", expected.passage(ref), exact=True)
    leaves = {}
    for verse in inspection.sample(verses):
        own = verse["ref"]
        leaves[own] = leaf_of(inspection.json(f"api/v1/verses/{own}", verse, exact=True))
        inspection.json(f"api/v1/resolve/{verse['quartet']}", verse, exact=True)
        if indexes:
            inspection.json(f"api/v1/proofs/{own}", expected.proof(own, indexes[own]), exact=True)
    return leaves


def leaf_of(verse: Any) -> str:
    return hashes.leaf(verse.get("ref", ""), verse.get("text", "")) if isinstance(verse, dict) else "00" * 32


def check_page(inspection: Inspection, folder: str, find_faults: Callable[[str], Iterator[str]]) -> None:
    """Where x.html stands beside x/index.html, a host serves it at the page's canonical address."""
    inspection.text(folder, find_faults)
    copy, read = f"{folder.removesuffix('/')}.html", inspection.reader.read
    if folder and (content := read(inspection.prefix + copy)) is not None:
        inspection.seen.add(copy)
        if read(inspection.prefix + folder) not in (None, content):
            inspection.fault(copy, f"differs from {folder}index.html")


def _page_faults(html: str, expected: Expected, ref: str, mounts: list[Mount]) -> Iterator[str]:
    yield from notes.page_faults(html, expected, ref)
    html = notes.without_their_words(html)
    yield from pages.chapter_faults(html, expected, ref)
    yield from pages.root_faults(html, expected, mounts)
