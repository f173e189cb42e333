"""corpus/{id}/signatures.json: who signed a pinned source, a signature for each action of its chain, and the seal."""

from base64 import b64decode, b64encode
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NotRequired, TypedDict

import orjson

from generator.errors import InputError
from generator.model.edition import Edition
from generator.model.parts import all_in_words, is_of_the_site
from generator.records import chain, entries, hashes, seal
from generator.records.seal import Seal
from generator.store.files import FORMAT, format_json, read_text


class SignaturesDocument(TypedDict):
    schema: int
    source: str
    publisher: str
    signatures: list[str]
    seal: NotRequired[Seal]


@dataclass(frozen=True)
class Signatures:
    source: str
    publisher: hashes.Hash
    values: tuple[bytes, ...]
    seal: Seal | None = None
    """Release 0.1 made none."""

    @property
    def parts(self) -> dict[str, str]:
        return self.seal["parts"] if self.seal else {}

    @property
    def document(self) -> SignaturesDocument:
        """Exports carry this too, so that a mirror keeps the publisher's signatures."""
        values = [b64encode(value).decode() for value in self.values]
        document = SignaturesDocument(
            schema=entries.SCHEMA, source=self.source, publisher=self.publisher.text, signatures=values
        )
        if self.seal:
            document["seal"] = self.seal
        return document

    @property
    def file(self) -> bytes:
        return format_json({"format": FORMAT, **self.document})


def parse(place: object, text: str | bytes) -> Signatures:
    try:
        document = orjson.loads(text)
        if document["schema"] != entries.SCHEMA:
            raise InputError(f"{place}: these signatures are of a schema that this release lacks. Upgrade harness.")
        values = tuple(b64decode(value, validate=True) for value in document["signatures"])
        if publisher := hashes.parse(document["publisher"], hashes.AGENT):
            return Signatures(str(document["source"]), publisher, values, _parse_seal(document.get("seal")))
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise InputError(f"{place}: the signatures are damaged. Restore them, or sign the source again.")


def _parse_seal(document: Any) -> Seal | None:
    if document is None:
        return None
    parts = {name: str(digest) for name, digest in sorted(document["parts"].items())}
    return {"parts": parts, "signature": str(document["signature"])}


def verify(place: object, signed: Signatures, source: str, edition: Edition) -> chain.Chain:
    found = chain.restore(source, edition, signed.publisher, signed.values)
    if found and (not signed.seal or seal.holds(signed.seal, source, edition, signed.publisher)):
        return found
    raise InputError(
        f"{place}: these are not {signed.publisher.text}'s signatures of {source} as it is pinned. "
        f"Restore them, or run `harness sign {source} --key FILE`."
    )


def read(path: Path) -> Signatures:
    return parse(path, read_text(path))


def not_covered(signed: Signatures, edition: Edition) -> str:
    """In words, what the edition has or lacks that its seal does not say. Empty if there is nothing."""
    sealed = {name: digest for name, digest in signed.parts.items() if not is_of_the_site(name)}
    return ", ".join(all_in_words(seal.differences(sealed, seal.parts_of(edition))))
