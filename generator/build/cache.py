"""A build's private, temporary folder, where each checked edition waits for the workers."""

import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, cast

from generator.build.model import Site
from generator.model.edition import Edition
from generator.model.site_layers import SiteLayer

if TYPE_CHECKING:
    from generator.records.chain import Chain


@dataclass(frozen=True)
class EditionCache:
    """Loading from here is several times quicker than reading and hashing a source again."""

    folder: Path

    def save_site(self, site: Site) -> None:
        self._save("+site", site)

    def site(self) -> Site:
        return cast(Site, self._load("+site"))

    def save_edition(self, source: str, edition: Edition) -> None:
        self._save(source, edition)

    def edition(self, source: str) -> Edition:
        return cast(Edition, self._load(source))

    def save_layer(self, layer: SiteLayer) -> None:
        self._save(f"+{layer.name}", layer)

    def layer(self, name: str) -> SiteLayer:
        return cast(SiteLayer, self._load(f"+{name}"))

    def save_chain(self, source: str, chain: "Chain") -> None:
        self._save(f"{source}+chain", chain)

    def chain(self, source: str) -> "Chain":
        return cast("Chain", self._load(f"{source}+chain"))

    def _save(self, name: str, value: object) -> None:
        (self.folder / name).write_bytes(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))

    def _load(self, name: str) -> object:
        return pickle.loads((self.folder / name).read_bytes())
