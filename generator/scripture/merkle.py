"""The protocol's Merkle tree: SHA-256 over raw digests, an odd node pairing with itself."""

from collections.abc import Sequence
from hashlib import sha256

LEAF_RULE = "sha256(`${bookId}.${chapter}.${verse}\\n${text}`)"
"""The leaf rule as documents state it. Clients of the live service compare this string."""


def leaf(ref: str, text: str) -> bytes:
    return sha256(f"{ref}\n{text}".encode()).digest()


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


def hex_levels(tree: list[list[bytes]]) -> list[list[str]]:
    """The levels below the root, in hex: what proofs are cut from."""
    return [[node.hex() for node in level] for level in tree[:-1]]


def path(tree: Sequence[Sequence[str]], index: int) -> list[str]:
    """The siblings of leaf `index` in `hex_levels`, from the leaf upward."""
    return [level[(index >> height) ^ 1] for height, level in enumerate(tree)]
