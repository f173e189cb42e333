"""The seal: one signature, beside the chain, of what an edition has besides its text.

Its format never changes. Each part is named by its path in the first line of the export, so a later release can seal
more of that line, and an earlier one can still check the signature.
"""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from hashlib import sha256
from typing import TypedDict

import orjson
from nacl.signing import SigningKey

from generator.records.actions import is_signed_by
from generator.records.hashes import Hash
from generator.scripture.edition import Edition

LAYER, SITE_LAYER, NOTE = ADDABLE = "layers/", "siteLayers/", "notes/"
_PREFIX = b"harness seal 1\n"
"""No action of a chain starts like this, so neither kind of signature can pass for the other."""


class Seal(TypedDict):
    parts: dict[str, str]
    """The SHA-256 of each part, by its name."""
    signature: str


def parts_of(edition: Edition) -> dict[str, str]:
    """A fact that the edition lacks is sealed as null, so that nobody else can add it."""
    metadata = edition.metadata
    values: dict[str, object] = {
        "bookNames": metadata.book_names,
        "aliases": metadata.aliases or None,
        "numbering": metadata.numbering or None,
        "supersedes": metadata.supersedes and metadata.supersedes.to_json(),
        **{LAYER + name: layer.to_json() for name, layer in edition.layers.items()},
        **{SITE_LAYER + name: digest for name, digest in (edition.site_layers or {}).items()},
        **{NOTE + note["action"]: note for note in edition.notes},
    }
    return {name: _digest(values[name]) for name in sorted(values)}


def sign(source: str, edition: Edition, key: SigningKey) -> Seal:
    parts = parts_of(edition)
    return {"parts": parts, "signature": b64encode(key.sign(_message(source, edition, parts)).signature).decode()}


def holds(seal: Seal, source: str, edition: Edition, publisher: Hash) -> bool:
    """Whether the publisher made it for this source. Its parts may have changed since."""
    try:
        signature = b64decode(seal["signature"], validate=True)
    except ValueError:
        return False
    return is_signed_by(publisher, _message(source, edition, seal["parts"]), signature)


def changed_parts(seal: Seal | None, edition: Edition) -> list[str]:
    """What was changed or removed after signing, and the layers and notes that were added."""
    sealed, now = seal["parts"] if seal else {}, parts_of(edition)
    if edition.site_layers is None:
        # It may have been the default source when it was signed. The site's layers are no longer its concern.
        sealed = {name: digest for name, digest in sealed.items() if not name.startswith(SITE_LAYER)}
    changed = [name for name, digest in sealed.items() if now.get(name, _digest(None)) != digest]
    return changed + [name for name in now if name.startswith(ADDABLE) and name not in sealed]


def _message(source: str, edition: Edition, parts: Mapping[str, str]) -> bytes:
    return _PREFIX + _canonical({"source": source, "pin": edition.pin.digest, "parts": parts})


def _digest(value: object) -> str:
    return sha256(_canonical(value)).hexdigest()


def _canonical(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)
