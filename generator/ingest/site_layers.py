"""Reads a layer that a site has once: from its publisher's files, or from the export of another site."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from generator.errors import InputError
from generator.features.crossrefs import reader as crossref_table
from generator.features.crossrefs import report as crossref_report
from generator.features.lexicon import reader as lexicon_layer
from generator.ingest import credits, inputs
from generator.ingest.inputs import File
from generator.model import site_layers
from generator.model.edition import Edition
from generator.model.site_layers import SITE_LAYER_TYPES, SiteLayer
from generator.progress import Progress
from generator.protocol import addresses

Findings = list[tuple[str, str]]
"""Lines for the report, as (label, finding)."""


class Reader(NamedTuple):
    read: Callable[[Sequence[File], str, str], tuple[SiteLayer, Findings]]
    """Takes the files, their encoding, and the numbering that the user named, which may be empty."""
    fit: Callable[[SiteLayer, Edition], str] | None = None
    """Says how much of the layer an edition can show."""
    merge: Callable[[SiteLayer, SiteLayer], SiteLayer] | None = None
    """Given the site's earlier layer and the new one, keeps what is not replaced."""


READERS = {
    "crossrefs": Reader(crossref_table.read, crossref_report.fit),
    "lexicon": Reader(lexicon_layer.read, merge=lexicon_layer.keep_other),
}


def read(
    name: str, given: Sequence[str], encoding: str, told: Mapping[str, str], progress: Progress
) -> tuple[SiteLayer, Findings]:
    """`told` has the facts that the user gave, such as the credit.

    They override what a single file says. Of several, they describe only those that say nothing, and so are added.
    """
    if not given:
        given = SITE_LAYER_TYPES[name].urls
        progress.say(f"Downloading {' and '.join(given)}")
    files = inputs.gather(given, progress)
    if len(files) == 1 and site_layers.is_export(files[0].content):
        layer, findings = _of_export(name, files[0]), Findings()
    else:
        layer, findings = READERS[name].read(files, encoding, told.get("numbering", ""))
    facts: dict[str, Any] = dict(told)
    as_told = replace(layer, **facts)
    if len(files) > 1:
        as_told = credits.crediting(as_told, [layer, SiteLayer(name, (), **facts)])
    return as_told, findings


def _of_export(name: str, file: File) -> SiteLayer:
    layer = site_layers.parse(name, file.name, file.text("utf-8"))
    if not list(layer.rows()):
        raise InputError(f"{file.name}: this layer has no rows. Fetch it again.")
    return layer


def beside_export(export: str, digests: Mapping[str, str], progress: Progress) -> Iterator[SiteLayer | str]:
    """Each layer that a source's export names, from the same folder or address; or else why it is not taken."""
    folder = export[: max(export.rfind("/"), export.rfind("\\")) + 1]
    for name, digest in digests.items():
        if name not in SITE_LAYER_TYPES:
            yield f"the site also has a layer called {name[:40]!r}, which this release lacks. Upgrade harness"
            continue
        file_name = PurePosixPath(addresses.site_layer_export(name)).name
        try:
            layer = _of_export(name, inputs.gather([folder + file_name], progress)[0])
            cause = "" if layer.digest == digest else "is not the one that the export names"
        except (InputError, IndexError):
            cause = "cannot be read"
        remedy = f"Fetch the site's exports/{file_name}, and run `harness layer add {name} {file_name}`"
        yield f"the {name} layer is left out, as {folder}{file_name} {cause}. {remedy}" if cause else layer
