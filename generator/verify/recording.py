"""A reader that remembers what it has read, so that the rebuild is compared with the very bytes that were audited."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path

from generator.fetch.reader import Folder, Reader, file_of
from generator.progress import Progress
from generator.protocol import addresses

PARALLEL_REQUESTS = 8
_BATCH = 512
"""Requests are queued this many at a time, so that Ctrl-C or an error stops the rest."""


class RecordingReader:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.on_disk = self.whole = reader.whole
        self.digests: dict[str, bytes | None] = {}
        """The SHA-256 of each file that was asked for, or None if it is not there."""
        self._fetched: dict[str, bytes | None] = {}

    def read(self, path: str) -> bytes | None:
        file = file_of(path)
        if file in self._fetched:
            return self._fetched[file]
        content = self._reader.read(path)
        self.digests[file] = None if content is None else sha256(content).digest()
        # Recordings may be gigabytes, and only their hashes are compared.
        if not self.on_disk and not file.startswith(addresses.RECORDINGS):
            self._fetched[file] = content
        return content

    def name(self, path: str) -> str:
        return self._reader.name(path)

    def listing(self, path: str) -> list[str]:
        return self._reader.listing(path)

    def digest(self, file: str) -> bytes | None:
        if file not in self.digests:
            self.read(address_of(file))
        return self.digests[file]

    def afresh(self) -> "RecordingReader":
        """For a worker, whose `digests` are then added to these."""
        return RecordingReader(self._reader)

    def fetch_all(self, files: Sequence[str], progress: Progress) -> None:
        """Fetch a host's files ahead of the audit, which from then on takes no sample."""
        progress.say(f"Fetching {len(files):,} files.")
        for _ in progress.count(self._fetch(files), len(files), "Fetching"):
            pass
        self.whole = True

    def stored_files(self) -> list[str]:
        """Every file of a folder. A host cannot be asked what it has."""
        return sorted(_walk(self._reader.path)) if isinstance(self._reader, Folder) else []

    def _fetch(self, files: Sequence[str]) -> Iterator[bytes | None]:
        with ThreadPoolExecutor(PARALLEL_REQUESTS) as pool:
            for start in range(0, len(files), _BATCH):
                yield from pool.map(self.digest, files[start : start + _BATCH])


def address_of(file: str) -> str:
    """The reverse of `file_of`."""
    if file.endswith("api/v1/books.json"):
        return file.removesuffix(".json")
    return file.removesuffix("index.html") if f"/{file}".endswith("/index.html") else file


def _walk(folder: Path, prefix: str = "") -> Iterator[str]:
    """A link to a folder counts as a file, as it could lead anywhere."""
    with os.scandir(folder / prefix) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                yield from _walk(folder, f"{prefix}{entry.name}/")
            else:
                yield prefix + entry.name
