"""The protocol's Merkle tree: SHA-256 over raw digests, an odd node pairing with itself."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

LEAF_RULE = "sha256(`${bookId}.${chapter}.${verse}\\n${text}`)"
"""The leaf rule as documents state it. Clients of the live service compare this string."""

TILE_HEIGHT = 8
"""A compact source's tree is stored in tiles of 256 leaves."""


def leaf(ref: str, text: str) -> bytes:
    return leaves([ref], [text])[0]


def leaves(refs: Iterable[str], texts: Iterable[str]) -> list[bytes]:
    return [sha256(f"{ref}\n{text}".encode()).digest() for ref, text in zip(refs, texts, strict=True)]


def levels(leaves: Sequence[bytes]) -> list[list[bytes]]:
    """Every level from the leaves up to the root, padded so that each node below the root has a sibling."""
    tree = [list(leaves)]
    while len(level := tree[-1]) > 1:
        if len(level) % 2:
            level.append(level[-1])
        tree.append([sha256(left + right).digest() for left, right in zip(level[::2], level[1::2], strict=True)])
    return tree


def root(leaves: Sequence[bytes]) -> str:
    return levels(leaves)[-1][0].hex()


def sibling_paths(tree: list[list[bytes]], first: int, count: int) -> list[list[str]]:
    """For each of some leaves in a row, the siblings from the leaf upward, in hex.

    Neighbours share the upper part of their paths, so these are built from the top down.
    """
    above: list[list[str]] = [[]]
    for height in reversed(range(len(tree) - 1)):
        level, start, stop = tree[height], first >> height, (first + count - 1 >> height) + 1
        parent = start >> 1
        above = [[level[i ^ 1].hex(), *above[(i >> 1) - parent]] for i in range(start, stop)]
    return above
