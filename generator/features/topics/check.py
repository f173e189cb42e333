"""The rule for topics."""

from urllib.parse import quote

from generator.check.probe import Probe, Rules, Skipped, need


def topic(probe: Probe) -> None:
    """A topic has its name and credit and lasts 300 seconds, and an unknown one is not_found"""
    if not (attribution := probe.site_layers.get("topics")):
        raise Skipped("the site has no topics")
    slug, name = next(iter(probe.json("tables/topics/list.json").items()))
    found = probe.short_lived_json(f"api/v1/topics/{quote(slug)}").json()
    need((found["name"], found["attribution"]) == (name, attribution), f"{slug} has another name or credit")
    probe.problem(f"api/v1/topics/{quote(slug)}-q0q", 404, "not_found")


def rules() -> Rules:
    return Rules(with_resolver=[topic])
