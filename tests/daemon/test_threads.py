"""What harnessd keeps off its event loop."""

import asyncio
import threading

import httpx
import pytest

from generator.resolver.binding import Resolver
from tests import servers


@pytest.mark.parametrize(
    ("target", "in_thread"),
    [
        ("/mcp", True),
        ("/api/v1/quote?text=Jesus+wept&ref=jn.11.35", True),
        ("/sources/kjv-small/api/v1/%73earch?q=God", True),
        ("/api/v1/verses/search", False),
        ("/search/", False),
    ],
)
def test_slow_routes_are_answered_in_a_thread(small_site, monkeypatch, target, in_thread):
    threads, respond = [], Resolver.respond
    monkeypatch.setattr(
        Resolver, "respond", lambda *given: threads.append(threading.current_thread()) or respond(*given)
    )

    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(servers.app(small_site))) as client:
            await client.get(f"http://localhost{target}")

    asyncio.run(ask())
    assert [thread is not threading.current_thread() for thread in threads] == [in_thread]
