"""GitHub Pages and other hosts that only serve files."""

import re
import shutil
from pathlib import Path

import httpx
import pytest
from openapi_spec_validator import validate

from generator.hosts import github_pages
from tests import servers
from tests.sites import BASE, configure, harness, load, several_sources, snapshot


def publish(layout, path, host="github-pages"):
    """Build a site and put it under ./www. Returns (port, URL, what the build printed)."""
    port, corpus = servers.free_port(), several_sources(Path("corpus"), ["ps.23", "jn.3"])
    if host:
        configure(corpus, f'host = "{host}"')
    url = f"http://127.0.0.1:{port}{path}"
    printed = harness("build", "--layout", layout, "--base-url", url)
    if host == "github-pages":
        harness("host", host)
    shutil.copytree("github-pages/public" if host == "github-pages" else "dist", f"served{path}")
    return port, url, printed


def openapi_examples(document):
    for path, item in document["paths"].items():
        for parameter in item["get"]["parameters"]:
            assert parameter["in"] == "path", path
            path = path.replace(
                f"{{{parameter['name']}}}", parameter.get("example") or parameter["schema"]["examples"][0]
            )
        yield item.get("servers", document["servers"])[0]["url"] + path


@pytest.mark.slow
@pytest.mark.parametrize(("layout", "path"), [("full", ""), ("full", "/my/bible"), ("compact", "/bible")])
def test_a_plain_host_passes_and_serves_all_that_the_site_advertises(layout, path):
    port, url, printed = publish(layout, path)
    assert ("no address for a verse" in printed) == (layout == "compact")
    harness("verify", "dist", "--strict")
    with servers.plain("served", port), httpx.Client(follow_redirects=True) as client:
        report = harness("check", url, "--plain")
        assert "pass  Each address that llms.txt links to" in report and "pass  A signed source's" in report
        harness("verify", url)
        for prefix in ("", "sources/muestra/", "sources/draft/"):
            llms, protocol, home = (client.get(f"{url}/{prefix}{p}").text for p in ("llms.txt", "agents/protocol", ""))
            document = load(f"dist/{prefix}openapi.json")
            validate(document)
            advertised = [
                *openapi_examples(document),
                *re.findall(r"\]\((.*?)\)", llms),
                re.search("GET (.*?)</code>", re.sub("</?span.*?>", "", home))[1],
            ]
            for address in advertised:
                response = client.get(address)
                assert response.status_code == 200 and "Directory listing" not in response.text, address
            assert ("/api/v1/verses/{ref}" in document["paths"]) == (layout == "full")
            assert not re.search(r"\?source=|api/v1/search|jn\.3\.16-18|k2/", llms + protocol)


@pytest.mark.slow
def test_the_check_names_a_missing_file():
    port, url, _ = publish("full", "", host=None)
    assert "/api/v1/search" in load("dist/openapi.json")["paths"]
    style = next(Path("served").glob("assets/css/style.*")).relative_to("served").as_posix()
    lost = [".well-known/harness.json", "api/v1/verses/jn.3.16", "api/v1/proofs/jn.3.16", "api/v1/books/ps", style]
    with servers.plain("served", port):
        assert 'Set host = "plain"' in harness("check", url, "--plain")
        for name in (*lost, "sources/muestra/exports/muestra.txt", "llms.txt"):
            Path("served", name).rename("aside")
            assert name in harness("check", url, "--plain", status=1)
            Path("aside").rename(Path("served", name))


def test_a_site_that_needs_a_resolver_is_not_made_ready_for_github_pages(small_site):
    assert 'set host = "github-pages"' in harness("host", "github-pages", small_site, status=1)
    assert not Path("github-pages").exists()


def test_the_folder_for_github_pages_has_the_site_and_nothing_private(corpus):
    configure(corpus, 'host = "github-pages"')
    harness("build", "--base-url", BASE)
    harness("host", "github-pages")
    dist = Path("dist")
    published = snapshot("github-pages/public")
    assert published.keys() - snapshot(dist).keys() == {".nojekyll"}
    assert published[".well-known/harness.json"] == (dist / ".well-known/harness.json").read_bytes()
    assert not {".harness", "_headers", "_redirects"} & published.keys()


def test_a_site_that_may_not_deploy_in_ten_minutes_is_warned_of(corpus, monkeypatch):
    configure(corpus, 'host = "github-pages"')
    harness("build", "--base-url", BASE)
    monkeypatch.setattr(github_pages, "MANY_FILES", 100)
    assert "ten minutes" in harness("host", "github-pages")


@pytest.mark.slow
def test_a_new_site_for_github_pages_has_few_files():
    harness("init", ".", "--host", "github-pages", "--base-url", BASE)
    harness("build")
    assert "Warning" not in harness("host", "github-pages")
    assert sum(path.is_file() for path in Path("github-pages/public").rglob("*")) < 6000
    assert "actions/deploy-pages@v5" in Path(".github/workflows/deploy.yml").read_text()
