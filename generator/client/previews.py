"""Proves the previews of cross references. templates/client/previews.js is the twin."""

from collections.abc import Sequence

from generator.client.errors import Error
from generator.client.trust import Trust
from generator.protocol.crossref_tables import Crossref
from generator.protocol.documents import Verse
from generator.resolver import passages
from generator.resolver.scripture import PublishedSource


def prove(trust: Trust, source: PublishedSource, references: Sequence[Crossref]) -> None:
    """Each preview must be the opening verses of the passage that it names."""
    runs: list[list[Verse]] = []
    for reference in references:
        opening = _opening(source, reference["ref"])
        verses = [verse for run in opening for verse in run]
        text, first = " ".join(verse["text"] for verse in verses), verses[0]
        if (reference["text"], reference["address"], reference["sha256"]) != (text, first["quartet"], first["sha256"]):
            raise Error("proof_failed", f"The site's preview of {reference['ref']} is not the text of that passage.")
        runs += opening
    trust.prove_passages(source, runs)


def _opening(source: PublishedSource, ref: str) -> list[list[Verse]]:
    """The verses of a preview, in runs that are side by side."""
    runs, wanted = [], source.site["limits"]["previewVerses"]
    for part in (part for span in passages.read(source, ref).spans for part in passages.by_chapter(source, span)):
        if numbers := part.verses[:wanted]:
            runs.append([verse for verse in source.chapter(part.ref)["verses"] if verse["verse"] in numbers])
            wanted -= len(numbers)
    return runs
