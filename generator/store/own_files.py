"""content/ and static/, which stand beside corpus/: the owner's pages, and the files that are published as they are."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

import orjson

from generator import cache, windows
from generator.errors import InputError, naming_file
from generator.store.files import read_text
from generator.store.homes import home_of

CONTENT, STATIC = "content", "static"
MAX_FILES = 20_000
MAX_FILE_BYTES, MAX_PAGE_BYTES = 200 * 2**20, 2**20

_CLUTTER = ("thumbs.db", "desktop.ini")
_PART = re.compile(rf'(?!{windows.DEVICE})[^\\/:*?"<>|#%]{{1,100}}(?<![. ])', re.IGNORECASE)
_MAX_DEPTH = 10
_CODE_OR_COMMENT = re.compile(
    r"(?P<code>^(?P<fence>```|~~~).*?^(?P=fence)|`[^`\n]+`)|(?<!\\)<!--.*?(?:(?P<end>-->)|\Z)", re.DOTALL | re.MULTILINE
)


class OwnFilesTable(TypedDict):
    """tables/files.json, from which `verify` and a mirror learn of these files."""

    pages: dict[str, str]
    static: dict[str, str]


@dataclass(frozen=True)
class OwnFiles:
    pages: Mapping[str, str] = field(default_factory=dict)
    """The Markdown of each file in content/, without its comments, by its path there."""
    static: Mapping[str, str] = field(default_factory=dict)
    """The SHA-256 of each file in static/, by its path there, which is its address."""
    home: Path | None = None
    """The folder that holds the two. A site that is rebuilt from its tables has none."""

    @property
    def table(self) -> bytes:
        """Empty if there is no file."""
        table: OwnFilesTable = {"pages": dict(self.pages), "static": dict(self.static)}
        return orjson.dumps(table) if self.pages or self.static else b""

    @property
    def digest(self) -> str:
        return hashlib.sha256(table).hexdigest() if (table := self.table) else ""


def folders(corpus_folder: Path) -> list[Path]:
    return [home_of(corpus_folder) / name for name in (CONTENT, STATIC)]


def read(home: Path) -> OwnFiles:
    pages = {name: read_page(path) for name, path in _files(home / CONTENT, MAX_PAGE_BYTES)}
    return OwnFiles(pages, _hashes(home / STATIC, dict(_files(home / STATIC, MAX_FILE_BYTES))), home)


def from_table(table: OwnFilesTable) -> OwnFiles:
    """The table may be a stranger's, so no name in it may lead out of its folder."""
    if len(names := [*table["pages"], *table["static"]]) > 2 * MAX_FILES:
        raise InputError(f"tables/files.json lists over {MAX_FILES:,} files.")
    if wrong := [name for name in names if not is_publishable(name)]:
        raise InputError(f"tables/files.json lists {wrong[0][:80]!r}, which cannot be a file of a site.")
    return OwnFiles(table["pages"], table["static"])


def is_publishable(name: str) -> bool:
    """Whether every system can store this path, and every host can serve it."""
    parts = name.removeprefix(".well-known/").split("/")
    is_plain = name.isprintable() and all(_PART.fullmatch(part) and part[0] != "." for part in parts)
    return is_plain and len(parts) <= _MAX_DEPTH


def read_page(path: Path) -> str:
    if path.suffix.lower() not in (".md", ".markdown"):
        raise InputError(f"{path} is not Markdown. Name a page NAME.md, and put any other file in {STATIC}/.")
    text = read_text(path)

    def blank(comment: re.Match[str]) -> str:
        """Line numbers stay as they are, for messages."""
        if comment["code"]:
            return comment[0]
        if not comment["end"]:
            line = text.count("\n", 0, comment.start()) + 1
            raise InputError(f"{path}:{line}: this comment has no end. Close it with -->, or start it with a \\.")
        return "\n" * comment[0].count("\n")

    return _CODE_OR_COMMENT.sub(blank, text)


def _files(top: Path, max_bytes: int) -> Iterator[tuple[str, Path]]:
    for count, path in enumerate(_walk(top) if top.is_dir() else (), 1):
        name = path.relative_to(top).as_posix()
        if count > MAX_FILES:
            raise InputError(f"{top} has over {MAX_FILES:,} files. Keep the rest on another host.")
        if not path.is_file() or (path.is_symlink() and not path.resolve().is_relative_to(top.resolve())):
            raise InputError(f"{path} is a link, or no plain file, and is not published. Put a copy in its place.")
        if not is_publishable(name):
            raise InputError(
                f'{str(path)!r} cannot be an address on every host. Rename it: use none of \\ : * ? " < > | # %, '
                f"at most 100 characters and {_MAX_DEPTH} folders, and no name that Windows reserves."
            )
        if path.stat().st_size > max_bytes:
            raise InputError(f"{path} is over {max_bytes >> 20} MB. Make it smaller, or keep it on another host.")
        yield name, path


def _walk(folder: Path, *, is_top: bool = True) -> Iterator[Path]:
    """Hidden files, and those that editors and systems leave, are private."""
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        is_hidden = path.name.startswith((".", "~$")) and not (is_top and path.name == ".well-known")
        if not (is_hidden or path.name.endswith("~") or path.name.lower() in _CLUTTER):
            yield from _walk(path, is_top=False) if path.is_dir() and not path.is_symlink() else [path]


def _hashes(top: Path, paths: Mapping[str, Path]) -> dict[str, str]:
    """Recordings may be gigabytes, so the user's cache keeps the hash of each file that has not been touched."""
    if not paths:
        return {}
    memory, earlier = cache.file(top, "hashes"), {}
    with suppress(OSError, ValueError, TypeError):
        earlier = dict(json.loads(memory.read_bytes()))
    stamps = {name: _stamp(name, path) for name, path in paths.items()}
    now = {stamps[name]: earlier.get(stamps[name]) or hash_of(path) for name, path in paths.items()}
    if now != earlier:
        with suppress(OSError):
            memory.parent.mkdir(parents=True, exist_ok=True)
            memory.write_text(json.dumps(now))
    return {name: now[stamps[name]] for name in paths}


def _stamp(name: str, path: Path) -> str:
    status = path.stat()
    return f"{name} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def hash_of(path: Path) -> str:
    with naming_file(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
