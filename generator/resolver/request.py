"""What the resolver is asked."""

from dataclasses import dataclass, field

from generator.protocol.limits import LIMITS
from generator.protocol.tables import Route, SiteTable
from generator.resolver.store import Store

MAX_BODY = max(LIMITS["body"], LIMITS["mcpBody"])


@dataclass(slots=True)
class Request:
    method: str
    path: str
    """As it was sent, still percent-encoded."""
    query: str = ""
    if_none_match: str = ""
    body: bytes = b""
    """A server may stop reading once it is past MAX_BODY."""
    range: str = ""
    if_range: str = ""
    accept: str = ""
    mcp_headers: dict[str, str] = field(default_factory=dict)
    """Those whose names start with mcp-, in lower case."""


@dataclass(slots=True)
class Call:
    """A request that has been matched to its route."""

    store: Store
    site: SiteTable
    request: Request
    route: Route
    source: str
    """The id that was asked for, which may be no source's."""
    path: str
    """Decoded, and without the base URL's path or a source's prefix."""
    parts: dict[str, str]
    """The named groups of the route's pattern."""
    query: dict[str, str]
