"""Links, anchors and an owner's own design, from the files alone."""

import re
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from xml.etree import ElementTree

import pytest

from generator.build.pages import crawlers
from generator.protocol.problems import CODES
from tests.sites import BASE, harness, load


class Parsed(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.links, self.ids, self.canonical = [], [], None
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        values = dict(attrs)
        self.links += [values[name] for name in ("href", "src", "action") if name in values]
        self.ids += [values["id"]] if "id" in values else []
        self.canonical = values["href"] if values.get("rel") == "canonical" else self.canonical


parsed = cache(Parsed)


def lands(top, url):
    parts = urlsplit(url)
    path = top / parts.path[1:]
    path = path / "index.html" if path.is_dir() else path
    return url.startswith(BASE) and path.is_file() and (not parts.fragment or parts.fragment in parsed(path).ids)


def test_no_link_or_anchor_is_broken(sites):
    pages = list((sites / "my/bible").rglob("*.html"))
    links = {urljoin(f"{BASE}/{page.relative_to(sites)}", link) for page in pages for link in parsed(page).links}
    assert len(links) > 500
    assert [link for link in links if not lands(sites, link)] == []
    assert [page for page in pages if len(set(parsed(page).ids)) < len(parsed(page).ids)] == []
    listed = [each.text for each in ElementTree.parse(sites / "my/bible/sitemap.xml").iterfind(".//{*}loc")]
    unlisted = {"404", "passage", "lexicon", "topics", "marks", "translations-in-es"}
    indexed = [page for page in pages if not {page.stem, page.parent.name} & unlisted]
    assert sorted(listed) == sorted({parsed(page).canonical for page in indexed})
    assert f"Sitemap: {BASE}/my/bible/sitemap.xml" in (sites / "my/bible/robots.txt").read_text()


@pytest.mark.slow
def test_every_verse_and_problem_lands_on_its_anchor(whole_site):
    addresses = [verse["url"] for path in (whole_site / "api/v1/chapters").iterdir() for verse in load(path)["verses"]]
    assert len(addresses) == 31102
    addresses += [load(whole_site / "tables/site.json")["problemType"] + code for code in CODES]
    assert [address for address in addresses if not lands(whole_site, address)] == []


def test_a_long_sitemap_is_split(corpus, monkeypatch):
    monkeypatch.setattr(crawlers, "MAX_PAGES", 10)
    harness("build", "--base-url", BASE)
    parts = re.findall("<sitemap><loc>(.*?)<", Path("dist/sitemap.xml").read_text())
    assert [Path("dist", part.removeprefix(f"{BASE}/")).read_text().count("<url>") for part in parts] == [10, 9]


def test_an_owner_overrides_templates_and_styles(corpus):
    harness("build")
    before = set(Path("dist/assets").rglob("*.*"))
    files = {
        "assets/style.css": "body { background: url('art/My Paper.PNG') }",
        "assets/art/My Paper.PNG": "picture",
        "assets/custom.css": ":root { --rubric: navy }",
        "assets/notes.txt": "Not an asset.",
        "pages/base.html": '{% extends "default/pages/base.html" %}{% block footer %}St Mary{% endblock %}',
    }
    for name, text in files.items():
        Path("templates", name).parent.mkdir(parents=True, exist_ok=True)
        Path("templates", name).write_text(text)
    harness("build")
    harness("verify")
    page = Path("dist/foundation/jn/3/index.html")
    style, custom = (Path("dist" + link) for link in Parsed(page).links if link.endswith(".css"))
    assert (style.parent / re.findall(r"url\('(.*)'", style.read_text())[0]).read_text() == "picture"
    assert "navy" in custom.read_text() and "St Mary" in page.read_text()
    assert not before & set(Path("dist/assets").rglob("*.*"))
    Path("templates/pages/book.html").write_text("\n{{ nothing }}")
    assert "book.html:2" in harness("build", status=1)
