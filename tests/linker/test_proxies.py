"""The real nginx and Caddy in front of a store."""

from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from tests import servers
from tests.linker.serving import SECRET, Linker, refusal
from tests.records.authors import DNA, Author, ops_of
from tests.sites import harness

ANN = Author(1)
RECORD = f"/dht/{DNA.text}/record/{ANN.records[2].hash.text}"


@pytest.fixture(params=["nginx", "caddy"])
def proxy(request, dist):
    """`proxy(linker, flag)` gives that linker as it is seen through the proxy."""
    with ExitStack() as stack:

        def start(linker, flag):
            upstream = ["--harnessd-port", linker.origin.rpartition(":")[2]]
            running = getattr(servers, request.param)(dist, servers.free_port(), flag, *upstream)
            return Linker(stack.enter_context(running), stack)

        yield start


def assert_closed(outside, headers=None):
    refusal(outside.publish(ops_of(*ANN.records), headers), 403)
    with pytest.raises(InvalidStatus):
        outside.connect()


@pytest.mark.slow
def test_a_proxy_passes_the_write_side_only_when_asked(proxy, start_linker):
    linker = start_linker(secret=SECRET, hosts=("example.org",), test_signal=True)
    outside, ann = proxy(linker, "--linker"), Author(1)
    linker.allow(ann)
    client = outside.connect(origin=outside.origin)
    client.sign_in(ann)
    client.register(ann)
    headers = client.headers | {"Host": "example.org", "Origin": "https://example.org"}

    read_only = proxy(linker, "--harnessd")
    assert_closed(read_only, headers)
    ann.create(bytes(1_000_000))
    assert outside.publish(ops_of(*ann.records), headers).json()["success"]
    assert outside.get(f"/sources/kjv-small{RECORD}", headers).json()["action"]["author"] == ann.agent.text
    assert outside.get("/k2/status", headers).json()["active_spaces"] == 1
    assert read_only.get(RECORD, headers).json() is None
    refusal(outside.get(RECORD), 401)
    refusal(outside.publish([], headers | {"Origin": "https://other.example"}), 403)
    refusal(outside.admin("GET"), 403)
    refusal(outside.request("POST", "/test/signal", json={}), 403)
    assert outside.get("/api/v1/verses/John%203:16").status_code == 200


@pytest.mark.slow
def test_with_no_secret_a_proxy_reaches_nothing_of_the_store(proxy, open_linker):
    assert open_linker.publish(ops_of(*ANN.records)).json()["success"]
    outside = proxy(open_linker, "--linker")
    assert_closed(outside)
    assert outside.get(RECORD).json() is None
    refusal(outside.get(RECORD, {"Authorization": "Bearer any"}), 403)


@pytest.mark.parametrize("server", ["nginx", "caddy"])
def test_the_config_says_that_a_secret_is_needed(server, small_site):
    assert harness("host", server, small_site, "--linker").count("Set H2HC_LINKER_ADMIN_SECRET") == 2
    assert "publish" not in harness("host", server, small_site, "--harnessd")
    assert "for nginx and Caddy" in harness("host", "vercel", small_site, "--linker", status=2)
