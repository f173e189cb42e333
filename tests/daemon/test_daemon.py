import http.client
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

from generator.server import server
from tests import outside, servers
from tests.sites import COMMAND, add_source, edit, excerpt, harness, load


def test_the_address_is_the_quartet(small_site):
    verse = load(small_site / "api/v1/verses/jn.3.16")
    with servers.harnessd(small_site) as origin:
        assert httpx.get(f"{origin}/127.43.3.16").json() == verse
        assert httpx.get(origin).json()["address"] == "127.0.0.1"
        assert httpx.get(origin, headers={"Accept": "text/html,*/*"}).text.startswith("<!doctype html>")
        assert "in use" in harness("serve", small_site, "--port", origin.rpartition(":")[2], status=1)
        if sys.platform == "linux":
            assert httpx.get(origin.replace("127.0.0.1", "127.43.3.16"), trust_env=False).json() == verse


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux binds every address")
def test_the_network_cannot_reach_it(small_site):
    """Two private network namespaces stand for this machine and a neighbour."""
    script = """
    ip link set lo up
    unshare --net sleep 60 & neighbour=$!
    "$@" --port 1611 & daemon=$!
    python3 -m http.server 8000 & control=$!
    trap 'kill $neighbour $daemon $control' EXIT
    for port in 1611 8000; do for _ in $(seq 300); do (echo >/dev/tcp/127.0.0.1/$port) && break; sleep 0.1; done; done
    ip link add here type veth peer name there netns $neighbour
    ip address add 10.0.0.1/24 dev here && ip link set here up
    nsenter -n -t $neighbour sh -c 'ip address add 10.0.0.2/24 dev there && ip link set there up'
    (echo >/dev/tcp/127.0.0.1/1611) && echo reached 1611 from here
    for port in 1611 8000; do
        nsenter -n -t $neighbour bash -c "echo >/dev/tcp/10.0.0.1/$port" && echo reached $port
    done
    """
    command = [*servers.private_network(), outside.program("bash"), "-c", script, "-", *COMMAND, "serve", small_site]
    output = subprocess.run(command, capture_output=True, text=True, timeout=90).stdout
    assert [line for line in output.splitlines() if "reached" in line] == ["reached 1611 from here", "reached 8000"]


def test_elsewhere_it_binds_one_address(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with server.listen(0) as listener:
        assert (listener.family, listener.getsockname()[0]) == (socket.AF_INET, "127.0.0.1")


def test_it_never_serves_outside_the_site(dist):
    Path("secret").write_text("secret")
    (dist / "link").symlink_to("../secret")
    (dist / "folder").symlink_to("..")
    (dist / "CNAME").write_text("mine")
    with servers.harnessd(dist) as origin:
        assert httpx.get(f"{origin}/CNAME").text == "mine"
        for path in (
            "/../secret",
            "/%2e%2e/secret",
            "/foundation/..%2f..%2fsecret",
            "/link",
            "/folder/secret",
            "/a%00",
            f"/{Path.cwd()}/secret",
        ):
            connection = http.client.HTTPConnection(origin.removeprefix("http://"))
            connection.request("GET", path)
            assert connection.getresponse().status == 404, path


@pytest.mark.parametrize("path", ["api/v1/verses/jn.11.35", "api/v1/chapters/jn.11", "exports/kjv.txt"])
def test_it_checks_the_root_at_start(dist, path):
    edit(dist / path, "Jesus wept", "Jesus slept")
    assert "do not give its root" in harness("serve", "--port", 0, status=1)


def test_a_missing_site():
    assert "`harness build` makes one" in harness("serve", "--port", 0, status=1)


def test_it_watches_and_follows_rebuilds(corpus):
    add_source(corpus, "draft", excerpt("jd.1"), pinned=False)
    harness("build", "--base-url", "https://example.org")
    with servers.harnessd("dist", "--watch") as origin:
        address, deadline = f"{origin}/sources/draft/api/v1/verses/Jude 26", time.monotonic() + 30
        assert httpx.get(address).json()["max"] == 25
        with (corpus / "draft/65-jd.tsv").open("a") as book:
            book.write("jd.1.26\tMore.\n")
        while httpx.get(address).status_code != 200:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        assert httpx.get(address).json()["url"].startswith("https://example.org/")


@pytest.mark.slow
def test_schemathesis_finds_no_fault(layouts):
    Path("schemathesis.toml").write_text(
        '[checks.not_a_server_error]\nexpected-statuses = ["2xx", "3xx", "4xx", "501", "503"]\n'
    )
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    with servers.harnessd(layouts[1]) as origin:
        command = [Path(sys.executable).parent / "schemathesis", "run", f"{origin}/openapi.json", "--url", origin]
        options = [
            "--checks",
            checks,
            "--max-examples",
            "40",
            "--seed",
            "1611",
            "--phases",
            "examples,coverage,fuzzing",
        ]
        done = subprocess.run(command + options, capture_output=True, text=True, env=os.environ | {"NO_COLOR": "1"})
    assert done.returncode == 0, done.stdout[-4000:]
