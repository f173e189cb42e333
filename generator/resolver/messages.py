"""What the resolver is asked, and what it answers."""

from dataclasses import dataclass, field
from hashlib import sha256

from generator.protocol.limits import LIMITS

MAX_BODY = max(LIMITS["body"], LIMITS["mcpBody"])


@dataclass(slots=True)
class Request:
    method: str
    path: str
    """As it was sent, still percent-encoded."""
    query: str = ""
    headers: dict[str, str] = field(default_factory=dict)
    """Their names are in lower case."""
    body: bytes = b""
    """A server may stop reading once it is past MAX_BODY."""


@dataclass(slots=True)
class Answer:
    status: int
    headers: dict[str, str]
    body: bytes = b""


def status_and_etag(content: bytes, if_none_match: str) -> tuple[int, str]:
    """Those of a file. The ETag is the one that the resolver gives a document with the same bytes."""
    etag = f'"{sha256(content).hexdigest()[:32]}"'
    return 304 if etag in if_none_match or if_none_match == "*" else 200, etag
