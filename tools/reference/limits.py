"""How much `ingest` and the linker accept."""

from collections.abc import Iterator

from generator.ingest import inputs
from generator.ingest import limits as of_ingest
from generator.ingest.readers import xml
from generator.linker import limits as of_linker
from generator.linker import settings
from generator.linker.store.publishing import DEFAULT_LIMITS
from generator.model.canon import MAX_NUMBER
from tools.reference.markdown import table

TITLE = "Limits"


def blocks() -> Iterator[str]:
    yield from ("## Ingest", _table(_of_ingest()), "## The linker", _table(_of_the_linker()))


def _table(limits: Iterator[tuple[float, str]]) -> str:
    return table(("at most", "of"), ((f"{maximum:,.0f}", unit) for maximum, unit in limits))


def _of_ingest() -> Iterator[tuple[float, str]]:
    yield MAX_NUMBER, "chapters in a book, or verses in a chapter"
    yield inputs.MAX_BYTES, "bytes of input, once unpacked"
    yield inputs.MAX_FILES, "files"
    yield inputs.MAX_NESTING, "archives within one another"
    yield xml.MAX_DEPTH, "XML elements within one another"
    yield from (limit for limit in vars(of_ingest).values() if isinstance(limit, of_ingest.Limit))


def _of_the_linker() -> Iterator[tuple[float, str]]:
    yield settings.DEFAULT_PAYLOAD_LIMIT, f"bytes in a request's body, unless `{settings.PAYLOAD_VARIABLE}` is set"
    yield of_linker.BODY_SECONDS, "seconds to send a body"
    yield of_linker.MAX_HELD_BODIES, "bodies of that size being received or stored at once"
    yield of_linker.MAX_OPS, "ops in a batch"
    yield of_linker.CALLS_PER_SECOND, "requests, messages or signals a second from one agent"
    yield of_linker.BYTES_PER_SECOND, "bytes a second from one agent"
    yield of_linker.BURST_SECONDS, "seconds' worth of those two in a burst"
    yield of_linker.ANONYMOUS_SHARES, "agents' rates for all HTTP callers together, with `--open`"
    yield of_linker.MAX_CONNECTIONS, "sockets"
    yield of_linker.MAX_CONNECTIONS_NOT_SIGNED_IN, "sockets that have yet to sign in"
    yield of_linker.SIGN_IN_SECONDS, "seconds to sign in"
    yield of_linker.MAX_CONNECTIONS_PER_AGENT, "sockets of one agent"
    yield of_linker.MAX_REGISTRATIONS, "registrations of one socket"
    yield of_linker.MAX_MESSAGE_BYTES, "bytes in a message"
    yield of_linker.MAX_SIGNALS_PER_MESSAGE, "signals in a message"
    yield of_linker.MAX_UNSENT_BYTES, "bytes waiting for a socket that reads slowly. Signals are dropped at half that."
    yield of_linker.MAX_LABEL, "characters in an agent's label"
    yield of_linker.MAX_ZOME_CALLS, "zome calls in progress"
    yield settings.DEFAULT_TIMEOUT_MS, f"milliseconds for a zome call, unless `{settings.TIMEOUT_VARIABLE}` is set"
    yield of_linker.MAX_CONDUCTOR_MESSAGE_BYTES, "bytes in an answer of the conductor"
    yield DEFAULT_LIMITS.agent_bytes, "bytes stored by one author"
    yield DEFAULT_LIMITS.store_bytes, "bytes in the store"
