"""The rules for the lexicon and for search by Strong's number."""

from generator.check.probe import Probe, Rules, Skipped, need


def _first_id(probe: Probe) -> str:
    if "lexicon" not in probe.json("tables/site.json").get("siteLayers", ()):
        raise Skipped("the site has no lexicon")
    pack = probe.json("tables/lexicon/index.json")["packs"][0]
    return str(next(iter(probe.json(f"tables/lexicon/{pack}.json"))))


def entry(probe: Probe) -> None:
    """A lexicon entry has its credit and lasts 300 seconds, and an unknown number is not_found"""
    word_id = _first_id(probe)
    response = probe.short_lived_json(f"api/v1/lexicon/{word_id}")
    need(response.json()["id"] == word_id and response.json()["attribution"], f"{word_id} has another id or no credit")
    probe.same(f"api/v1/lexicon/{word_id[0].lower()}0{word_id[1:]}", f"api/v1/lexicon/{word_id}")
    probe.problem(f"api/v1/lexicon/{word_id[0]}99999", 404, "not_found")


def search_by_number(probe: Probe) -> None:
    """A search for a Strong's number finds the verses that its entry lists"""
    listed = probe.json(f"api/v1/lexicon/{_first_id(probe)}")
    if not listed["original"]:
        raise Skipped("no source has words with such numbers")
    found = probe.json(f"api/v1/search?q={listed['id']}&limit=3")
    need(found["total"] == len(listed["refs"]), f"it finds {found['total']} verses, not {len(listed['refs'])}")
    need([hit["ref"] for hit in found["hits"]] == listed["refs"][:3], "it finds other verses")


def rules() -> Rules:
    return Rules(with_resolver=[entry, search_by_number])
