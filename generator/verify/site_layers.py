"""Checks the layers that a site has once: each export against its hash, and the served tables against the export."""

from collections.abc import Mapping
from hashlib import sha256

from generator.fetch.mounts import DISCOVERY
from generator.protocol.feature import site_layer_types
from generator.verify.inspection import MALFORMED, Inspection
from generator.verify.names import SITE_TABLE


def export_path(name: str) -> str:
    return f"exports/layer--{name}.txt"


def check(inspection: Inspection, digests: Mapping[str, str]) -> None:
    """`digests` are those that the default source's export names."""
    attributions = {}
    for name, digest in digests.items():
        if (content := inspection.read(path := export_path(name))) is None:
            continue
        if sha256(content).hexdigest() != digest:
            inspection.fault(path, "its hash is not the one in the first line of the default source's export")
            continue
        listed = {"bytes": len(content), "sha256": digest}
        inspection.json(DISCOVERY, {"exports": {path.removeprefix("exports/"): listed}})
        try:
            lines = content.decode().removesuffix("\n").split("\n")
            facts = dict(line[2:].split(": ", 1) for line in lines if line.startswith("# "))
            attributions[name] = _attribution(facts)
            site_layer_types()[name].audit(inspection, facts, [line.split("\t") for line in lines[len(facts) + 1 :]])
        except MALFORMED:
            inspection.fault(path, "not a layer that this release reads")
    if isinstance(table := inspection.json(SITE_TABLE), dict) and len(attributions) == len(digests):
        inspection.compare(SITE_TABLE, attributions, table.get("siteLayers", {}), exact=True)


def _attribution(facts: Mapping[str, str]) -> str:
    sentences = [facts.get("credit"), f"Licence: {facts.get('license', 'unspecified')}"]
    return " ".join([*(f"{each.rstrip('.')}." for each in sentences if each), facts.get("origin", "")]).strip()
