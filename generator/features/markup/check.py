"""The rules for a source's layers."""

from generator.check.probe import Probe, Rules, Skipped, need


def _markup_path(probe: Probe) -> str:
    if "markup" not in probe.json("tables/source.json").get("layers", ()):
        raise Skipped("the source has no markup layer")
    return f"api/v1/markup/{probe.chapter['ref']}"


def markup(probe: Probe) -> None:
    """A chapter's markup is JSON, and lasts 300 seconds"""
    response = probe.short_lived_json(_markup_path(probe))
    need(response.json()["ref"] == probe.chapter["ref"], "it is that of another chapter")


def markup_by_verse(probe: Probe) -> None:
    """A verse's markup and annotations are cut from its chapter's"""
    verse = probe.verse
    marks = [mark for mark in probe.json(_markup_path(probe))["marks"] if mark["verse"] == verse["verse"]]
    need(probe.json(f"api/v1/markup/{verse['ref']}")["marks"] == marks, f"{verse['ref']} has other marks")
    notes = probe.json(f"api/v1/annotations/{verse['ref']}")["annotations"]
    own = {note["text"] for note in notes if "author" not in note}
    need(own <= {mark.get("text") for mark in marks}, f"{verse['ref']} has other notes")


def rules() -> Rules:
    return Rules(static=[markup], with_resolver=[markup_by_verse])
