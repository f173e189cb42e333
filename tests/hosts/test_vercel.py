"""What `harness host vercel` writes, under tests/node/vercel.js."""

import json
import re
import subprocess
from pathlib import Path

import httpx
import pytest

from generator.hosts import vercel, vercel_routes
from generator.protocol import headers
from tests import outside, servers
from tests.agents import official
from tests.publishing import everything
from tests.resolver.asking import Reply, typed
from tests.resolver.test_references import CASES, outcome
from tests.sites import BASE, harness, load


def serve(port):
    return servers.running([outside.node(), outside.NODE_HOME / "vercel.js", vercel.OUT, port], port)


def faults(routes):
    command = [outside.node("@vercel/routing-utils"), outside.NODE_HOME / "vercel-routes.js"]
    return json.loads(subprocess.check_output(command, input=json.dumps(routes).encode()))


@pytest.mark.slow
@pytest.mark.parametrize(("layout", "path"), [("full", "/my/bible"), ("compact", "")])
def test_files_come_first_and_the_site_speaks_the_protocol(layout, path):
    port = servers.free_port()
    url = f"http://127.0.0.1:{port}{path}"
    everything.add(official.corpus(Path("corpus")), "kjv-small")
    harness("build", "--layout", layout, "--base-url", url)
    assert "Warning" not in harness("host", "vercel")
    pages = ["", "/", "/foundation", "/foundation/jn/3", "/foundation/jn/3/", "/search?q=a", "/agents/protocol"]
    files = ["/api/v1/books", "/api/v1/books/jn", "/api/v1/chapters/jn.3", "/.well-known/harness.json"]
    files += ["/api/v1/verses/jn.3.16", "/api/v1/resolve/127.43.3.16"] * (layout == "full")
    free = [prefix + each for prefix in ("", "/sources/kjv-small", "/sources/draft") for each in pages + files]
    free += [f"/{file.relative_to('dist')}" for file in Path("dist").glob("[ae]*/**/*.*") if "api" not in file.parts]
    free += ["/about", "/plans/advent", "/sources/draft/plans/advent.ics"]
    paid = {"/api/v1/verses/John 3:16": 200, "/foundation/ps/3?source=muestra": 200, "/api/v1/verses/jn.3.99": 404}
    paid |= dict.fromkeys(
        ["/no/page", "/foundation/jn/99", "/assets/js/none.js", "/_headers", vercel_routes.FUNCTION], 404
    )
    with serve(port) as origin, httpx.Client() as client:
        for address in free:
            response = client.get(url + address)
            assert (response.status_code, "X-Harness-Root" in response.headers) == (200, True), address
        assert client.get(f"{origin}/.invocations").json() == 0
        for address, status in paid.items():
            response = client.get(url + address)
            assert response.status_code == status, address
            assert status == 200 or "immutable" not in response.headers["Cache-Control"]
            assert ("Vercel-CDN-Cache-Control" in response.headers) == (status == 200)
        assert client.get(f"{origin}/.invocations").json() == len(paid)
        report = harness("check", url)
        assert "pass  Links are listed" in report
        everything.assert_checked(report)
        harness("verify", url)
        official.assert_serves_mcp(url)


@pytest.mark.slow
def test_the_table_of_cases():
    harness("init", ".")
    harness("build", "--layout", "compact", "--base-url", BASE)
    assert "Warning" not in harness("host", "vercel")
    with serve(servers.free_port()) as origin, httpx.Client(base_url=origin) as client:
        for route, text, expected in CASES:
            response = client.get(typed(text, route))
            assert outcome(Reply(response.status_code, {}, response.text, [])) == expected, text


@pytest.mark.slow
def test_a_thousand_sources_fit_and_each_file_gets_its_headers_once(layouts):
    site = load(layouts[0] / "tables/site.json")
    its_rules = [rule for rule in site["rules"] if rule["source"] == "muestra"]
    assert any(rule["path"].startswith("dht/") for rule in its_rules)
    for n in range(1000):
        source = f"edition-{n}.a"
        site["sources"][source] = site["sources"]["muestra"] | {"prefix": f"sources/{source}/", "pinned": n % 9 > 0}
        for rule in its_rules:
            path = rule["path"].replace("muestra", source).replace("dht/", f"dht/{n}")
            site["rules"].append(rule | {"source": source, "path": path})
    routes = vercel_routes.routes(site)
    assert len(routes) < 1300
    setters = [(re.compile(route["src"]), route["headers"]) for route in routes if "headers" in route]
    rules = headers.all_rules(site)
    for rule in rules[:200] + rules[200::101]:
        path = "/" + rule["path"].replace("*", "x")
        sent = [pair for pattern, each in setters if pattern.match(path) for pair in each.items()]
        assert sorted(sent) == sorted((site["headers"]["every"] | headers.of_rule(site, rule)).items()), path
    assert faults(routes) == []
    assert faults([*routes, {"src": "/" + "a" * 4096, "continue": True}])
    assert faults([*routes, {"src": "/a", "dest": "/b"}])


def test_each_limit_has_its_warning(dist, monkeypatch):
    for limit in ("MAX_ROUTES", "MAX_UPLOADED_FILES", "FREE_BYTES"):
        monkeypatch.setattr(vercel, limit, 10)
    assert harness("host", "vercel").count("Warning: ") == 3
    assert "move it to .vercel/output and run" in harness("host", "vercel", "--out", "elsewhere")
    assert "Choose another --out" in harness("host", "vercel", "--out", "dist/inner", status=1)
