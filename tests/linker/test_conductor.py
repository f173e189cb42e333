"""Zome calls, against a stand-in that replays a real conductor."""

import threading
from concurrent.futures import ThreadPoolExecutor

import msgpack
import pytest

from generator.errors import InputError
from generator.linker import limits, settings
from generator.linker.allowed_agents import DHT_READ, DHT_WRITE
from generator.protocol.linker import CONDUCTOR_VARIABLE, READ_ONLY_PROXY_HOST, SITE_ONLY_HEADER
from tests.linker.serving import PATIENCE, SECRET, refusal
from tests.linker.stand_in import StandIn, cell, path_of
from tests.records.authors import DNA, Author
from tests.sites import harness

SUM = {"numbers": [1600, 11]}


@pytest.fixture
def conductor():
    with StandIn().running() as running:
        yield running


@pytest.fixture
def linker(start_linker, conductor):
    return start_linker(conductor=f"ws://127.0.0.1:{conductor.port}")


def test_a_payload_goes_in_and_a_result_or_an_error_comes_back(linker, conductor):
    added, who = linker.get(path_of("add", SUM)), linker.get("/sources/kjv-small" + path_of("who"))
    assert (added.json(), bytes(who.json())) == (1611, cell()[1])
    assert [msgpack.unpackb(call["payload"]) for call in conductor.calls] == [SUM, None]
    refused = linker.get(path_of("refuse", "not today").rstrip("="))
    assert "not today" in refusal(refused, 502)
    assert {each.headers["cache-control"] for each in (added, who, refused)} == {"no-store"}


def test_calls_at_once_share_one_grant_and_one_interface(linker, conductor):
    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(lambda _: linker.get(path_of("add", SUM)).text, range(8))) == {"1611"}
    assert [conductor.asked.count(kind) for kind in ("grant_zome_call_capability", "attach_app_interface")] == [1, 1]


def test_the_callers_mistakes_are_named(linker, conductor):
    for payload in ("a+b", "e30=&payload=e30=", "e", "bm90IEpTT04", "_w", "W1tb" * 2000):
        assert "payload" in refusal(linker.get(f"{path_of('add')}?payload={payload}"), 400)
    assert "dna_hash" in refusal(linker.get(path_of("add").replace("uhC0k", "uhCAk")), 400)
    assert (
        linker.request("HEAD", path_of("add")).status_code == linker.request("POST", path_of("add")).status_code == 405
    )
    assert conductor.asked == []
    assert "the form that add takes" in refusal(linker.get(path_of("add", {"numbers": "none"})), 400)
    assert DNA.text in refusal(linker.get(path_of("add", dna=DNA)), 404)
    assert "'absent'" in refusal(linker.get(path_of("absent")), 404)


def test_a_conductor_that_is_down_or_restarted(start_linker):
    conductor = StandIn()
    with conductor.running():
        linker = start_linker(conductor=f"ws://127.0.0.1:{conductor.port}")
        assert linker.get(path_of("add", SUM)).json() == 1611
    assert "not listening" in refusal(linker.get(path_of("add", SUM)), 503)
    with conductor.running(origin="another"):
        assert "allow the origin harnessd" in refusal(linker.get(path_of("add", SUM)), 503)
    with conductor.running():
        assert (linker.get(path_of("add", SUM)).json(), len(conductor.grants)) == (1611, 1)
        revoked = conductor.grants.pop()
        assert (linker.get(path_of("add", SUM)).json(), len(conductor.calls)) == (1611, 3)
        assert revoked not in conductor.grants


@pytest.mark.parametrize("step", ["list_apps", "issue_app_authentication_token", "call_zome"])
def test_a_conductor_that_drops_the_socket_or_talks_nonsense(linker, conductor, step):
    faults = {
        "may have run": lambda socket: socket.close(),
        "not understood": lambda socket: socket.send(b"\xc1"),
        "was not understood": lambda _: {"type": "other", "value": 7},
    }
    for said, fault in faults.items():
        conductor.mischief = lambda kind, socket, fault=fault: fault(socket) if kind == step else None
        assert said in refusal(linker.get(path_of("add", SUM)), 502)
    conductor.mischief = lambda _, socket: socket.send(msgpack.packb({"type": "signal", "data": b""}))
    assert linker.get(path_of("add", SUM)).json() == 1611


