"""A publisher's key file: the 32-byte Ed25519 seed, in hex."""

import os
import re
from pathlib import Path

import webencodings
from nacl.signing import SigningKey

from generator.errors import InputError, OutputError


def generate(path: Path) -> SigningKey:
    key = SigningKey.generate()
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        raise OutputError(f"{path} exists already, and a key is never overwritten. Choose another name.") from None
    with open(descriptor, "w") as file:
        file.write(f"{bytes(key).hex()}\n")
        file.flush()
        os.fsync(descriptor)
    return key


def load(path: Path) -> SigningKey:
    with path.open("rb") as file:
        seed = webencodings.decode(file.read(1024), "utf-8")[0].strip()
    if not re.fullmatch("[0-9a-fA-F]{64}", seed):
        # The message never quotes the file, which may hold some other secret.
        raise InputError(f"{path} is not a key, which is 64 hex digits. `harness keygen FILE` makes one.")
    return SigningKey(bytes.fromhex(seed))
