"""corpus/_layers/{name}.tsv: the layers that a site has once. No source's id starts with an underscore."""

from pathlib import Path

from generator.model import site_layers
from generator.model.site_layers import SiteLayer
from generator.model.spreadsheet import guard_row
from generator.protocol.feature import site_layer_types
from generator.store import layers
from generator.store.files import read_text

FOLDER = "_layers"
REPLACED = "_replaced-layers"


def file_name(name: str) -> str:
    return f"{FOLDER}/{name}.tsv"


def format_layer(layer: SiteLayer) -> bytes:
    return "\n".join(map(guard_row, layer.content.decode().split("\n"))).encode()


def paths_by_name(corpus: Path) -> dict[str, Path]:
    return layers.files_among(corpus / FOLDER, site_layer_types())


def read(name: str, path: Path) -> SiteLayer:
    return site_layers.parse(site_layer_types()[name], str(path), read_text(path))


def read_all(corpus: Path) -> dict[str, SiteLayer]:
    """By name."""
    return {name: read(name, path) for name, path in paths_by_name(corpus).items()}
