"""The rules for /api/v1/words."""

from typing import Any

from generator.check.probe import Probe, Rules, Skipped, need
from generator.verify import hashes


def _tagged_editions(probe: Probe) -> list[Any]:
    """Those that have words in the book of the probe's verse."""
    return [each for each in probe.json(f"tables/editions/{probe.verse['book']['id']}.json") if "words" in each]


def _document(probe: Probe, ref: str, sources: set[str]) -> None:
    """The words of `ref` must be those of one of `sources`."""
    response = probe.short_lived_json(f"api/v1/words/{ref}")
    document = response.json()
    need(document["ref"] == ref and document["source"] in sources, "they are of another passage or source")
    need(document["attribution"], "they have no attribution")
    for verse in document["verses"]:
        need(hashes.leaf(verse["ref"], verse["text"]) == verse["sha256"], f"{verse['ref']} has the wrong sha256")


def own_words(probe: Probe) -> None:
    """In the full layout, an original's chapter of words is JSON, and lasts 300 seconds"""
    originals = [each["id"] for each in _tagged_editions(probe) if each["words"]["original"]]
    if probe.verse["source"] not in originals or probe.corpus["layout"] != "full":
        raise Skipped("the source is not an original in that layout")
    _document(probe, probe.chapter["ref"], {probe.verse["source"]})


def words(probe: Probe) -> None:
    """A verse's words come from an original or from itself, with their credit, or else are refused with 501"""
    ref, editions = probe.verse["ref"], _tagged_editions(probe)
    able = {each["id"] for each in editions if each["words"]["original"] or each["id"] == probe.verse["source"]}
    if able:
        _document(probe, ref, able)
    else:
        probe.problem(f"api/v1/words/{ref}", 501, "source_not_ingested")


def chosen_words(probe: Probe) -> None:
    """/from/ chooses the source of a chapter's words"""
    if not (editions := _tagged_editions(probe)):
        raise Skipped("no source has words in that book")
    source = editions[-1]["id"]
    answered = probe.json(f"api/v1/words/{probe.chapter['ref']}/from/{source}")["source"]
    need(answered == source, f"they are from {answered}, not {source}")


def rules() -> Rules:
    return Rules(static=[own_words], with_resolver=[words, chosen_words])
