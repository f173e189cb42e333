"""What only a real harnessd process shows: its variables, its flags, and what is left of it once it is killed."""

import time

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from generator import __version__
from tests import servers
from tests.linker.outside.stranger import DNA, Agent, hash_of, open_socket, publish, text

pytestmark = pytest.mark.slow

GROUP = hash_of(DNA, "a study group")


def test_its_variables_and_flags_take_effect(small_site, tmp_path):
    env = {"H2HC_LINKER_PAYLOAD_LIMIT_BYTES": "100"}
    flags = ["--store", tmp_path / "store.db", "--open", "--test-signal", "--idle-timeout", "0.1"]
    with servers.harnessd(small_site, *flags, env=env) as origin, httpx.Client(base_url=origin) as http:
        for size, status in [(100, 200), (101, 413)]:
            assert http.post(f"/dht/{text(GROUP)}/publish", content='{"ops": []}'.ljust(size)).status_code == status
        assert http.post("/test/signal", json={}).status_code == 400
        with open_socket(http) as socket, pytest.raises(ConnectionClosed, match="Idle"):
            socket.recv(timeout=30)
        assert http.get("/health").json() == {"status": "ok", "version": __version__}


def test_no_process_outlives_a_killed_harnessd(small_site, tmp_path):
    store = tmp_path / "store.db"
    with servers.linker(small_site, store) as origin, httpx.Client(base_url=origin, timeout=30) as http:
        assert publish(http, {}, GROUP, *Agent("a writer", GROUP).genesis).json()["success"]
        [server] = [child for child in psutil.Process().children() if str(store) in child.cmdline()]
        workers = server.children()
        assert workers
        server.kill()
        deadline = time.monotonic() + 30
        while not all(map(has_ended, workers)):
            assert time.monotonic() < deadline
            time.sleep(0.05)


def has_ended(process):
    """A container's first process may never collect an orphan, which then stays a zombie."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
