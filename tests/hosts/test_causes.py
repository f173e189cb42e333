"""When a host is at fault, `check` and `verify` say so once. Each host here is a stand-in."""

import re
import threading
import tomllib
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from generator.fetch.reader import file_of
from generator.scaffold import hosts
from tests import servers
from tests.sites import add_source, configure, edit, excerpt, harness, small_corpus

BADGE = b'<script async src="/.netlify/scripts/hud?variant=public"></script>'
HTML = {"Content-Type": "text/html"}


@contextmanager
def host(answer, port=0):
    """`answer(path, query)` gives (status, headers, body)."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = answer(*self.path[1:].partition("?")[::2])
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body if self.command == "GET" else b"")

        do_HEAD = do_GET

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def file_in(folder, path, change_page=bytes):
    file = Path(folder, file_of(path))
    file = file / "index.html" if file.is_dir() else file
    if not file.is_file():
        return 404, {}, b""
    return (200, HTML, change_page(file.read_bytes())) if file.suffix == ".html" else (200, {}, file.read_bytes())


@pytest.fixture
def port():
    """./dist is built for a plain host at this port."""
    configure(small_corpus(Path("corpus"), ["jd.1"]), 'host = "plain"')
    harness("build", "--base-url", f"http://127.0.0.1:{(port := servers.free_port())}")
    return port


def pretty_urls(page):
    return re.sub(rb'(<a [^>]*?href=)"(/[^"]*)"', rb"\1'\2'", page)


def before_the_end(added):
    return lambda page: page.replace(b"</body>", added + b"</body>")


@pytest.mark.parametrize(
    ("answer", "setting"),
    [
        ((401, HTML, b'<a href="https://app.netlify.com/edge-access?domain=x">'), "Project visibility"),
        ((302, {"Location": "https://team.cloudflareaccess.com/cdn-cgi/access/login/x"}, b""), "turn off Access"),
        ((307, {"Location": "https://vercel.com/sso-api?url=x"}, b""), "Deployment Protection"),
        ((200, HTML, b'<input type="password">'), "Make the site public"),
        ((401, {"WWW-Authenticate": "Basic"}, b""), "Make the site public"),
    ],
)
def test_a_login_is_named_with_its_setting(answer, setting):
    with host(lambda path, query: answer) as url:
        for command in (["check", url], ["verify", url], ["get", "jn.3.16", "--from", url]):
            (line,) = harness(*command, status=1).splitlines()
            assert "asks for a login" in line and setting in line


@pytest.mark.parametrize(
    ("change", "setting"),
    [
        (pretty_urls, "pretty_urls = false"),
        (lambda page: re.sub(rb'(href="/foundation[^"]*)"', rb'\1/"', page), "pretty_urls = false"),
        (before_the_end(BADGE), "Powered by Netlify badge"),
        (before_the_end(b"<script>track()</script>"), "snippet injection"),
    ],
)
def test_rewritten_pages_fail_once_with_the_setting(port, change, setting):
    with host(lambda path, query: file_in("dist", path, change), port) as url:
        for report in (harness("verify", url, status=1), harness("check", url, "--plain", status=1)):
            assert (report.count(setting), report.count("FAIL")) == (1, 1), report


def test_an_unknown_change_to_every_page_is_laid_to_the_host(port):
    with host(lambda path, query: file_in("dist", path, lambda page: page + b"<!-- served -->"), port) as url:
        report = harness("verify", url, status=1)
    assert (report.count("may be changing HTML"), report.count("FAIL")) == (1, 1)


def test_an_altered_verse_is_still_named_and_is_laid_to_no_host(port):
    edit("dist/foundation/jd/1/index.html", "Mercy", "Wrath")
    for change, causes in ((bytes, 0), (before_the_end(BADGE), 1)):
        with host(lambda path, query, change=change: file_in("dist", path, change), port) as url:
            report = harness("verify", url, status=1)
        assert re.search("FAIL.*foundation/jd/1.*jd.1.2", report) and report.count("cause ") == causes, report


@pytest.mark.parametrize("cached", ["", "api/v1/chapters/"])
def test_a_cache_that_holds_the_last_deploy_is_named(port, cached):
    Path("dist").rename("earlier")
    add_source(Path("corpus"), "next", excerpt("jd.1"))
    edit("corpus/sources.toml", 'default = "kjv-small"', 'default = "next"')
    harness("build", "--base-url", f"http://127.0.0.1:{port}")

    def answer(path, query):
        status, headers, body = file_in("earlier" if path.startswith(cached) and not query else "dist", path)
        return status, headers | {"Via": "1.1 a.cloudfront.net (CloudFront)"}, body

    with host(answer, port) as url:
        (line,) = harness("check", url, "--plain", status=1).splitlines()
        assert "earlier deploy" in line and "create-invalidation" in line
        assert harness("verify", url, "--root", "0" * 64, "--sample", status=1).count("earlier deploy") == 1


def test_a_host_that_is_wholly_behind_is_told_from_the_build_beside_you(port):
    Path("dist").rename("earlier")
    edit("corpus/sources.toml", "[site]", '[site]\ntitle = "New"')
    harness("build", "--base-url", f"http://127.0.0.1:{port}")
    for folder, count in (("earlier", 1), ("dist", 0)):
        with host(lambda path, query, folder=folder: file_in(folder, path), port) as url:
            reports = [harness("check", url, "--plain"), harness("verify", url, "--root", "0" * 64, status=1)]
        assert [report.count("another deploy than the one in dist/") for report in reports] == [count] * 2


def test_a_redirect_to_another_site_is_no_login():
    with host(lambda path, query: (301, {"Location": f"https://authorised-lessons.example/{path}"}, b"")) as url:
        assert "redirects to another site" in harness("check", url, status=1)


def test_netlify_is_told_to_leave_the_pages_alone():
    config = tomllib.loads(hosts.files("netlify", has_base_url=True)[hosts.NETLIFY])
    assert config["build"]["processing"]["html"] == {"pretty_urls": False}
