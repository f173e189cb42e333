"""Checks the seals against the two documents that a site is rebuilt from: each export's first line, and its settings.

Every key of those must be sealed, but for the few that are named here. Like chain.py, this states the format a second
time, so that the code that signs cannot vouch for itself.
"""

import json
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256

import orjson
from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from generator.errors import SiteError
from generator.fetch.mounts import Mount
from generator.fetch.reader import MAX_BYTES, Reader, read_json
from generator.model.parts import all_in_words, in_words, is_of_the_site
from generator.verify.expected import Document, Expected
from generator.verify.inspection import MALFORMED, Inspection
from generator.verify.signatures.chain import raw

_IN_THE_CHAIN = ("kind", "source", "verses", "leaf", "merkleRoot", "pin", "apparatus", "readingOrder", "signed")
_LEFT_TO_A_MIRROR = ("version", "libraries", "base", "host", "dialect")
_EDITIONS = ("site/sources/", "site/registered/")
_OF_ITS_OWN_SITE = (
    "title",
    "language",
    "default",
    "logo",
    "menu",
    "copyright",
    "downloads",
    "compatible",
    "language_names",
)
_LEFT_TO_A_LIBRARY = (*(f"site/{key}" for key in _OF_ITS_OWN_SITE), *_EDITIONS)
"""A site that holds one of the publisher's editions among others has its own name and its own list."""
_NULL = sha256(b"null").hexdigest()


@dataclass(frozen=True)
class Coverage:
    """The names of parts."""

    covered: list[str] = field(default_factory=list)
    unsigned: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)

    @property
    def gaps(self) -> list[str]:
        return self.unsigned + self.changed + self.missing

    def without(self, parts: Collection[str]) -> "Coverage":
        lists = (self.covered, self.unsigned, self.changed, self.missing)
        return Coverage(*([name for name in names if name not in parts] for names in lists))

    def complaints(self) -> list[str]:
        return [
            *(f"the site has another version of {in_words(name)}, which the publisher signed" for name in self.changed),
            *(f"the site lacks {in_words(name)}, which the publisher signed" for name in self.missing),
            *([f"the publisher has not signed {', '.join(all_in_words(self.unsigned))}"] if self.unsigned else []),
        ]


def check_seal(inspection: Inspection, expected: Expected, publisher: str) -> Coverage:
    """What a source has besides its text. `publisher` is the one whose chain holds."""
    header, sealed = expected.header, _sealed_parts(expected.header, publisher)
    if sealed is None and expected.signed and "seal" in expected.signed:
        inspection.fault(f"exports/{expected.source}.jsonl.gz", "its seal is not the publisher's")
    found = {key: value for key, value in header.items() if key not in (*_IN_THE_CHAIN, "siteLayers")}
    found |= {f"layers/{name}": rows for name, rows in found.pop("layers", {}).items()}
    found |= {f"notes/{note['action']}": note for note in found.pop("notes", ())}
    return _compare({name: digest for name, digest in (sealed or {}).items() if not is_of_the_site(name)}, found)


def check_site_seal(reader: Reader, mounts: list[Mount], publisher: str, *, one_source: bool) -> Coverage:
    """What the site has once, by whichever of the publisher's seals comes closest. Parts of two are never combined."""
    headers = [_first_line(reader, mount) for mount in mounts]
    found = _site_values(reader, headers[0])
    candidates = []
    for sealed in [_sealed_parts(header, publisher) or {} for header in headers]:
        coverage = _compare({name: digest for name, digest in sealed.items() if is_of_the_site(name)}, found)
        # A mirror may hold only some of the editions, and then needs another default if it lacks the publisher's.
        optional = [name for name in coverage.missing if one_source or name.startswith(_EDITIONS)]
        absent = [name.removeprefix(_EDITIONS[0]) for name in coverage.missing if name.startswith(_EDITIONS[0])]
        optional += ["site/default"] if sealed.get("site/default") in set(map(_digest, absent)) else []
        own = [name for name in coverage.gaps if one_source and name.startswith(_LEFT_TO_A_LIBRARY)]
        candidates.append(coverage.without(optional + own))
    return min(candidates, key=lambda coverage: (len(coverage.gaps), -len(coverage.covered), len(coverage.unsigned)))


def _compare(sealed: Mapping[str, str], found: Mapping[str, object]) -> Coverage:
    coverage = Coverage()
    for name, value in found.items():
        if sealed.get(name) == _digest(value):
            coverage.covered.append(name)
        else:
            (coverage.unsigned if sealed.get(name, _NULL) == _NULL else coverage.changed).append(name)
    coverage.missing.extend(name for name, digest in sealed.items() if name not in found and digest != _NULL)
    return coverage


def _site_values(reader: Reader, default_header: Document) -> Document:
    """The audit and the rebuild report a document that is damaged."""
    found: Document = {}
    with suppress(SiteError, *MALFORMED):
        found |= {f"siteLayers/{name}": digest for name, digest in default_header.get("siteLayers", {}).items()}
        for key, value in read_json(reader, "tables/build.json").items():
            if key == "sources":
                found |= {f"site/{key}/{name}": True for name, facts in value.items() if facts["status"] == "pinned"}
            elif value and key not in _LEFT_TO_A_MIRROR:
                is_table = isinstance(value, dict)
                found |= {f"site/{key}/{name}": value[name] for name in value} if is_table else {f"site/{key}": value}
    return found


def _first_line(reader: Reader, mount: Mount) -> Document:
    packed = reader.read(f"{mount.prefix}exports/{mount.source}.jsonl.gz") or b""
    with suppress(zlib.error, *MALFORMED):
        return dict(orjson.loads(zlib.decompressobj(wbits=31).decompress(packed, MAX_BYTES).partition(b"\n")[0]))
    return {}


def _sealed_parts(header: Document, publisher: str) -> dict[str, str] | None:
    """None unless the export has a seal that the publisher made for it."""
    try:
        seal = header["signed"]["seal"]
        signed = _canonical({"source": header["source"], "pin": header["pin"], "parts": seal["parts"]})
        VerifyKey(raw(publisher, is_hash=True)[3:35]).verify(b"harness seal 1\n" + signed, raw(seal["signature"]))
        return dict(seal["parts"])
    except (CryptoError, *MALFORMED):
        return None


def _digest(value: object) -> str:
    return sha256(_canonical(value)).hexdigest()


def _canonical(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
