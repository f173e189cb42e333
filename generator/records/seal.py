"""The seal: one signature, beside the chain, of what an edition and its site have besides the text.

Its format never changes. Each part is named by its path in the first line of the export or, after `site/`, in
tables/build.json. Those two documents are all that `verify` rebuilds a site from, so the seal covers all of its inputs.
"""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, TypedDict

import orjson
from nacl.signing import SigningKey

from generator.model import beside_the_text
from generator.model.edition import Edition
from generator.model.parts import is_of_the_site
from generator.records.actions import is_signed_by
from generator.records.hashes import Hash

_LEFT_TO_A_MIRROR = ("version", "libraries", "base", "host", "dialect")
"""These settings, and each source's layout, say how and where the same content is served."""
_PREFIX = b"harness seal 1\n"
"""No action of a chain starts like this, so neither kind of signature can pass for the other."""


class Seal(TypedDict):
    parts: dict[str, str]
    """The SHA-256 of each part, by its name."""
    signature: str


def parts_of(edition: Edition) -> dict[str, str]:
    """A fact that the edition lacks is sealed as null."""
    values = beside_the_text.of(edition)
    values |= {f"layers/{name}": rows for name, rows in (values.pop("layers") or {}).items()}
    values |= {f"notes/{note['action']}": note for note in values.pop("notes") or ()}
    return {name: _digest(value) for name, value in values.items()}


def parts_of_site(build_table: Mapping[str, Any], layer_digests: Mapping[str, str]) -> dict[str, str]:
    """Every source's seal has these, so that it does not matter which is the default."""
    settings = {key: value for key, value in build_table.items() if value and key not in _LEFT_TO_A_MIRROR}
    settings["sources"] = {source: True for source, facts in settings["sources"].items() if facts["status"] == "pinned"}
    values: dict[str, object] = {f"siteLayers/{name}": digest for name, digest in layer_digests.items()}
    for key, value in settings.items():
        is_table = isinstance(value, dict)
        values |= {f"site/{key}/{name}": each for name, each in value.items()} if is_table else {f"site/{key}": value}
    return {name: _digest(value) for name, value in values.items()}


def sign(source: str, edition: Edition, site_parts: Mapping[str, str], key: SigningKey) -> Seal:
    parts = dict(sorted({**parts_of(edition), **site_parts}.items()))
    return {"parts": parts, "signature": b64encode(key.sign(_message(source, edition, parts)).signature).decode()}


def holds(seal: Seal, source: str, edition: Edition, publisher: Hash) -> bool:
    """Whether the publisher made it for this source. Its parts may have changed since."""
    try:
        signature = b64decode(seal["signature"], validate=True)
    except ValueError:
        return False
    return is_signed_by(publisher, _message(source, edition, seal["parts"]), signature)


def differences(sealed: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    """The names of the parts that were changed, added or removed."""
    nothing = _digest(None)
    return [name for name in {**now, **sealed} if sealed.get(name, nothing) != now.get(name, nothing)]


def site_differences(sealed: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    """A site may hold only some of the sealed editions, and then needs another default if it lacks the sealed one."""
    absent = {name for name in sealed if name.startswith(("site/sources/", "site/registered/")) and name not in now}
    if any(_digest(name.rpartition("/")[2]) == sealed.get("site/default") for name in absent):
        absent.add("site/default")
    return [name for name in differences(sealed, now) if is_of_the_site(name) and name not in absent]


def present(parts: Mapping[str, str]) -> list[str]:
    """The names of the parts that are not null."""
    return differences({}, parts)


def _message(source: str, edition: Edition, parts: Mapping[str, str]) -> bytes:
    return _PREFIX + _canonical({"source": source, "pin": edition.pin.digest, "parts": parts})


def _digest(value: object) -> str:
    return sha256(_canonical(value)).hexdigest()


def _canonical(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)