def test_a_slow_conductor_holds_up_no_verse_and_only_so_many_calls(linker, conductor, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ZOME_CALLS", 1)
    arrived, may_answer = threading.Event(), threading.Event()
    conductor.mischief = lambda *_: arrived.set() or (may_answer.wait(PATIENCE) and None)
    with ThreadPoolExecutor(1) as threads:
        waiting = threads.submit(linker.get, path_of("add", SUM))
        assert arrived.wait(PATIENCE)
        assert linker.get("/api/v1/verses/jn.3.16").status_code == 200
        refusal(linker.get(path_of("add", SUM)), 429)
        may_answer.set()
        assert waiting.result().json() == 1611


def test_a_silent_conductor_is_given_up_on(start_linker, conductor):
    linker, ended = (
        start_linker(conductor=f"ws://127.0.0.1:{conductor.port}", zome_call_timeout=0.05),
        threading.Event(),
    )
    conductor.mischief = lambda *_: ended.wait(PATIENCE) and None
    assert "did not answer in 0.05 s" in refusal(linker.get(path_of("add", SUM)), 502)
    ended.set()


def test_a_map_by_hashes_becomes_a_list_of_pairs(linker, conductor):
    result = {"type": "zome_called", "value": msgpack.packb([{b"\x01": 2}, {3: None, "a": 2**64 - 1}])}
    conductor.mischief = lambda kind, _: kind == "call_zome" and result
    assert linker.get(path_of("who")).json() == [[[[1], 2]], {"3": None, "a": 2**64 - 1}]


def test_no_page_of_another_origin_can_call(linker, conductor):
    browser = {"User-Agent": "Mozilla/5.0"}
    for headers in (
        {"Origin": "https://example.org", "Sec-Fetch-Mode": "cors"},
        {"Sec-Fetch-Mode": "no-cors"},
        {"Sec-Fetch-Mode": "navigate"},
        {"Host": "example.org"},
        {"X-Forwarded-For": "192.0.2.1"},
        {},
    ):
        refusal(linker.get(path_of("who"), browser | headers), 403)
    for headers in ({SITE_ONLY_HEADER: "1"}, {"Host": READ_ONLY_PROXY_HOST}):
        refusal(linker.get(path_of("who"), headers), 503)
    assert conductor.asked == []
    for headers in ({"Sec-Fetch-Mode": "cors"}, {"Origin": linker.origin}):
        assert linker.get(path_of("who"), browser | headers).status_code == 200


def test_with_a_secret_a_caller_needs_both_capabilities_and_the_dna(start_linker, conductor):
    linker, author = start_linker(conductor=f"ws://127.0.0.1:{conductor.port}", secret=SECRET), Author()
    for spelling in (path_of("who"), path_of("who").replace("uhC", "%75hC"), f"/sources/kjv-small{path_of('who')}"):
        refusal(linker.get(spelling), 401)
    client = linker.join(author)
    assert "not registered" in refusal(linker.get(path_of("who"), client.headers), 403)
    client.register(author, cell()[0])
    for capabilities in ([DHT_READ], [DHT_WRITE]):
        linker.allow(author, capabilities)
        assert "lacks the capability" in refusal(linker.get(path_of("who"), client.headers), 403)
    assert conductor.asked == []
    linker.allow(author, [DHT_READ, DHT_WRITE])
    assert linker.get(path_of("who"), client.headers).status_code == 200
    assert linker.get("/api/v1/verses/jn%2E3.16").json()["ref"] == "jn.3.16"


def test_with_no_conductor_it_is_a_503(open_linker):
    assert "No conductor" in refusal(open_linker.get(path_of("who")), 503)


def test_the_variable_is_an_admin_sockets_address_and_needs_a_store(small_site, monkeypatch):
    def read(given):
        return settings.read_conductor({CONDUCTOR_VARIABLE: given})

    assert [*map(read, ("127.0.0.1:8888", " WS://[::1]:8888/ ", ""))] == [
        "ws://127.0.0.1:8888",
        "ws://[::1]:8888",
        None,
    ]
    for given in ("localhost", "ws://localhost:99999", "ws://user:secret@localhost:1", "http://localhost:1/admin"):
        with pytest.raises(InputError, match="admin socket"):
            read(given)
    monkeypatch.setenv(CONDUCTOR_VARIABLE, "127.0.0.1:8888")
    assert "needs --store" in harness("serve", small_site, status=1)
