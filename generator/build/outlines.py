"""The outlines of the sources that the last build read, so that the next reads only those that changed."""

import pickle
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from generator import cache
from generator.build.model import Source
from generator.build.plans import key_of


class Outlines:
    """They are kept in the user's cache. Losing them costs only time."""

    def __init__(self, out: Path, program: str, texts: Mapping[str, str]) -> None:
        """`texts` has the fingerprint of each source's folder."""
        self.texts, self._file = texts, cache.file(out, "outlines")
        self._header = f"{program}\n".encode()
        self._earlier: dict[str, Source] = {}
        self._now: dict[str, Source] = {}
        # Another program's classes may differ, so what it saved is not even unpickled.
        with suppress(Exception):  # A damaged pickle may raise anything.
            if (saved := self._file.read_bytes()).startswith(self._header):
                self._earlier = pickle.loads(saved.removeprefix(self._header))

    def find(self, source: str, settings: object) -> Source | None:
        """`settings` is all that reading it depends on, besides its folder."""
        return self._earlier.get(key_of(self.texts[source], settings)) if source in self.texts else None

    def keep(self, source: Source, settings: object) -> None:
        self._now[key_of(self.texts.get(source.id), settings)] = source

    def save(self) -> None:
        with suppress(OSError):
            self._file.write_bytes(self._header + pickle.dumps(self._now))
