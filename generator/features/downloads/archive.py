"""Zip files that hold no clock and nothing of the system that wrote them."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress

_UNIX, _READABLE = 3, 0o100644 << 16


def write(files: Mapping[str, str]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, _READABLE
            # EPUB has a reader find its type at a fixed place.
            archive.writestr(entry, text.encode(), zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def is_alike(ours: bytes, theirs: bytes) -> bool:
    """The same entries with the same content, and no bytes between them. Only how each is deflated may differ."""
    with suppress(zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        own, other = (zipfile.ZipFile(io.BytesIO(content)) for content in (ours, theirs))
        if _outline(own, ours) == _outline(other, theirs):
            return all(_holds_only(theirs, entry, own.read(entry.filename)) for entry in other.infolist()) and (
                other.testzip() is None
            )
    return False


def _outline(archive: zipfile.ZipFile, content: bytes) -> object:
    entries = [(each.filename, each.file_size, each.CRC, each.compress_type, each.extra) for each in archive.infolist()]
    return entries, len(content) - sum(each.compress_size for each in archive.infolist())


def _holds_only(archive: bytes, entry: zipfile.ZipInfo, content: bytes) -> bool:
    start = entry.header_offset + len(entry.FileHeader())
    stored, unpacker = archive[start : start + entry.compress_size], zlib.decompressobj(wbits=-15)
    if entry.compress_type == zipfile.ZIP_STORED:
        return stored == content
    return unpacker.decompress(stored, len(content) + 1) == content and unpacker.eof and not unpacker.unused_data
