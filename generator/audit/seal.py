"""Checks a signed source's seal against its export, and says what the signatures cover.

Like chain.py, this states the format a second time, so that the code that signs cannot vouch for itself.
"""

import json
import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from generator.audit.chain import raw
from generator.audit.expected import Document, Expected
from generator.audit.inspection import MALFORMED, Inspection
from generator.scripture.parts import FACTS_BESIDE_THE_TEXT, all_in_words, in_words

_TEXT = "the verses, titles and headings"
_NEVER_SIGNED = "the edition's name, language and licence"


@dataclass(frozen=True)
class Coverage:
    """Each item is a phrase, such as "the markup layer"."""

    covered: list[str]
    uncovered: list[str]
    added: list[str]
    """The layers and notes that came after signing. Anyone can sign a note, so a mirror may have added one."""
    broken: list[str]
    """A sentence for each part that was signed, and now differs or is missing."""


def check_seal(inspection: Inspection, expected: Expected, publisher: str) -> Coverage:
    """`publisher` is the one whose chain holds."""
    seal = expected.signed.get("seal") if expected.signed else None
    if seal and not _holds(seal, expected, publisher):
        inspection.fault(f"exports/{expected.source}.jsonl.gz", "its seal is not the publisher's")
        seal = None
    sealed: dict[str, str] = seal["parts"] if seal else {}
    if inspection.prefix:
        # The site's layers are the default source's concern, which this one may have been when it was signed.
        sealed = {name: digest for name, digest in sealed.items() if not name.startswith("siteLayers/")}
    header = expected.header | {"notes": {note["action"]: note for note in expected.notes}}
    facts = [name for name in FACTS_BESIDE_THE_TEXT if header.get(name) and name not in sealed]
    addable = [f"{kind}/{name}" for kind in ("layers", "siteLayers", "notes") for name in header.get(kind, ())]
    added = all_in_words([name for name in addable if name not in sealed])
    covered, broken = [], []
    for name, digest in sealed.items():
        value = _value_at(header, name)
        if sha256(_canonical(value)).hexdigest() != digest:
            found = "lacks" if value is None else "has another version of"
            broken.append(f"the site {found} {in_words(name)}, which the publisher signed")
        elif value or name == "bookNames":
            covered.append(name)
    return Coverage([_TEXT, *all_in_words(covered)], [*all_in_words(facts), *added, _NEVER_SIGNED], added, broken)


def _holds(seal: Document, expected: Expected, publisher: str) -> bool:
    message = b"harness seal 1\n" + _canonical({"source": expected.source, "pin": expected.pin, "parts": seal["parts"]})
    try:
        VerifyKey(raw(publisher, is_hash=True)[3:35]).verify(message, raw(seal["signature"]))
    except (CryptoError, *MALFORMED):
        return False
    return all(re.fullmatch(r"[\w/-]{1,80}", name) for name in seal["parts"])


def _value_at(header: Document, path: str) -> Any:
    value: Any = header
    for key in path.split("/"):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _canonical(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
