"""How the write side is set up, from the flags of `harness serve` and the variables that the linker API names."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from generator.errors import InputError
from generator.protocol.linker import CONDUCTOR_VARIABLE, SECRET_VARIABLE

PAYLOAD_VARIABLE = "H2HC_LINKER_PAYLOAD_LIMIT_BYTES"
TIMEOUT_VARIABLE = "H2HC_LINKER_ZOME_CALL_TIMEOUT_MS"
DEFAULT_PAYLOAD_LIMIT = 10 * 2**20
DEFAULT_TIMEOUT_MS = 10_000

_SOCKET = re.compile(r"(?:(?P<scheme>wss?)://)?(?P<host>[a-z0-9._-]+|\[[0-9a-f:]+\]):(?P<port>[0-9]{1,5})/?")


@dataclass(frozen=True)
class Settings:
    secret: str | None = field(default=None, repr=False)
    """With a secret, agents must be allowed and must sign in. With none, every local program may read and write."""
    payload_limit: int = DEFAULT_PAYLOAD_LIMIT
    origins: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    test_signal: bool = False
    heartbeat_timeout: float = 40
    idle_timeout: float = 300
    conductor: str | None = None
    """The URL of its admin socket."""
    zome_call_timeout: float = DEFAULT_TIMEOUT_MS / 1000


def read_secret(environment: Mapping[str, str]) -> str | None:
    secret = environment.get(SECRET_VARIABLE)
    if secret is not None and not re.fullmatch("[!-~]([ -~]*[!-~])?", secret):
        raise InputError(
            f"{SECRET_VARIABLE} is empty, or cannot be sent in an HTTP header. Give it printable ASCII with no "
            "space at either end, as `openssl rand -hex 32` prints, or unset it and give --open."
        )
    return secret


def read_payload_limit(environment: Mapping[str, str]) -> int:
    return _read_count(environment, PAYLOAD_VARIABLE, "bytes", DEFAULT_PAYLOAD_LIMIT)


def read_zome_call_timeout(environment: Mapping[str, str]) -> float:
    """In seconds."""
    return _read_count(environment, TIMEOUT_VARIABLE, "milliseconds", DEFAULT_TIMEOUT_MS) / 1000


def _read_count(environment: Mapping[str, str], variable: str, unit: str, default: int) -> int:
    given = environment.get(variable, str(default)).strip()
    if not re.fullmatch("[0-9]{1,15}", given) or not int(given):
        raise InputError(f"{variable} is {given!r}. Give a whole number of {unit} above 0, such as {default}.")
    return int(given)


def read_conductor(environment: Mapping[str, str]) -> str | None:
    if not (given := environment.get(CONDUCTOR_VARIABLE, "").strip()):
        return None
    if not (found := _SOCKET.fullmatch(given.lower())) or not 0 < int(found["port"]) < 2**16:
        raise InputError(
            f"{CONDUCTOR_VARIABLE} is not the address of a conductor's admin socket, such as ws://127.0.0.1:8888."
        )
    return f"{found['scheme'] or 'ws'}://{found['host']}:{found['port']}"
