"""The rules for lists of passages and for quartet spans."""

from urllib.parse import quote

from generator.check.probe import Probe, need
from generator.verify import hashes


def lists(probe: Probe) -> None:
    """A list of passages holds its chapters' verse objects, in the order asked for"""
    chapter, last = probe.chapter, probe.chapter["verses"][-1]
    found = probe.json("api/v1/passages/" + quote(f"{last['ref']},{chapter['ref']}"))
    need(found["ref"] == f"{last['ref']},{chapter['ref']}", f"it is called {found['ref']}")
    need([each["verses"] for each in found["passages"]] == [[last], chapter["verses"]], "it holds other verses")
    typed = quote(f"{last['display']}; {last['display']}")
    probe.same(f"api/v1/passages/{typed}", f"api/v1/passages/{last['ref']},{last['ref']}")


def quartet_spans(probe: Probe) -> None:
    """A quartet span holds its verses, and the root of their leaves"""
    verses = probe.chapter["verses"][:3]
    found = probe.json(f"api/v1/resolve/{verses[0]['quartet']}-{verses[-1]['verse']}")
    need(found["verses"] == [verse | {"address": verse["quartet"]} for verse in verses], "it holds other verses")
    root = hashes.root([hashes.leaf(verse["ref"], verse["text"]) for verse in verses])
    need(found["merkleRoot"] == root, f"its root is {found['merkleRoot']}, and not {root}")


RESOLVER_RULES = (lists, quartet_spans)
