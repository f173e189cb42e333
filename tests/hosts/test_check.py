"""`harness check` against every host."""

from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from generator.hosts import cloudflare, cloudflare_rules
from tests import servers
from tests.agents import official
from tests.publishing import everything
from tests.sites import REPO, add_source, configure, edit, excerpt, harness, load, snapshot
from tests.study import crossrefs

SITES = [("full", ""), ("compact", "/my/bible")]
QUICK = {
    "harnessd": ["compact"],
    "nginx": [],
    "caddy": [],
    "nginx+harnessd": [],
    "caddy+harnessd": [],
    "netlify": [],
    "cloudflare": [],
}
"""Every host, with the layouts that `make test` tries on it. `make test-slow` tries the rest."""


def build(layout, path):
    """A new user's site, built for a port of its own. Returns (port, URL)."""
    port = servers.free_port()
    harness("init", ".", "--empty")
    Path("corpus").rename("unused")
    official.corpus(Path("corpus"))
    crossrefs.add(Path("corpus"))
    if path:
        configure(Path("corpus"), 'dialect = "linker"')
        Path("corpus/kjv-small/signatures.json").unlink()
    everything.add(Path("corpus"), "kjv-small")
    harness("build", "--layout", layout, "--base-url", f"http://127.0.0.1:{port}{path}")
    return port, f"http://127.0.0.1:{port}{path}"


def failures(report):
    return [line[6:].partition(":")[0] for line in report.splitlines() if line.startswith(("FAIL", "warn"))]


def invocations(url):
    response = httpx.get(url, follow_redirects=True)
    assert response.status_code == 200, url
    return sum("X-Invoked" in hop.headers for hop in (*response.history, response))


def assert_files_come_first(url, host):
    pages = ["", "foundation", "foundation/ps", "foundation/ps/3", "foundation/ps/3/", "search", "agents/protocol"]
    files = [f"sources/muestra/{path}" for path in (*pages, "tables/source.json", "exports/muestra.txt")]
    files += ["exports/muestra.jsonl.gz"]
    for path in files:
        assert invocations(f"{url}/{path}") == 0, path
        assert httpx.get(f"{url}/{path}", follow_redirects=True).headers["X-Harness-Corpus"] == "muestra", path
    asset = next(iter(load("dist/tables/assets.json")))
    for path in ("", "foundation/jn/3", "storage", "exports/kjv.txt", "sitemap.xml", "robots.txt", asset):
        assert invocations(f"{url}/{path}") == 0, path
    assert "immutable" in httpx.get(f"{url}/{asset}").headers["Cache-Control"]
    assert "frame-ancestors" in httpx.get(f"{url}/sources/muestra/search").headers["Content-Security-Policy"]
    for path in ("api/v1/chapters/jn.3", "api/v1/verses/John 3:16", "sources/muestra/api/v1/chapters/ps.3"):
        assert invocations(f"{url}/{path}") == 1, path
    assert httpx.get(f"{url}/api/v1/chapters/ps.3?a=b&source=muestra").json()["source"] == "muestra"
    if host == "netlify":
        assert "Dos y tres" in httpx.get(f"{url}/foundation/ps/3?source=muestra", follow_redirects=True).text


def start(host, port, stack):
    dist = Path("dist").absolute()
    if host == "harnessd":
        return servers.harnessd(dist, port=port)
    if host == "netlify":
        return servers.netlify(Path.cwd(), port)
    server, _, resolver = host.partition("+")
    flags = (
        ["--harnessd", "--harnessd-port", stack.enter_context(servers.harnessd(dist)).rpartition(":")[2]]
        if resolver
        else []
    )
    return getattr(servers, server)(dist, port, *flags)


@pytest.mark.parametrize(
    ("host", "layout", "path"),
    [
        pytest.param(host, layout, path, marks=[] if layout in QUICK[host] else [pytest.mark.slow])
        for host in QUICK
        for layout, path in SITES
    ],
)
def test_the_host_speaks_the_protocol(host, layout, path):
    port, url = build(layout, path)
    static = host in ("nginx", "caddy")
    publisher = load("dist/sources/muestra/.well-known/harness.json")["records"]["publisher"]
    if host == "netlify" and path:
        # Netlify is reported to keep names in lower case. Its emulator would turn this rule's 404 into a 200.
        edit("dist/_redirects", "\n/dht/* ", "\n# ")
        for file in sorted(Path("dist/dht").rglob("*"), reverse=True):
            file.rename(file.with_name(file.name.lower()))
    with ExitStack() as stack:
        stack.enter_context(start(host, port, stack))
        report = harness("check", url, *["--static"] * static)
        assert failures(report) == []
        assert "pass  A record and its details" in report
        everything.assert_checked(report)
        assert static or "pass  Links are listed" in report
        assert static or "pass  A verse's cross references" in report
        assert "Dos y tres" in harness("get", "ps.3", "--from", url, "--source", "muestra", "--publisher", publisher)
        if host != "netlify":  # Its emulator takes a third of a second to answer.
            harness("verify", url)
        assert "jn.3.17\tFor God sent not" in harness("get", "John 3:16-18", "--from", url)
        for page in (
            "",
            "/",
            "/foundation/jn/3",
            "/sources/muestra",
            "/sources/muestra/",
            "/sources/kjv-small/storage",
        ):
            response = httpx.get(url + page, headers={"Accept": "text/html"}, follow_redirects=True)
            assert (response.status_code, response.headers["Content-Type"][:9]) == (200, "text/html"), page
        for private in ("/.harness/lock", "/_headers", "/no/such/page"):
            response = httpx.get(url + private)
            assert (response.status_code, response.headers["Content-Type"][:9]) == (404, "text/html"), private
        if host in ("netlify", "cloudflare"):
            assert_files_come_first(url, host)
        if not static and layout not in QUICK[host]:
            official.assert_serves_mcp(url)
        if static:
            for route, code in {"record/none": 404, "links": 501}.items():
                assert httpx.get(f"{url}/dht/none/{route}").json()["code"] == code
            assert "References as people type them" in harness("check", url, status=1)


