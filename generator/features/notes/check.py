"""The rules for readers' accepted notes."""

from generator.check.probe import Probe, Rules, Skipped, need
from generator.verify.signatures.chain import EXTERNAL, Signed, raw, text, with_location


class FirstNote:
    """The first note of the first source that has any."""

    def __init__(self, probe: Probe) -> None:
        site = probe.json("tables/site.json")
        if not (noted := site["linker"].get("notes")):
            raise Skipped("no source has accepted notes")
        dna, source = next(iter(noted.items()))
        self.home, self.prefix = f"dht/{dna}", site["sources"][source]["prefix"]
        chapter = probe.json(f"{self.prefix}tables/source.json")["notes"][0]
        self.annotation = probe.json(f"{self.prefix}tables/notes/{chapter}.json")[0]


def record(probe: Probe) -> None:
    """An accepted note's record is JSON, and lasts 300 seconds"""
    note = FirstNote(probe)
    response = probe.short_lived_json(f"{note.home}/record/{note.annotation['action']}")
    signed = Signed(response.json().get("signed_action", response.json()))
    need(text(signed.hash) == note.annotation["action"], "it is the record of something else")


def by_verse(probe: Probe) -> None:
    """An accepted note is among its verse's annotations, and is linked from the verse's hash"""
    note = FirstNote(probe)
    ref = note.annotation["ref"]
    need(note.annotation in probe.json(f"{note.prefix}api/v1/annotations/{ref}")["annotations"], f"{ref} lacks it")
    leaf = probe.json(f"{note.prefix}api/v1/verses/{ref}")["sha256"]
    links = probe.json(f"{note.home}/links?base={text(with_location(EXTERNAL, bytes.fromhex(leaf)))}")
    authors = [text(raw(link["author"], is_hash=True)) for link in links]
    need(note.annotation["author"] in authors, f"no link leads to it from {ref}")


def rules() -> Rules:
    return Rules(static=[record], with_resolver=[by_verse])
