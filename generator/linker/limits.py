"""What one client may cost the server. docs/reference/limits.md states each of these."""

from time import monotonic

from starlette.exceptions import HTTPException

MAX_CONNECTIONS = 512
MAX_CONNECTIONS_NOT_SIGNED_IN = 128
MAX_CONNECTIONS_PER_AGENT = 16
SIGN_IN_SECONDS = 60.0
MAX_REGISTRATIONS = 128
"""On one connection."""
MAX_MESSAGE_BYTES = 2**20
MAX_SIGNALS_PER_MESSAGE = 256
MAX_UNSENT_BYTES = 4 * 2**20
"""What may wait for one connection that is slow to read."""
MAX_LABEL = 200
MAX_OPS = 20_000
BODY_SECONDS = 120.0
MAX_HELD_BODIES = 16
"""The bodies being received or stored may together have this many times the payload limit."""
MAX_ZOME_CALLS = 32
"""In progress at once."""
MAX_CONDUCTOR_MESSAGE_BYTES = 16 * 2**20
MAX_CONDUCTOR_ERROR = 2000
"""In characters."""

CALLS_PER_SECOND = 500
BYTES_PER_SECOND = 4 * 2**20
BURST_SECONDS = 10
ANONYMOUS_SHARES = 20
"""With no secret, HTTP callers cannot be told apart, so together they get this many agents' allowance."""


class Allowance:
    """A rate limit: two token buckets, one of calls and one of bytes."""

    def __init__(self, shares: int = 1) -> None:
        self._call_rate, self._byte_rate = shares * CALLS_PER_SECOND, shares * BYTES_PER_SECOND
        self._calls: float = self._call_rate * BURST_SECONDS
        self._bytes: float = self._byte_rate * BURST_SECONDS
        self._refilled = monotonic()

    def take(self, calls: int = 1) -> bool:
        """False if the caller must wait."""
        now = monotonic()
        elapsed, self._refilled = now - self._refilled, now
        self._calls = min(self._calls + elapsed * self._call_rate, self._call_rate * BURST_SECONDS)
        self._bytes = min(self._bytes + elapsed * self._byte_rate, self._byte_rate * BURST_SECONDS)
        if self._calls < calls or self._bytes < 0:
            return False
        self._calls -= calls
        return True

    def charge(self, size: int) -> None:
        """Bytes are counted once they have come, so that no body within the payload limit is refused for ever."""
        self._bytes -= size


TOO_FAST = f"Too fast: the limit is {CALLS_PER_SECOND} calls and {BYTES_PER_SECOND:,} bytes a second. Wait and retry."


def too_many(message: str) -> HTTPException:
    return HTTPException(429, message, {"Retry-After": "1"})
