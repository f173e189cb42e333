"""Where each checked edition waits for the workers: a private, temporary folder, or the memory that they inherit."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, cast

from generator.build.model import Site
from generator.model.edition import Edition
from generator.model.site_layers import SiteLayer

if TYPE_CHECKING:
    from generator.records.chain import Chain


@dataclass(unsafe_hash=True)
class EditionCache:
    """Loading from here is several times quicker than reading and hashing a source again."""

    folder: Path
    _in_memory: dict[str, object] | None = field(default=None, compare=False, repr=False)

    def keep_in_memory(self) -> None:
        """Pickle nothing. Only this process, and the workers that it forks later, will find what is saved."""
        self._in_memory = {}

    def save_site(self, site: Site) -> None:
        self._save("+site", site)

    def site(self) -> Site:
        return cast(Site, self._load("+site"))

    def save_edition(self, source: str, edition: Edition) -> None:
        self._save(source, edition)

    def save_reader(self, source: str, read: Callable[["EditionCache"], object]) -> None:
        """For a source that is read only if a job needs it. `read` saves its edition and chain in the cache given."""
        for name in (source, f"{source}+chain"):
            self._save(name, _Unread(read))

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
        if self._in_memory is not None:
            self._in_memory[name] = value
        else:
            (self.folder / name).write_bytes(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))

    def _load(self, name: str) -> object:
        saved = pickle.loads((self.folder / name).read_bytes()) if self._in_memory is None else self._in_memory[name]
        if not isinstance(saved, _Unread):
            return saved
        own = EditionCache(self.folder, {})
        saved.read(own)
        return own._load(name)


@dataclass(frozen=True)
class _Unread:
    read: Callable[[EditionCache], object]
