"""Gathers the bytes of files, folders, archives and URLs, within a limit on their unpacked size."""

import gzip
import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from generator.errors import InputError, naming_file
from generator.ingest import limits, unpacking
from generator.progress import Progress
from generator.protocol.addresses import is_url
from generator.store.files import decode

MAX_BYTES = 256 * 2**20
MAX_FILES = 10_000
MAX_NESTING = 3
_NAME_THE_ENCODING = "Name its encoding with --encoding, such as windows-1252 for Western or windows-1251 for Cyrillic."


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    named: bool
    """The user named this very file, so it cannot be passed over as a README in a folder can."""

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name.replace("\\", "/"))

    @property
    def is_utf8(self) -> bool:
        limits.check(self.name, len(self.content), limits.TEXT_FILE_BYTES)
        return self.content.decode(errors="ignore").encode() == self.content

    def text(self, encoding: str, advice: str = _NAME_THE_ENCODING) -> str:
        limits.check(self.name, len(self.content), limits.TEXT_FILE_BYTES)
        try:
            return decode(self.name, self.content, encoding, advice)
        except LookupError:
            raise InputError(f"{encoding!r} is not an encoding. Try --encoding windows-1252 or utf-16le.") from None


def encrypted(name: str) -> InputError:
    return InputError(f"{name}: this module is encrypted, so harness cannot read it. Ask its publisher for the text.")


class InputBudget:
    """What is left of the limits, across all inputs."""

    def __init__(self) -> None:
        self.bytes, self.files = MAX_BYTES, MAX_FILES

    def check(self, name: str, size: int) -> None:
        if size > self.bytes:
            raise InputError(f"{name}: the input is over {MAX_BYTES >> 20} MB once unpacked, which no Bible text is.")

    def spend(self, name: str, size: int) -> None:
        self.check(name, size)
        self.bytes -= size

    def count_file(self, name: str) -> None:
        self.files -= 1
        if self.files < 0:
            raise InputError(f"{name}: the input has over {MAX_FILES:,} files. Name only the Bible's own folder.")

    def read(self, name: str, stream: IO[bytes] | gzip.GzipFile) -> bytes:
        self.count_file(name)
        content = stream.read(self.bytes + 1)
        self.check(name, len(content))
        return content


def gather(inputs: Sequence[str], progress: Progress, unread: list[str] | None = None) -> list[File]:
    """`unread` is given the names of the hidden files and folders, and of the links that were not followed."""
    budget, skipped = InputBudget(), dict[str, None]()
    files: list[File] = []
    for given in inputs:
        for file in _fetch(given, budget, progress, skipped):
            files += _unpack(file, budget, 0, skipped)
    if unread is not None:
        unread += skipped
    return files


def read_one(given: str, progress: Progress) -> bytes:
    """A file's or a URL's own bytes, even if it is an archive."""
    if not is_url(given) and Path(given).is_dir():
        raise InputError(f"{given} is a folder. Name one file.")
    return next(_fetch(given, InputBudget(), progress, {})).content


def _fetch(given: str, budget: InputBudget, progress: Progress, skipped: dict[str, None]) -> Iterator[File]:
    if is_url(given):
        yield File(given, _download(given, budget, progress), named=True)
        return
    top = Path(given)
    if not top.exists():
        raise InputError(f"{given}: there is no such file or folder.")
    inside = (path for path in sorted(top.rglob("*")) if _wanted(path.relative_to(top).parts, skipped))
    for path in inside if top.is_dir() else [top]:
        if path != top and not path.is_file():
            if path.is_symlink() or not path.is_dir():
                skipped[str(path)] = None
            continue
        budget.check(str(path), path.stat().st_size)
        with naming_file(path), path.open("rb") as stream:
            content = budget.read(str(path), stream)
        yield File(str(path), content, named=path == top)


def _download(url: str, budget: InputBudget, progress: Progress) -> bytes:
    import httpx

    content = bytearray()
    try:
        # httpx would unpack a compressed answer with no limit. One that is gzipped all the same is unpacked later.
        plain = {"Accept-Encoding": "identity"}
        with httpx.stream("GET", url, headers=plain, follow_redirects=True, timeout=30) as response:
            if response.status_code != 200:
                raise httpx.HTTPError(f"the server answered {response.status_code}")
            size = int(response.headers.get("Content-Length", 0))
            budget.check(url, size)
            for chunk in progress.count(response.iter_raw(2**16), size // 2**16 + 1 if size else None, "Downloading"):
                content += chunk
                budget.check(url, len(content))
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise InputError(
            f"Cannot download {url} ({error}).\nFetch that file some other way, and give its path to the same command."
        ) from None
    return bytes(content)


def _unpack(file: File, budget: InputBudget, depth: int, skipped: dict[str, None]) -> Iterator[File]:
    budget.spend(file.name, len(file.content))
    if not file.content.startswith((b"\x1f\x8b", b"PK\x03\x04")):
        if file.named and file.content and file.name.lower().endswith(".zip"):
            raise InputError(
                f"{file.name} is not a zip archive that holds files. If it was downloaded, fetch it again."
            )
        yield file
        return
    if depth == MAX_NESTING:
        raise InputError(f"{file.name}: archives are nested over {MAX_NESTING} deep. Unpack it first.")
    try:
        for member in _members(file, budget, skipped):
            yield from _unpack(member, budget, depth + 1, skipped)
    except unpacking.ERRORS as error:
        raise InputError(f"{file.name}: the archive cannot be unpacked ({error}).") from None


def _members(file: File, budget: InputBudget, skipped: dict[str, None]) -> Iterator[File]:
    packed = io.BytesIO(file.content)
    if not file.content.startswith(b"PK"):
        yield File(file.name.removesuffix(".gz"), budget.read(file.name, gzip.GzipFile(fileobj=packed)), file.named)
        return
    archive = zipfile.ZipFile(packed)
    members = [info for info in archive.infolist() if not info.is_dir() and _wanted(info.filename.split("/"), skipped)]
    budget.check(file.name, sum(max(info.file_size, info.compress_size) for info in members))
    for info in sorted(members, key=lambda info: info.filename):
        budget.count_file(file.name)
        budget.check(file.name, info.file_size)
        yield File(f"{file.name}/{info.filename}", unpacking.zip_member(archive, info), named=False)


def _wanted(parts: Sequence[str], skipped: dict[str, None]) -> bool:
    hidden = [part for part in parts if part.startswith((".", "__MACOSX")) and part not in (".", "..")]
    skipped.update(dict.fromkeys(hidden[:1]))
    return not hidden
