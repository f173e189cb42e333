import re
import shutil
import tomllib
from fnmatch import fnmatchcase

import httpx
import pytest

from generator.protocol import routes
from generator.protocol.headers import source_rules
from tests import servers
from tests.sites import REPO, load

YEAR, SHORT = "public, max-age=31536000, immutable", "public, max-age=300"
JSON, HTML, TEXT = "application/json", "text/html", "text/plain"


@pytest.fixture(scope="module")
def origin(small_site, tmp_path_factory):
    """The site from _headers and _redirects alone."""
    project = tmp_path_factory.mktemp("netlify")
    shutil.copytree(small_site, project / "dist")
    (project / "netlify.toml").write_text('[build]\npublish = "dist"\n')
    with servers.netlify(project) as origin:
        yield origin


@pytest.mark.parametrize(
    ("path", "kind", "cache"),
    [(f"api/v1/{path}", JSON, YEAR) for path in ("verses/jn.3.16", "verses/jn.3", "chapters/jn.3", "books/jn")]
    + [(f"api/v1/resolve/127.{path}", JSON, YEAR) for path in ("43.3.16", "43.3.0", "1.0.0")]
    + [(f"{prefix}api/v1/proofs/jn.3.16", JSON, YEAR) for prefix in ("", "sources/kjv-small/")]
    + [(f"api/v1/{path}", JSON, SHORT) for path in ("books", "resolve/127.0.0.1", "corpus", "sources")]
    + [(path, JSON, SHORT) for path in (".well-known/harness.json", "openapi.json", "health")]
    + [(path, HTML, SHORT) for path in ("", "foundation", "foundation/jn/3", "search", "storage", "agents/protocol")]
    + [
        ("llms.txt", TEXT, SHORT),
        ("llms-full.txt", TEXT, SHORT),
        ("exports/kjv.txt", TEXT, SHORT),
        ("exports/kjv.jsonl.gz", "application/gzip", SHORT),
    ],
)
@pytest.mark.slow
def test_each_kind_of_url(origin, small_site, path, kind, cache):
    response = httpx.get(f"{origin}/{path}")
    headers = response.headers
    assert (response.status_code, headers["Content-Type"].split(";")[0], headers["Cache-Control"]) == (200, kind, cache)
    assert headers["X-Harness-Corpus"] == "kjv-small"
    assert headers["X-Harness-Root"] == load(small_site / "api/v1/corpus")["merkleRoot"]
    assert headers["Access-Control-Allow-Origin"] == "*"
    assert headers["Access-Control-Expose-Headers"].startswith("ETag, X-Harness-Corpus, X-Harness-Root")
    assert "If-None-Match" in headers["Access-Control-Allow-Headers"]
    assert "Content-Encoding" not in headers


@pytest.mark.parametrize(
    ("path", "status", "title"),
    [
        ("api/v1/verses/zz.1.1", 404, "not_found"),
        ("api/v2", 404, "not_found"),
        ("exports/none.txt", 404, "not_found"),
        ("sources/geneva-1599/api/v1/verses/jn.3.16", 501, "source_not_ingested"),
    ],
)
@pytest.mark.slow
def test_problems(origin, path, status, title):
    response = httpx.get(f"{origin}/{path}")
    assert (response.status_code, response.json()["status"], response.json()["title"]) == (status, status, title)
    assert response.headers["Content-Type"] == "application/problem+json"
    assert response.headers["Cache-Control"] == SHORT


def test_exactly_one_rule_gives_each_file_its_type(layouts):
    site = layouts[0]
    rules = [line for line in (site / "_headers").read_text().splitlines() if line[0] == "/" and line != "/*"]
    for file in site.rglob("*"):
        path = f"/{file.relative_to(site)}"
        if file.is_file() and not path.startswith(("/.harness", "/_", "/404")):
            assert sum(fnmatchcase(path, rule) for rule in rules) == 1, path


def test_the_edge_function_runs_on_every_route_and_document():
    path = tomllib.loads((REPO / "netlify.toml").read_text())["edge_functions"][0]["path"]
    listed = re.search(r":route\((.*?)\)", path)[1].split("|")
    for route in routes.table():
        if first := re.match(r"\w+", route["pattern"]):
            assert first[0] in listed, route["name"]
    left_to_the_cdn = ("tables/", "exports/", "client.", "embed.js")
    for rule in source_rules():
        if not rule["type"].startswith(HTML) and not rule["path"].startswith(left_to_the_cdn):
            for path in ("llms.txt", "llms-full.txt") if rule["path"] == "llms*" else (rule["path"],):
                assert any(re.search(f"(^|/){name}(/|$)", path) for name in listed), path
