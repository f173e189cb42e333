"""A publisher's key file: the 32-byte Ed25519 seed, in hex."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import webencodings

from generator.errors import InputError, naming_file

if TYPE_CHECKING:
    from nacl.signing import SigningKey

MAX_BYTES = 1024


def format_key(key: "SigningKey") -> bytes:
    return f"{bytes(key).hex()}\n".encode()


def seed_in(path: Path) -> bytes | None:
    """None if the file is no key."""
    with naming_file(path), path.open("rb") as file:
        seed = webencodings.decode(file.read(MAX_BYTES), "utf-8")[0].strip()
    return bytes.fromhex(seed) if re.fullmatch("[0-9a-fA-F]{64}", seed) else None


def load(path: Path) -> "SigningKey":
    from nacl.signing import SigningKey  # Every build looks for stray keys, and an unsigned one is spared this.

    if (seed := seed_in(path)) is None:
        # The message never quotes the file, which may hold some other secret.
        raise InputError(f"{path} is not a key, which is 64 hex digits. `harness keygen FILE` makes one.")
    return SigningKey(seed)