@pytest.mark.parametrize(("layout", "path"), SITES)
@pytest.mark.slow
def test_netlify_with_the_resolver_off(layout, path):
    port, url = build(layout, path)
    config = Path("netlify.toml")
    config.write_text(config.read_text().replace("excludedPath = [", 'excludedPath = ["/*",'))
    with servers.netlify(Path.cwd(), port):
        report = harness("check", url, "--static", status=1)
    # The emulator sends a file with no ETag, and ignores a Range.
    no_etag = "Scripture has a strong ETag, and If-None-Match gives 304"
    no_range = "A recording is audio, a player can seek in it, and the pages may play it"
    # Rules do not chain, so a rewrite that misses gives the 404 page.
    misses = ["A miss is a not_found problem, and no error is immutable"] if path else []
    assert failures(report) == [no_etag, *misses, no_range] and "with a Range answered 200" in report


@pytest.mark.parametrize("host", ["netlify", "cloudflare"])
@pytest.mark.slow
def test_a_static_api_costs_no_invocation(host):
    port, url = build("full", "")
    edit("netlify.toml", "# '/", "'/")
    dist = Path("dist").absolute()
    with servers.netlify(Path.cwd(), port) if host == "netlify" else servers.cloudflare(dist, port, "--static-api"):
        for path in ("verses/jn.3.16", "chapters/jn.3", "proofs/jn.3.16"):
            assert invocations(f"{url}/api/v1/{path}") == 0, path
            headers = httpx.get(f"{url}/api/v1/{path}").headers
            assert headers["Content-Type"].startswith("application/json")
            assert "immutable" in headers["Cache-Control"]
        assert invocations(f"{url}/sources/muestra/api/v1/chapters/ps.3") == 0
        for path in ("verses/john.3.16", "verses/jn.3.16-18", "search?q=God"):
            assert invocations(f"{url}/api/v1/{path}") == 1, path


def test_a_plain_file_host_fails_the_check_but_can_be_verified(dist):
    with servers.plain(dist) as url:
        report = harness("check", url, "--static", status=1)
        assert "FAIL  Each kind of address has its Content-Type" in report
        assert "warn  Each verse's url names another site, https://example.org" in report
        harness("verify", url, "--root", load(dist / "api/v1/corpus")["merkleRoot"])
        edit(dist / "api/v1/verses/gn.1.1", "God", "Gog")
        assert f"{url}/api/v1/verses/gn.1.1: wrong text" in harness("verify", url, status=1)
    assert "Cannot reach" in harness("check", url, status=1)


def cloudflare_header_rules():
    return sum(line.startswith("/") for line in Path("cloudflare/assets/_headers").read_text().splitlines())


@pytest.mark.slow
def test_ten_sources_fit_every_host(corpus, monkeypatch):
    for n in range(9):
        add_source(corpus, f"text-{n}", excerpt("jd.1"), pinned=n > 0)
    harness("build", "--base-url", "https://example.org/bible")
    # Netlify documents no limit; stay well under a thousand.
    assert sum(line.startswith("/") for line in Path("dist/_headers").read_text().splitlines()) < 1000
    assert len(Path("dist/_redirects").read_text().splitlines()) < 200
    assert "Warning" not in harness("host", "cloudflare")
    assert not {"_headers", "_redirects", ".harness"} & snapshot("cloudflare/assets/bible").keys()
    assert cloudflare_header_rules() <= 100
    monkeypatch.setattr(cloudflare_rules, "MAX_HEADER_RULES", 30)
    assert "everything under /sources/" in harness("host", "cloudflare")
    assert cloudflare_header_rules() <= 30
    assert "/bible/sources/*" in load("cloudflare/wrangler.json")["assets"]["run_worker_first"]
    monkeypatch.setattr(cloudflare, "FREE_FILES", 100)
    assert "too many for the free plan" in harness("host", "cloudflare")
    for server in (servers.nginx, servers.caddy):
        with server(Path("dist").absolute(), servers.free_port()) as origin:
            harness("check", f"{origin}/bible", "--static")


def test_a_folder_name_stays_text(dist):
    assert 'root "' in harness("host", "nginx", dist.rename("my site; #1"))
    assert "would not read" in harness("host", "nginx", Path("my site; #1").rename('$a"'), status=1)
    assert "not a built site" in harness("host", "caddy", REPO / "docs", status=1)
