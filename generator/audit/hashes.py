"""The protocol's hashes, written a second time so that a fault in the build's tree cannot vouch for itself."""

from hashlib import sha256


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
    return [level[min((index >> k) ^ 1, len(level) - 1)] for k, level in enumerate(levels[:-1])]
