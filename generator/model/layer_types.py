"""Every type of layer that a source may have, and how a layer is joined to an edition."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

from generator.model.audio import AUDIO
from generator.model.edition import Edition, one_line
from generator.model.layers import ATTRIBUTION, Layer, LayerType, R
from generator.model.markup import MARKUP
from generator.model.stated_numbers import NUMBERING
from generator.model.words import WORDS

_KINDS: tuple[LayerType[Any], ...] = (MARKUP, WORDS, AUDIO, NUMBERING)
LAYER_TYPES = {kind.name: kind for kind in _KINDS}


def with_layer(edition: Edition, kind: LayerType[R], rows: Mapping[str, Sequence[R]], attribution: str = "") -> Edition:
    """`rows` are by chapter. Raises ValueError, naming the verse, for one that does not fit the edition's text."""
    for ref, held in rows.items():
        for row in held:
            text = edition.by_ref[ref].text_at(row.verse) if ref in edition.by_ref else None
            if fault := "there is no such verse" if text is None else kind.fault(row, text):
                raise ValueError(f"the {kind.name} of {ref[:20]}.{row.verse}: {fault}")
    layer = Layer(in_order(edition, rows), attribution=one_line(attribution).strip())
    return replace(edition, layers={**edition.layers, kind.name: layer}) if layer.chapters else edition


def with_exported_layers(edition: Edition, exported: Mapping[str, Any]) -> Edition:
    """The reverse of each layer's `to_json`. Raises ValueError, TypeError or AttributeError for a wrong shape."""
    for name, chapters in exported.items():
        if not (kind := LAYER_TYPES.get(name)):
            raise ValueError(f"this release has no layer called {name[:40]!r}. Upgrade harness")
        rows = {ref: list(map(kind.from_json, listed)) for ref, listed in chapters.items() if ref != ATTRIBUTION}
        edition = with_layer(edition, kind, rows, chapters.get(ATTRIBUTION, ""))
    return edition


def in_order(edition: Edition, rows: Mapping[str, Sequence[R]]) -> dict[str, list[R]]:
    """The rows of one verse keep their order."""
    return {ref: sorted(rows[ref], key=attrgetter("verse")) for ref in edition.by_ref if rows.get(ref)}
