"""content/, static/, and the settings that make a site its publisher's."""

import os
import re
import threading
import time
from pathlib import Path

import pytest

from generator import watch
from generator.errors import InputError
from generator.features.content import markdown
from generator.resolver.binding import Resolver
from generator.resolver.folder import SiteFolder
from generator.resolver.messages import Request
from generator.store import own_files, registry
from tests.sites import MARKUP, SEED, configure, edit, harness, load, sign, small_corpus, stamps, write

ABOUT = """---
title: Who we are
---
<!-- Ask the trustees. -->
We read John 3:16 and Psalm
23, but not `John 1:1` or [John 2:1](https://example.com). See [the team](team/People.md) and
[our leaflet](../static/Our%20Leaflet.pdf).

<script>alert(1)</script> [run](javascript:alert(1))
"""
SETTINGS = f"""logo = "static/logo.svg"
copyright = '''{MARKUP}'''
menu = [{{ title = '''{MARKUP}''', url = "/about" }}, {{ title = "Give", url = "https://example.com/?a=1&b=2" }}]
"""
BASE = "https://example.org/bible"


def fill(home):
    configure(small_corpus(home / "corpus", ["ps.23", "jn.1", "jn.2", "jn.3"]), SETTINGS)
    write(home / "content/About.md", ABOUT)
    write(home / "content/team/People.md", "# People\n\nText.\n")
    write(home / "content/search-tips.md", "# Tips\n")
    for name in ("logo.svg", "Our Leaflet.pdf", "old/index.html", ".env", ".well-known/security.txt"):
        write(home / "static" / name, f"the bytes of {name}")
    harness("build", "--corpus", home / "corpus", "--out", home / "dist", "--base-url", BASE)


@pytest.fixture(scope="module")
def home(build_once):
    return build_once("content", fill)


def get(home, path, **headers):
    return Resolver(SiteFolder(home / "dist")).respond(Request("GET", f"/bible/{path}", headers=headers))


def test_a_page_has_the_design_and_its_references_linked(home):
    answer = get(home, "about")
    html = answer.body.decode()
    assert "frame-ancestors" in answer.headers["Content-Security-Policy"]
    assert re.findall(r'<a href="([^"]+)">([^<]+)', html.partition("<article")[2].partition("</article")[0]) == [
        ("/bible/foundation/jn/3#v16", "John 3:16"),
        ("/bible/foundation/ps/23", "Psalm 23"),
        ("https://example.com", "John 2:1"),
        ("/bible/team/people", "the team"),
        ("/bible/Our%20Leaflet.pdf", "our leaflet"),
    ]
    assert "<title>Who we are · " in html and '<img src="/bible/logo.svg" alt="">' in html
    assert '<a href="/bible/about" dir="auto" aria-current="page">' in html
    assert "<script>" not in html and "<img src=x" not in html
    assert [get(home, path).status for path in ("about/", "team/people", "search-tips", "team")] == [200, 200, 200, 404]
    assert f"{BASE}/team/people<" in (home / "dist/sitemap.xml").read_text()


def test_files_are_published_as_they_are_and_private_ones_are_not(home):
    assert get(home, "Our%20Leaflet.pdf", range="bytes=4-8").body == b"bytes"
    assert get(home, "old/").body == b"the bytes of old/index.html"
    assert get(home, ".well-known/security.txt").status == 200
    assert not (home / "dist/.env").exists()
    assert not any(b"trustees" in path.read_bytes() for path in (home / "dist").rglob("*") if path.is_file())


def test_only_the_checkers_copy_or_a_seal_vouches_for_them():
    fill(Path.cwd())
    root = load("dist/api/v1/corpus")["merkleRoot"]
    harness("verify", "--root", root)
    os.rename("static", "aside")
    assert "dist/logo.svg: not vouched for" in harness("verify", "--root", root, status=1)
    os.rename("aside", "static")
    publisher = sign(Path("corpus").absolute(), "kjv-small")
    harness("build", "--base-url", BASE)
    harness("verify", "--publisher", publisher)
    edit("dist/Our Leaflet.pdf", "bytes", "lies!")
    assert "Our Leaflet.pdf: not what this version writes" in harness("verify", "--publisher", publisher, status=1)


def test_a_rebuild_writes_only_what_changed():
    fill(Path.cwd())
    before = stamps("dist")
    edit("content/About.md", "We read", "We love")
    os.remove("static/Our Leaflet.pdf")
    harness("build", "--base-url", BASE)
    changed = {path.relative_to("dist").as_posix() for path, _ in before.items() ^ stamps("dist").items()}
    expected = {"about.html", "about/index.html", "Our Leaflet.pdf", "tables/files.json", "tables/build.json"}
    assert {path for path in changed if not path.startswith(".harness")} == expected


