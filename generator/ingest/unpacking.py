"""Unpacks compressed data, and stops at the size that it states. zipfile and pysword unpack first and measure after."""

import bz2
import copy
import lzma
import zipfile
import zlib

ERRORS = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)
_LZMA_MEMORY = 2**30


def zip_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    as_stored = copy.copy(member)
    as_stored.compress_type, as_stored.file_size = zipfile.ZIP_STORED, member.compress_size
    del as_stored.CRC  # It is that of the unpacked bytes.
    content = archive.read(as_stored)
    if member.compress_type == zipfile.ZIP_LZMA:
        content = content[4:9] + b"\xff" * 8 + content[9:]  # The header of an .lzma file whose size is not known
    if member.compress_type != zipfile.ZIP_STORED:
        method = zipfile.compressor_names.get(member.compress_type, "an unknown method")  # type: ignore[attr-defined]
        content = unpack(method, content, member.file_size)
    if len(content) != member.file_size or zlib.crc32(content) != member.CRC:
        raise zipfile.BadZipFile(f"{member.filename[:80]} does not have the size and checksum that it states")
    return content


def unpack(method: str, packed: bytes, size: int) -> bytes:
    """At most `size` bytes and one more, which shows that the size was false."""
    if method == "bzip2":
        return bz2.BZ2Decompressor().decompress(packed, size + 1)
    if method in ("lzma", "xz"):
        return lzma.LZMADecompressor(memlimit=_LZMA_MEMORY).decompress(packed, size + 1)
    if method in ("deflate", "zip"):  # SWORD's "zip" has zlib's header.
        return zlib.decompressobj(zlib.MAX_WBITS if method == "zip" else -zlib.MAX_WBITS).decompress(packed, size + 1)
    raise ValueError(f"it is packed with {method[:20]}, which harness cannot read")
