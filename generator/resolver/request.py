"""What the resolver is asked."""

from dataclasses import dataclass

MOST_BODY = 16 * 1024


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    """As it was sent, still percent-encoded."""
    query: str = ""
    if_none_match: str = ""
    body: bytes = b""
    """A server may stop reading once it is past MOST_BODY."""
