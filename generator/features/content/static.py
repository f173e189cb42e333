"""Publishes files of static/."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from generator.build.load import changed_meanwhile
from generator.output.files import Files
from generator.store.files import read_bytes
from generator.store.own_files import STATIC


def files(home: Path, hashes: Mapping[str, str]) -> Files:
    for path, digest in hashes.items():
        content = read_bytes(home / STATIC / path)
        if sha256(content).hexdigest() != digest:
            raise changed_meanwhile(home / STATIC / path)
        yield (path,), content
