"""GET /api/{dna}/{zome}/{function}: turns JSON into the MessagePack of a zome call, and its result back."""

import asyncio
import binascii
import re
from base64 import urlsafe_b64decode
from typing import Any

import msgpack
import orjson
from starlette.exceptions import HTTPException
from starlette.requests import Request

from generator.linker import fields
from generator.linker.conductor import sockets
from generator.linker.conductor.calling import Call, Conductor
from generator.linker.conductor.sockets import Refusal

PATH = "/api/{dna_hash}/{zome}/{function}"

_NO_SUCH_FUNCTION = re.compile("ZomeError: Zome not found|Attempted to call a zome function that doesn't exist")


async def answer(conductor: Conductor, request: Request) -> bytes:
    """The result's JSON."""
    if request.method != "GET":
        raise HTTPException(405, "A zome call takes GET.", {"Allow": "GET"})
    names = request.path_params
    call = Call(fields.dna(names), names["zome"], names["function"], _payload(request.query_params.getlist("payload")))
    try:
        result = await conductor.call(call)
    except Refusal as refusal:
        raise _callers_fault(call, refusal) or refusal from None
    # A large result would hold up the reads of verses.
    return await asyncio.to_thread(_as_json, result)


def _payload(given: list[str]) -> bytes:
    """With none, the zome gets nil."""
    try:
        if len(given) > 1 or not re.fullmatch("[A-Za-z0-9_-]*={0,2}", text := "".join(given)):
            raise binascii.Error
        return bytes(msgpack.packb(orjson.loads(urlsafe_b64decode(f"{text}==")) if text else None))
    except binascii.Error:
        raise fields.BadMessage("payload must be given once, in URL-safe base64.") from None
    except ValueError:
        raise fields.BadMessage("payload is not the base64 of JSON, or is nested too deeply.") from None


def _callers_fault(call: Call, refusal: Refusal) -> HTTPException | None:
    """The conductor calls all of these internal errors, and only its words tell them apart."""
    if f"Deserialize({list(call.payload)})" in refusal.message:
        return fields.BadMessage(f"payload does not have the form that {call.function[:100]} takes.")
    if _NO_SUCH_FUNCTION.match(refusal.message):
        return HTTPException(404, f"That DNA has no function {call.function[:100]!r} in a zome {call.zome[:100]!r}.")
    return None


def _as_json(result: bytes) -> bytes:
    """Bytes become lists of numbers, which a zome also takes."""
    try:
        value = msgpack.unpackb(result, object_pairs_hook=_map, strict_map_key=False)
        return orjson.dumps(value, default=list, option=orjson.OPT_NON_STR_KEYS)
    except (TypeError, ValueError):
        raise sockets.not_understood() from None


def _map(pairs: list[tuple[Any, Any]]) -> object:
    """JSON's keys are text, so a map by hashes or the like becomes a list of pairs."""
    return dict(pairs) if all(isinstance(key, str | int) for key, _ in pairs) else pairs
