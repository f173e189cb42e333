"""Finds a DNA's cell in the conductor, and calls its zome with a key that the cell has authorised.

Each call opens its own sockets and asks afresh where the cell is. So nothing is stale after the conductor restarts,
or an app is disabled. Only grants are remembered, as each adds a record to its cell's chain for ever.
"""

import asyncio
import secrets
import time
from hashlib import sha512
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import msgpack
import msgspec
from nacl.signing import SigningKey
from starlette.exceptions import HTTPException

from generator.linker import limits
from generator.linker.conductor import sockets
from generator.linker.conductor.sockets import ORIGIN, Refusal, Socket
from generator.records import chain
from generator.records.hashes import Hash

_GRANT_TAG = "harnessd"
_SIGNATURE_LASTS_SECONDS = 60


class Call(NamedTuple):
    dna: Hash
    zome: str
    function: str
    payload: bytes
    """MessagePack."""


CellId = tuple[bytes, bytes]
"""A DNA and an agent."""


class _CellFacts(msgspec.Struct):
    cell_id: CellId | None = None
    """A cell that is yet to be made has none."""
    enabled: bool = True


class _CellInfo(msgspec.Struct):
    value: _CellFacts


class _App(msgspec.Struct):
    installed_app_id: str
    cell_info: dict[str, list[_CellInfo]]


class _Interface(msgspec.Struct):
    port: int
    allowed_origins: str = ORIGIN
    """With commas between them, or * for any."""
    installed_app_id: str | None = None


class _Token(msgspec.Struct):
    token: Any


class Conductor:
    def __init__(self, url: str, timeout: float) -> None:
        """`url` is its admin socket's, and `timeout` is in seconds."""
        self._url, self._timeout = url, timeout
        # They are never stored, so a grant is of no use to anyone once this process ends.
        self._key = SigningKey.generate()
        self._secrets: dict[CellId, bytes] = {}
        self._setting_up = asyncio.Lock()
        self._in_progress = 0

    async def call(self, call: Call) -> bytes:
        """The result, as MessagePack. Raises HTTPException for any failure."""
        if self._in_progress >= limits.MAX_ZOME_CALLS:
            raise limits.too_many(f"{limits.MAX_ZOME_CALLS} zome calls are already in progress. Wait and retry.")
        self._in_progress += 1
        try:
            async with asyncio.timeout(self._timeout), sockets.opened(self._url) as admin:
                return await self._call(admin, call)
        except TimeoutError:
            raise HTTPException(
                502, f"The conductor did not answer in {self._timeout:g} s. The call may have run."
            ) from None
        except msgspec.ValidationError:
            raise sockets.not_understood() from None
        finally:
            self._in_progress -= 1

    async def _call(self, admin: Socket, call: Call) -> bytes:
        app, cell = await _find_cell(admin, call.dna)
        async with self._setting_up:
            port = await _app_port(admin, app)
        secret = await self._secret_for(admin, cell)
        issued = await admin.ask("issue_app_authentication_token", installed_app_id=app)
        async with sockets.opened(_with_port(self._url, port)) as socket:
            await socket.authenticate(msgspec.convert(issued, _Token).token)
            try:
                return await self._send(socket, cell, secret, call)
            except Refusal as refusal:
                if refusal.kind != "zome_call_unauthorized":
                    raise
            # The app was installed again, or the grant revoked. The call has not run.
            return await self._send(socket, cell, await self._secret_for(admin, cell, refused=secret), call)

    async def _secret_for(self, admin: Socket, cell: CellId, refused: bytes | None = None) -> bytes:
        """Each grant has a new secret, as a cell takes a grant that is the same as a revoked one to be revoked."""
        async with self._setting_up:
            if self._secrets.get(cell) in (None, refused):
                secret = secrets.token_bytes(64)
                access = {"type": "assigned", "value": {"secret": secret, "assignees": [chain.agent(self._key)]}}
                grant = {"tag": _GRANT_TAG, "access": access, "functions": {"type": "all"}}
                await admin.ask("grant_zome_call_capability", cell_id=cell, cap_grant=grant)
                self._secrets[cell] = secret
            return self._secrets[cell]

    async def _send(self, socket: Socket, cell: CellId, secret: bytes, call: Call) -> bytes:
        signed = msgpack.packb(
            {
                "provenance": chain.agent(self._key),
                "cell_id": cell,
                "zome_name": call.zome,
                "fn_name": call.function,
                "cap_secret": secret,
                "payload": call.payload,
                "nonce": secrets.token_bytes(32),
                "expires_at": int((time.time() + _SIGNATURE_LASTS_SECONDS) * 10**6),
            }
        )
        signature = self._key.sign(sha512(signed).digest()).signature
        return msgspec.convert(await socket.ask("call_zome", bytes=signed, signature=signature), bytes)


async def _find_cell(admin: Socket, dna: Hash) -> tuple[str, CellId]:
    """Its app's id, and its own. Of several apps with the DNA, it is always the same one."""
    apps = msgspec.convert(await admin.ask("list_apps", status_filter="enabled"), list[_App])
    for app in sorted(apps, key=lambda each: each.installed_app_id):
        for cell in (each.value for role in app.cell_info.values() for each in role):
            if cell.cell_id and cell.cell_id[0] == dna and cell.enabled:
                return app.installed_app_id, cell.cell_id
    raise HTTPException(404, f"No enabled app in the conductor has the DNA {dna.text}.")


async def _app_port(admin: Socket, app: str) -> int:
    """The conductor keeps an interface through a restart, so one is attached only if none will do."""
    for interface in msgspec.convert(await admin.ask("list_app_interfaces"), list[_Interface]):
        origins = {origin.strip() for origin in interface.allowed_origins.split(",")}
        if interface.installed_app_id in (None, app) and origins & {"*", ORIGIN}:
            return interface.port
    return msgspec.convert(await admin.ask("attach_app_interface", allowed_origins=ORIGIN), _Interface).port


def _with_port(url: str, port: int) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition(':')[0]}:{port}"
