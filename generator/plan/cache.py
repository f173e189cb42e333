"""A build's private, temporary folder, where each checked edition waits for the workers."""

import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from generator.scripture.edition import Edition
from generator.scripture.site_layers import SiteLayer
from generator.site.model import Site

if TYPE_CHECKING:
    from generator.records.chain import Chain


@dataclass(frozen=True)
class EditionCache:
    """Loading from here is several times quicker than reading and hashing a source again."""

    folder: Path

    def save_site(self, site: Site) -> None:
        (self.folder / "+site").write_bytes(pickle.dumps(site, pickle.HIGHEST_PROTOCOL))

    def site(self) -> Site:
        site: Site = pickle.loads((self.folder / "+site").read_bytes())
        return site

    def save_edition(self, source: str, edition: Edition) -> None:
        (self.folder / source).write_bytes(pickle.dumps(edition, pickle.HIGHEST_PROTOCOL))

    def edition(self, source: str) -> Edition:
        edition: Edition = pickle.loads((self.folder / source).read_bytes())
        return edition

    def save_layer(self, layer: SiteLayer) -> None:
        (self.folder / f"+{layer.name}").write_bytes(pickle.dumps(layer, pickle.HIGHEST_PROTOCOL))

    def layer(self, name: str) -> SiteLayer:
        layer: SiteLayer = pickle.loads((self.folder / f"+{name}").read_bytes())
        return layer

    def save_chain(self, source: str, chain: "Chain") -> None:
        (self.folder / f"{source}+chain").write_bytes(pickle.dumps(chain, pickle.HIGHEST_PROTOCOL))

    def chain(self, source: str) -> "Chain":
        chain: Chain = pickle.loads((self.folder / f"{source}+chain").read_bytes())
        return chain
