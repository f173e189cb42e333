"""Reads the fields of what a client sends, over HTTP or the WebSocket."""

from typing import Any

import orjson
from starlette.exceptions import HTTPException

from generator.records import hashes
from generator.records.hashes import Hash

Fields = dict[str, Any]


class BadMessage(HTTPException):
    """A 400 over HTTP, and an `error` or `auth_error` message on the WebSocket."""

    def __init__(self, detail: str) -> None:
        super().__init__(400, detail)


def parse(content: bytes | bytearray | str) -> Fields:
    try:
        fields = orjson.loads(content)
    except ValueError:
        raise BadMessage("This is not JSON. Send a JSON object.") from None
    if not isinstance(fields, dict):
        raise BadMessage("Send a JSON object.")
    return fields


def agent(fields: Fields, name: str = "agent_pubkey") -> Hash:
    return _hash(fields, name, hashes.AGENT)


def dna(fields: Fields) -> Hash:
    return _hash(fields, "dna_hash", hashes.DNA)


def _hash(fields: Fields, name: str, kind: int) -> Hash:
    given = fields.get(name)
    if not (found := hashes.parse(list(given) if isinstance(given, bytes) else given, kind)):
        raise BadMessage(f"{name} is missing or malformed. Give a whole hash that starts {hashes.prefixes(kind)}.")
    return found


def text(fields: Fields, name: str) -> str:
    if not isinstance(given := fields.get(name), str):
        raise BadMessage(f"{name} must be a string.")
    return given


def byte_list(fields: Fields, name: str) -> bytes:
    try:
        if isinstance(given := fields.get(name), list):
            return bytes(given)
    except (TypeError, ValueError):
        pass
    raise BadMessage(f"{name} must be a list of numbers from 0 to 255.")
