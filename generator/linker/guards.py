"""Keeps web pages of other origins, and the network behind a proxy, away from a local store."""

import re
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException

from generator.errors import InputError
from generator.linker.settings import Settings
from generator.protocol.linker import SECRET_VARIABLE

_ADDRESS = re.compile(
    r"(?:(?P<scheme>[a-z][a-z0-9+.-]*)://)?(?P<name>[a-z0-9._-]+|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?"
)
_LOOPBACK = re.compile(r"localhost|127(\.[0-9]{1,3}){3}|\[::1\]")
_ANY_EXTENSION = re.compile(r"[a-z-]+-extension://\*")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")


@dataclass(frozen=True)
class _Address:
    """An Origin header, or a Host header, which has no scheme."""

    scheme: str
    name: str
    port: int | None
    """None for the scheme's own."""

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.name}" + (f":{self.port}" if self.port else "")


def _parse(text: str) -> _Address | None:
    if not (found := _ADDRESS.fullmatch(text.lower())):
        return None
    scheme, port = found["scheme"] or "", int(found["port"] or 0)
    return _Address(scheme, found["name"], None if port in (0, _DEFAULT_PORTS.get(scheme)) else port)


def allowed_origin(given: str) -> str:
    """The value of an --allow-origin, as a browser would send it."""
    text = given.lower().removesuffix("/")
    if _ANY_EXTENSION.fullmatch(text):
        return text
    if not (address := _parse(text)) or not address.scheme:
        raise InputError(
            f"--allow-origin {given} is not an origin. Give a scheme and a host with no path, as in "
            "https://example.org, http://localhost:5173, chrome-extension://ID or moz-extension://*."
        )
    return address.origin


def allowed_host(given: str) -> str:
    """The name in an --allow-host. It is allowed on any port."""
    if not (address := _parse(given.removesuffix("/"))):
        raise InputError(f"--allow-host {given} is not a host name. Give one such as bible.example.org.")
    return address.name


def is_proxied(headers: Headers) -> bool:
    return any(name in headers for name in _PROXY_HEADERS)


def check_caller(headers: Headers, settings: Settings) -> None:
    """Raises a 403 unless this request may reach the store."""
    if settings.secret is None and is_proxied(headers):
        raise HTTPException(403, f"This request came through a proxy, so harnessd needs {SECRET_VARIABLE} to be set.")
    # A page can point its own name at 127.0.0.1 (DNS rebinding). It is then same-origin, but its Host gives it away.
    host = _parse(headers.get("host", ""))
    if not host or host.scheme or not (_LOOPBACK.fullmatch(host.name) or host.name in settings.hosts):
        raise HTTPException(
            403,
            f"The store is not served under the host {headers.get('host', '')[:200]!r}. "
            "`harness serve --allow-host` adds a name, and a proxy needs `harness host --linker`.",
        )
    origin = headers.get("origin")
    if origin is not None and not _is_allowed(_parse(origin), host, settings):
        raise HTTPException(
            403, f"The origin {origin[:200]!r} may not use the store. `harness serve --allow-origin` adds one."
        )


def check_sent_by_a_script(headers: Headers) -> None:
    """For a GET that acts. A browser names no Origin for a picture or a link, and any page can have those."""
    mode, is_browser = headers.get("sec-fetch-mode"), headers.get("user-agent", "").startswith("Mozilla/")
    # An older browser gives no mode, and none does on plain HTTP beyond loopback.
    is_unproven = is_browser and "origin" not in headers and "authorization" not in headers
    if mode not in ("cors", "same-origin") if mode else is_unproven:
        raise HTTPException(403, "A zome call cannot be a link or a picture. Use fetch, or send an Origin header.")


def _is_allowed(origin: _Address | None, host: _Address, settings: Settings) -> bool:
    if not origin:
        return False
    if origin.origin in settings.origins or f"{origin.scheme}://*" in settings.origins:
        return True
    same_machine = origin.name == host.name or all(_LOOPBACK.fullmatch(name) for name in (origin.name, host.name))
    default = _DEFAULT_PORTS.get(origin.scheme)
    return bool(default) and same_machine and (origin.port or default) == (host.port or default)
