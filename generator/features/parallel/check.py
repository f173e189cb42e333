"""The rule for the same passage in other editions."""

from generator.check.probe import Probe, Rules, need


def parallel(probe: Probe) -> None:
    """A verse's parallel lists the editions, has the verse itself in its own, and lasts 300 seconds"""
    ref = probe.verse["ref"]
    response = probe.short_lived_json(f"api/v1/parallel/{ref}")
    refs = {edition["source"]: edition["ref"] for edition in response.json()["editions"]}
    ids = {each["id"] for each in probe.editions}
    need(refs.keys() <= ids and response.json().get("total", len(refs)) == len(ids), "it lists other editions")
    need(refs[probe.verse["source"]] == ref, f"{ref} is not its own counterpart")


def rules() -> Rules:
    return Rules(with_resolver=[parallel])
