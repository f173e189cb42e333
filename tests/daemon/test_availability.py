"""The daemon answers while its site is rebuilt, and stops when it is told to."""

import asyncio
import os
import signal
import socket
import subprocess
from pathlib import Path

import httpx
import pytest

from tests import servers
from tests.sites import COMMAND, add_source, excerpt, harness, small_corpus


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_while_a_request_body_is_stalled(small_site, stop):
    port = servers.free_port()
    with subprocess.Popen([*COMMAND, "serve", small_site, "--port", str(port)], stderr=subprocess.PIPE) as daemon:
        try:
            assert b"Serving" in daemon.stderr.readline()
            with socket.create_connection(("127.0.0.1", port), timeout=30) as client:
                client.sendall(b"POST /health HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n")
                assert b"100 Continue" in client.recv(100)
                client.sendall(b"{")
                daemon.send_signal(stop)
                assert b"Traceback" not in daemon.communicate(timeout=20)[1]
        finally:
            daemon.kill()


@pytest.mark.parametrize(("before", "after"), [("full", "compact"), ("compact", "full")])
def test_it_answers_at_every_step_of_a_change_of_layout(before, after, monkeypatch):
    add_source(small_corpus(Path("corpus"), ["ps.117"]), "other", excerpt("ps.117"))
    harness("build", "--layout", before)
    addresses = [f"{at}/api/v1/{route}/ps.117.2" for at in ("", "/sources/other") for route in ("verses", "proofs")]
    seen = []

    async def ask(app):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1") as client:
            return [(reply.status_code, reply.content) for reply in [await client.get(each) for each in addresses]]

    def then_ask(operation):
        def step(*arguments, **options):
            operation(*arguments, **options)
            seen.extend(asyncio.run(ask(app)) for app in (running, servers.app(Path("dist"))))

        return step

    running = servers.app(Path("dist"))
    expected = asyncio.run(ask(running))
    for name in ("replace", "unlink"):
        monkeypatch.setattr(os, name, then_ask(getattr(os, name)))
    harness("build", "--layout", after)
    assert [status for status, _ in expected] == [200] * 4
    assert len(seen) > 20
    assert [answers for answers in seen if answers != expected] == []
