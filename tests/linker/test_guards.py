"""Who may reach the store, and the settings that `harness serve` refuses."""

import subprocess
import sys
from pathlib import Path

import pytest
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from websockets.exceptions import InvalidStatus

from generator.linker import guards
from generator.linker.settings import PAYLOAD_VARIABLE, Settings
from generator.protocol.linker import SECRET_VARIABLE
from tests.linker.serving import refusal
from tests.records.authors import DNA
from tests.sites import harness

SETTINGS = Settings(
    origins=tuple(map(guards.allowed_origin, ["HTTPS://App.example:443/", "moz-extension://*"])),
    hosts=(guards.allowed_host("Bible.example:443"),),
)


@pytest.mark.parametrize(
    ("host", "origin", "allowed"),
    [
        ("127.43.3.16:1611", None, True),
        ("LOCALHOST:1611", "http://127.0.0.1:1611", True),
        ("bible.example", "https://bible.example", True),
        ("127.0.0.1:1611", "https://app.example", True),
        ("127.0.0.1:1611", "moz-extension://1b2c-3d", True),
        ("127.0.0.1:1611", "chrome-extension://abc", False),
        ("127.0.0.1:1611", "http://127.0.0.1:8080", False),
        ("127.0.0.1:1611", "http://127.0.0.1", False),
        ("127.0.0.1:1611", "http://app.example", False),
        ("127.0.0.1:1611", "http://other.example:1611", False),
        ("127.0.0.1:1611", "null", False),
        ("127.0.0.1:1611", "", False),
        ("other.example:1611", "http://other.example:1611", False),
        ("127.0.0.1.other.example", None, False),
        ("", None, False),
    ],
)
def test_hosts_and_origins(host, origin, allowed):
    headers = Headers({"host": host} | ({} if origin is None else {"origin": origin}))
    try:
        guards.check_caller(headers, SETTINGS)
    except HTTPException as error:
        assert not allowed and error.status_code == 403
    else:
        assert allowed


def test_every_way_to_the_store_is_guarded(start_linker):
    linker = start_linker(test_signal=True, origins=("https://app.example",))
    publish, links = f"/dht/{DNA.text}/publish", f"/dht/{DNA.text}/links"
    routes = [("POST", publish), ("OPTIONS", publish), ("POST", "/test/signal"), ("GET", "/admin/agents")]
    for method, path in [*routes, ("GET", links), ("GET", "/k2/status")]:
        for headers, fix in [
            ({"Origin": "https://other.example"}, "--allow-origin"),
            ({"Host": "other.example"}, "--allow-host"),
            ({"X-Forwarded-For": "192.0.2.1"}, SECRET_VARIABLE),
        ]:
            assert fix in refusal(linker.request(method, path, headers=headers), 403)
    for options in ({"origin": "https://other.example"}, {"additional_headers": {"Via": "1.1 proxy"}}):
        with pytest.raises(InvalidStatus, match="403"):
            linker.connect(**options)
    with pytest.raises(InvalidStatus, match="404"):
        linker.connect("/health")
    assert linker.connect(origin="https://app.example").has_no_mail()
    assert linker.get("/api/v1/verses/John%203:16", {"Host": "other.example", "Origin": "null"}).status_code == 200


def test_an_allowed_origin_gets_its_preflight_and_can_read_a_refusal(start_linker):
    linker, origin = start_linker(secret="secret", origins=("https://app.example",)), {"Origin": "https://app.example"}
    for method, path in [
        ("POST", f"/dht/{DNA.text}/publish"),
        ("GET", f"/dht/{DNA.text}/links"),
        ("GET", "/k2/status"),
    ]:
        asked = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": "authorization"}
        preflight = linker.request("OPTIONS", path, headers=origin | asked)
        assert preflight.is_success and preflight.headers["access-control-allow-origin"] == "*"
        assert method in preflight.headers["access-control-allow-methods"]
        assert "authorization" in preflight.headers["access-control-allow-headers"].lower()
        refused = linker.request(method, path, headers=origin)
        assert (refused.status_code, refused.headers["access-control-allow-origin"]) == (401, "*")


@pytest.mark.parametrize(
    ("variables", "flags", "message"),
    [
        ({SECRET_VARIABLE: ""}, [], "is empty"),
        ({SECRET_VARIABLE: "hunter2\n"}, [], "printable ASCII"),
        ({PAYLOAD_VARIABLE: "10MB"}, [], "is '10MB'"),
        ({PAYLOAD_VARIABLE: "0"}, [], "above 0"),
        ({}, ["--allow-origin", "example.org"], "is not an origin"),
        ({}, ["--allow-origin", "https://*"], "is not an origin"),
        ({}, ["--allow-host", "a b"], "is not a host name"),
    ],
)
def test_a_bad_setting_is_refused(small_site, monkeypatch, variables, flags, message):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    printed = harness("serve", small_site, "--port", 0, "--store", "store", *flags, status=1)
    assert message in printed and "hunter2" not in printed
    assert not Path("store").exists()


def test_a_store_with_no_secret_needs_open(small_site, monkeypatch):
    monkeypatch.delenv(SECRET_VARIABLE, raising=False)
    monkeypatch.setattr("generator.server.server.run", lambda config, listener: None)
    monkeypatch.setattr("signal.signal", lambda number, handler: None)
    serve = ("serve", small_site, "--port", 0, "--store", "store")
    refusal = harness(*serve, status=1)
    assert "--open" in refusal and SECRET_VARIABLE in refusal
    assert not Path("store").exists()
    assert "All local programs may write" in harness(*serve, "--open")
    assert "--open needs --store" in harness("serve", small_site, "--open", status=2)
    monkeypatch.setenv(SECRET_VARIABLE, "hunter2")
    assert "Allowed agents may write" in harness(*serve, "--open")


def test_the_store_is_refused_inside_the_site(dist):
    Path("link").symlink_to(dist)
    assert "would be published" in harness("serve", dist, "--port", 0, "--store", "link/store", "--open", status=1)
    assert "--test-signal needs --store" in harness("serve", dist, "--test-signal", status=2)


@pytest.mark.slow
def test_serving_imports_none_of_the_write_side_by_itself():
    script = "import sys, generator.cli.serving; sys.exit('generator.linker' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