@pytest.mark.parametrize(
    ("files", "message"),
    [
        *(
            ([f"content/{name}.md"], "the site's own addresses")
            for name in ("search", "index", "API/x", "plans", "mcp")
        ),
        *(
            ([f"static/{name}"], "the site's own addresses")
            for name in ("index.html", "_headers", "Embed.js", "storage.pdf", ".well-known/harness.json", "api/v1/x")
        ),
        (["content/about.md", "static/About.html"], "would both be served"),
        (["content/about.md", "static/about"], "would both be served at /about"),
        (["content/über.md"], "Use ASCII letters"),
        (["content/photo.jpg"], "is not Markdown"),
        (["static/50%.pdf"], "cannot be an address"),
    ],
)
def test_a_name_that_cannot_be_served_is_refused(corpus, files, message):
    for file in files:
        write(file, "# Title\n")
    assert message in harness("build", status=1)
    assert not Path("dist").exists()


def test_no_key_and_no_linked_file_is_published(corpus):
    write("static/notes.txt", SEED)
    assert "as a private key does" in harness("build", status=1)
    os.replace("static/notes.txt", "secret.txt")
    os.symlink(Path("secret.txt").absolute(), "static/link.txt")
    with pytest.raises(InputError, match="is a link"):
        own_files.read(Path.cwd())


@pytest.mark.parametrize("name", ["../x", "/x", "a/../../x", "a\\b", ".git/config", "C:/x", "a\nb"])
def test_a_strangers_table_cannot_name_a_file_outside(name):
    with pytest.raises(InputError, match="cannot be a file"):
        own_files.from_table({"pages": {}, "static": {name: "0" * 64}})


@pytest.mark.parametrize(
    "text",
    ["---\ntitle: 1611\n---\nA", '+++\nTitle = "1611"\n+++\nA', "# 1611\nA", "\n---\ntitle: 1611\n---\n# 1611\nA"],
)
def test_a_title_as_people_write_it(text):
    document = markdown.parse("a.md", text)
    assert (document.title, document.html) == ("1611", "<p>A</p>\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Words", "a.md:1: this page has no title"),
        ("---\ntitle: A\ndescription: Us: a history\n---\n", "a.md:3: the front matter cannot be read"),
        ("---\ntitle: A\ndraft: true\n---\n", "has 'draft'"),
        ("---\ntitle: A\nWords", "has no end"),
        (
            "---\ntitle: A\n---\n\n![x](https://example.com/x.png)",
            "a.md:5: the image 'https://example.com/x.png' is not",
        ),
        ("# A\n![x](lost.png)", "a.md:2: the image 'lost.png' is not in static/"),
        ("---\ntitle: Hymn #12\n---\n", "a.md:2: YAML takes the # for a comment"),
    ],
)
def test_a_fault_in_a_page_is_named(text, message):
    with pytest.raises(InputError, match=message):
        markdown.resolve_links(markdown.parse("a.md", text), "a.md", "", "/", ())


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", " JavaScript:x", "//example.com", "\\\\x", "www.example.com", ""]
)
def test_a_menu_links_only_to_the_site_or_the_web(url):
    with pytest.raises(InputError, match="menu, item 1"):
        registry.settings_of("x", {"menu": [{"title": "A", "url": url}]})


def test_a_comment_is_private_but_code_is_not_a_comment():
    write("a.md", "A<!-- one\ntwo -->B `<!-- x -->`\n```\n<!-- y\n```\n")
    assert own_files.read_page(Path("a.md")) == "A\nB `<!-- x -->`\n```\n<!-- y\n```\n"
    write("a.md", "A\n<!-- private")
    with pytest.raises(InputError, match=r"a\.md:2: this comment has no end"):
        own_files.read_page(Path("a.md"))


def test_a_logo_must_be_in_static(corpus):
    configure(corpus, 'logo = "logo.png"')
    assert "not an image in static/" in harness("build", status=1)


def test_a_page_has_the_sites_language_and_direction(corpus):
    configure(corpus, 'language = "ar"')
    write("content/about.md", "# من نحن\n\nنحن جمعية.\n")
    harness("build")
    assert '<html lang="ar" dir="rtl">' in Path("dist/about.html").read_text("utf-8")


@pytest.mark.slow
def test_watch_follows_folders_that_are_made_later(corpus):
    def wait_for(path, words):
        deadline = time.monotonic() + 60
        while not (Path(path).exists() and words in Path(path).read_text("utf-8")):
            assert time.monotonic() < deadline, f"{path} never said {words}"
            time.sleep(0.1)

    stop = threading.Event()
    watcher = threading.Thread(target=watch.rebuild_on_save, args=(corpus, [f"--out={Path.cwd()}/dist"], stop))
    watcher.start()
    try:
        wait_for("dist/.well-known/harness.json", "corpus")
        write("content/about.md", "# First\n")
        wait_for("dist/about.html", "First")
        write("content/about.md", "# Second\n")
        write("static/leaflet.txt", "Leaflet")
        wait_for("dist/about.html", "Second")
        wait_for("dist/leaflet.txt", "Leaflet")
    finally:
        stop.set()
        watcher.join()
