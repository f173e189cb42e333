"""How the write side is set up, from the flags of `harness serve` and the variables that the linker API names."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from generator.errors import InputError

SECRET_VARIABLE = "H2HC_LINKER_ADMIN_SECRET"
PAYLOAD_VARIABLE = "H2HC_LINKER_PAYLOAD_LIMIT_BYTES"
DEFAULT_PAYLOAD_LIMIT = 10 * 2**20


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


def read_secret(environment: Mapping[str, str]) -> str | None:
    secret = environment.get(SECRET_VARIABLE)
    if secret is not None and not re.fullmatch("[!-~]([ -~]*[!-~])?", secret):
        raise InputError(
            f"{SECRET_VARIABLE} is empty, or cannot be sent in an HTTP header. Give it printable ASCII with no "
            "space at either end, as `openssl rand -hex 32` prints, or unset it and give --open."
        )
    return secret


def read_payload_limit(environment: Mapping[str, str]) -> int:
    given = environment.get(PAYLOAD_VARIABLE, str(DEFAULT_PAYLOAD_LIMIT)).strip()
    if not re.fullmatch("[0-9]{1,15}", given) or not int(given):
        raise InputError(
            f"{PAYLOAD_VARIABLE} is {given!r}. Give a whole number of bytes above 0, such as {DEFAULT_PAYLOAD_LIMIT}."
        )
    return int(given)
