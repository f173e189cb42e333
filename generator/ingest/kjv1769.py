"""The bundled text, which an ingested one is compared with."""

from functools import cache

from generator import bundled
from generator.model.edition import Edition
from generator.store import folder


@cache
def kjv() -> Edition:
    return folder.read_without_layers(bundled.CORPUS / "kjv-1769")
