"""Reads a layer that a site has once: from its publisher's files, or from the export of another site."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from generator.errors import InputError
from generator.ingest import credits, inputs
from generator.ingest.inputs import File
from generator.model import site_layers
from generator.model.site_layers import Findings, SiteLayer, SiteLayerType
from generator.progress import Progress
from generator.protocol import addresses
from generator.protocol.feature import site_layer_types


def read(
    kind: SiteLayerType, given: Sequence[str], encoding: str, told: Mapping[str, str], progress: Progress
) -> tuple[SiteLayer, Findings]:
    """`told` has the facts that the user gave, such as the credit.

    They override what a single file says. Of several, they describe only those that say nothing, and so are added.
    """
    if not given and kind.urls:
        given = kind.urls
        progress.say(f"Downloading {' and '.join(given)}")
    files = inputs.gather(given, progress)
    if len(files) == 1 and site_layers.is_export(files[0].content):
        layer, findings = _of_export(kind, files[0]), Findings()
    else:
        layer, findings = kind.read(files, encoding, told.get("numbering", ""))
    facts: dict[str, Any] = dict(told)
    as_told = replace(layer, **facts)
    if len(files) > 1:
        as_told = credits.crediting(as_told, [layer, SiteLayer(kind, (), **facts)])
    return as_told, findings


def _of_export(kind: SiteLayerType, file: File) -> SiteLayer:
    layer = site_layers.parse(kind, file.name, file.text("utf-8"))
    if not list(layer.rows()):
        raise InputError(f"{file.name}: this layer has no rows. Fetch it again.")
    return layer


def beside_export(export: str, digests: Mapping[str, str], progress: Progress) -> Iterator[SiteLayer | str]:
    """Each layer that a source's export names, from the same folder or address; or else why it is not taken."""
    folder = export[: max(export.rfind("/"), export.rfind("\\")) + 1]
    for name, digest in digests.items():
        if not (kind := site_layer_types().get(name)):
            yield f"the site also has a layer called {name[:40]!r}, which this release lacks. Upgrade harness"
            continue
        file_name = PurePosixPath(addresses.site_layer_export(name)).name
        try:
            layer = _of_export(kind, inputs.gather([folder + file_name], progress)[0])
            cause = "" if layer.digest == digest else "is not the one that the export names"
        except (InputError, IndexError):
            cause = "cannot be read"
        remedy = f"Fetch the site's exports/{file_name}, and run `harness layer add {name} {file_name}`"
        yield f"the {name} layer is left out, as {folder}{file_name} {cause}. {remedy}" if cause else layer
