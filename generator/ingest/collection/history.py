"""What each source was made from by an earlier run. It is in the user's cache, and without it no source is replaced."""

from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path

import msgspec

from generator import cache, fingerprint
from generator.ingest.collection.finding import Bible


class _Made(msgspec.Struct):
    inputs: str
    stored: str


class History:
    def __init__(self, corpus: Path) -> None:
        self._made: dict[str, _Made] = {}
        with suppress(OSError, msgspec.DecodeError):
            self._made = msgspec.json.decode(cache.file(corpus, "each").read_bytes(), type=dict[str, _Made])

    def has_new_input(self, bible: Bible) -> bool:
        return bible.id in self._made and self._made[bible.id].inputs != _digest(bible)

    def was_edited(self, corpus: Path, source: str) -> bool:
        return self._made[source].stored != fingerprint.of_folder(corpus / source)

    def add(self, corpus: Path, bibles: list[Bible]) -> None:
        for bible in bibles:
            self._made[bible.id] = _Made(_digest(bible), fingerprint.of_folder(corpus / bible.id))
        with suppress(OSError):
            cache.file(corpus, "each").parent.mkdir(parents=True, exist_ok=True)
            cache.file(corpus, "each").write_bytes(msgspec.json.encode(self._made))


def _digest(bible: Bible) -> str:
    """Of the bytes alone, so that the folder may move."""
    digest = sha256()
    with suppress(OSError):
        for path in (file for given in bible.inputs for file in sorted([given, *given.rglob("*")]) if file.is_file()):
            with path.open("rb") as stream:
                digest.update(file_digest(stream, "sha256").digest())
    return digest.hexdigest()
