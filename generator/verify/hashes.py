"""The protocol's hashes, written a second time so that a fault in the build's tree cannot vouch for itself."""

from hashlib import sha256
from typing import Any


def leaf(ref: str, text: str) -> str:
    return sha256(f"{ref}\n{text}".encode()).hexdigest()


def node(left: str, right: str) -> str:
    return sha256(bytes.fromhex(left + right)).hexdigest()


def tree(leaves: list[str]) -> list[list[str]]:
    levels = [leaves]
    while len(level := levels[-1]) > 1:
        levels.append([node(level[i], level[min(i + 1, len(level) - 1)]) for i in range(0, len(level), 2)])
    return levels


def root(leaves: list[str]) -> str:
    return tree(leaves)[-1][0] if leaves else "none"


def siblings(levels: list[list[str]], index: int) -> list[str]:
    return [level[at if (at := (index >> k) ^ 1) < len(level) else -1] for k, level in enumerate(levels[:-1])]


def proves(proof: dict[str, Any], running: str, root: str | None) -> bool:
    """An odd node pairs with itself, so the index and the path's length must fit the count."""
    index, count, path = proof["index"], proof["count"], proof["path"]
    for k, sibling in enumerate(path):
        running = node(sibling, running) if index >> k & 1 else node(running, sibling)
    return bool(running == root and 0 <= index < count and len(path) == (count - 1).bit_length())
