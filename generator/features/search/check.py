"""The rule for search."""

import re
from urllib.parse import quote

from generator.check.probe import SHORT, Probe, Rules, header, need


def search(probe: Probe) -> None:
    """Search finds a verse by its words, a phrase and its reference, with the short cache"""
    verse = probe.verse
    words = " ".join(re.sub('["“”„«»「」]', " ", verse["text"][:80]).split()[:-1][:8]) or verse["text"][:8]
    for query, mode in ((words, "terms"), (f'"{words}"', "phrase"), (verse["ref"], "reference")):
        path = f"api/v1/search?q={quote(query)}&book={verse['book']['id']}&limit=500"
        answer = probe.json(path)
        need((answer["mode"], answer["limit"]) == (mode, 100), f"{query} has the wrong mode or limit")
        found = any(hit.items() >= verse.items() for hit in answer["hits"])
        need(found or answer["total"] > 100, f"{query} does not find {verse['ref']}")
        header(probe.get(path), "Cache-Control", SHORT)
        header(probe.get(path), "X-Harness-Root", probe.corpus["merkleRoot"])
        need(not any(each in answer["hits"] for each in answer["near"]), f"{query} has a hit that is also near")
    other = "NT" if verse["book"]["testament"] == "OT" else "OT"
    answer = probe.json(f"api/v1/search?q={quote(words)}&testament={other}")
    testaments = {each["book"]["testament"] for each in answer["hits"] + answer["near"]}
    need(testaments <= {other}, f"a search of the {other} gives verses from outside it")
    probe.problem("api/v1/search", 400, "query_empty")


def rules() -> Rules:
    return Rules(with_resolver=[search])
