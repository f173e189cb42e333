"""Keeps private keys, and other private files, out of version control, and out of what is published."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from generator.errors import InputError, naming_file
from generator.protocol import addresses
from generator.records import keys
from generator.store import registry

_SITE_FOLDERS = ("corpus", "templates", "content", "static", "dist")
_NEVER_PUBLISHED = {".git", ".venv"}
_BUILT_IN_BULK = {"api", "foundation", "dht"}
"""In the output, these are too large to search at every build. `verify` fails for any file that is added to them."""


def refuse_published_place(key: Path) -> None:
    for folder in key.resolve().parents:
        is_part_of_a_site = folder.name in _SITE_FOLDERS and _is_site(folder.parent)
        if is_part_of_a_site or (folder / registry.FILE).exists() or (folder / addresses.DISCOVERY).exists():
            raise InputError(
                f"{key} is inside {folder}, which goes to your host. Keep a private key elsewhere, as in ~/bible.key."
            )


def hide_from_git(file: Path) -> Path | None:
    """If the file is in a site or a repository, name it in the .gitignore beside it. Returns that if it changed."""
    file = file.resolve()
    if not any(_is_site(folder) or (folder / ".git").exists() for folder in file.parents):
        return None
    path, rule = file.with_name(".gitignore"), os.fsencode(ignore_rule(file.name))
    with naming_file(path):
        content = path.read_bytes() if path.exists() else b""
        if rule in content.splitlines():
            return None
        with path.open("ab") as rules:
            rules.write((b"\n" if content and not content.endswith(b"\n") else b"") + rule + b"\n")
    return path


def ignore_rule(name: str) -> str:
    """The line of a .gitignore for this path beside it, with nothing in the path read as a pattern."""
    return "/" + re.sub(r"[\\*?\[ ]", r"\\\g<0>", name).replace("\n", "?")


def refuse_to_publish(read: Iterable[Path | None], out: Path) -> None:
    for folder in filter(None, (*read, out)):
        if key := next(keys_in(folder, out), None):
            raise InputError(
                f"{key} holds 64 hex digits, as a private key does, and would go to your host. Move it out of the "
                "site. If it is a key and has been deployed or pushed, make a new one with `harness keygen`."
            )


def keys_in(top: Path, out: Path) -> Iterator[Path]:
    """`out` is where the site is built."""
    for folder, inner, names in os.walk(top):
        too_large = _BUILT_IN_BULK if Path(folder).is_relative_to(out) else set()
        inner[:] = sorted(set(inner) - _NEVER_PUBLISHED - too_large)
        for path in (Path(folder, name) for name in sorted(names)):
            # Another build may be moving its files about.
            with suppress(OSError):
                if path.is_file() and path.stat().st_size <= keys.MAX_BYTES and keys.seed_in(path):
                    yield path


def _is_site(folder: Path) -> bool:
    return (folder / "corpus" / registry.FILE).exists()
