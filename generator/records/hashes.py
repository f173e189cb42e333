"""Holochain's hashes: three bytes that give the kind, a 32-byte core, and four bytes that check it."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import blake2b

AGENT, ENTRY, ACTION, DNA, EXTERNAL = 0x20, 0x21, 0x29, 0x2D, 0x2F

_TEXT = re.compile("u[A-Za-z0-9_-]{52}")


class Hash(bytes):
    @property
    def text(self) -> str:
        return "u" + urlsafe_b64encode(self).decode()

    @property
    def core(self) -> bytes:
        """For an agent, the public key."""
        return self[3:35]


def wrap(kind: int, core: bytes) -> Hash:
    folded = int.from_bytes(blake2b(core, digest_size=16).digest())
    folded ^= folded >> 64
    location = (folded ^ folded >> 32) & 0xFFFFFFFF
    return Hash(bytes((0x84, kind, 0x24)) + core + location.to_bytes(4))


def of(kind: int, content: bytes) -> Hash:
    return wrap(kind, blake2b(content, digest_size=32).digest())


def parse(given: object, *kinds: int) -> Hash | None:
    """A hash of one of these kinds, from its text or its list of numbers. None if it is anything else."""
    if isinstance(given, str) and _TEXT.fullmatch(given):
        return from_bytes(urlsafe_b64decode(given[1:]), *kinds)
    if isinstance(given, list) and len(given) == 39 and all(type(n) is int and 0 <= n < 256 for n in given):
        return from_bytes(bytes(given), *kinds)
    return None


def from_bytes(raw: bytes, *kinds: int) -> Hash | None:
    found = Hash(raw)
    return found if len(found) == 39 and found[1] in kinds and found == wrap(found[1], found.core) else None


def prefixes(*kinds: int) -> str:
    """How the text of such hashes starts, for a message."""
    return " or ".join(wrap(kind, b"").text[:5] for kind in kinds)
