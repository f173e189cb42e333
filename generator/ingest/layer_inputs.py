"""The files that a site layer is made from: people's tables, and layers that a site exported."""

from generator.errors import InputError
from generator.ingest.inputs import File
from generator.model import site_layers
from generator.model.site_layers import DEFAULT_NUMBERING, SiteLayer, SiteLayerType


def table_text(file: File, encoding: str) -> str:
    """Nothing for a file of an archive or a folder whose name is not a table's."""
    return file.text(encoding) if file.named or file.path.suffix.lower() in (".txt", ".tsv", ".csv") else ""


def exported(kind: SiteLayerType, file: File, numbering: str) -> SiteLayer:
    """It is to be combined with tables in this numbering."""
    layer = site_layers.parse(kind, file.name, file.text("utf-8"))
    if (own := layer.numbering or DEFAULT_NUMBERING) != numbering:
        raise InputError(f"{file.name} has the numbering {own}. Number your tables so too, and give --numbering {own}.")
    return layer
