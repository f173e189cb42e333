import gzip
import re

import pytest
from playwright.sync_api import expect

from tests import outside, servers
from tests.sites import MARKUP, load

HOSTS = {
    "harnessd": (servers.harnessd, "full", ""),
    "harnessd, compact": (servers.harnessd, "compact", ""),
    "harnessd, under a path": (servers.harnessd, "my/bible", "/my/bible"),
    "plain": (servers.plain, "full", ""),
    "plain, compact": (servers.plain, "compact", ""),
    "plain, under a path": (servers.plain, ".", "/my/bible"),
    "nginx": (lambda dist: servers.nginx(dist, servers.free_port()), "full", ""),
}


def find(page, words):
    page.get_by_role("searchbox").fill(words)
    page.keyboard.press("Enter")


def press(page, button):
    page.get_by_role("button", name=button).click()


def marked(page):
    return page.locator(".marked > a")


@pytest.mark.parametrize("host", HOSTS)
def test_a_reader_finds_reads_searches_and_verifies(page, sites, host):
    server, folder, path = HOSTS[host]
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with server(sites / folder) as origin:
        page.goto(f"{origin}{path}/")
        expect(page.locator("#request")).to_contain_text("answered in")
        find(page, "john 2:24-25")
        expect(marked(page)).to_have_text(["24", "25"])
        expect(marked(page).first).to_be_in_viewport()
        page.keyboard.press("ArrowRight")
        expect(page.locator("h1")).to_have_text("John 3")

        page.get_by_role("link", name="Search").click()
        find(page, "so loued world")
        expect(page.locator("#hits li").first.locator("mark")).to_have_text(["so", "loved", "world"])
        assert any("api/v1/search" in url for url in requests) == host.startswith("harnessd")
        page.locator("#hits a").first.click()

        page.locator(".marked").click()
        verse = load(sites / "full/api/v1/verses/jn.3.16")
        expect(page.locator("#panel dd")).to_contain_text([verse[key] for key in ("ref", "quartet", "sha256")])
        press(page, "Verify")
        expect(page.locator("#said")).to_contain_text("Verified")
        expect(page.locator("#result .before, #result .after")).to_have_text(
            [digest[:8] for digest in load(sites / "full/api/v1/proofs/jn.3.16")["path"]]
        )
        assert verse["sha256"] in page.request.get(origin + page.locator("#json").get_attribute("href")).text()
        page.locator("#v16 [data-ref]").evaluate("text => text.append('.')")
        press(page, "Verify")
        expect(page.locator("#said")).to_contain_text("Failed")
        expect(page.locator("#v16")).to_contain_class("failed")

        page.locator(".edition summary").click()
        page.locator("[data-edition=draft]").click()
        expect(page).to_have_url(re.compile(f"{path}/sources/draft/foundation/jn/3/?#v16"))
        expect(marked(page)).to_have_text(["16"])


def test_the_panel_copies_and_compares(page, origin, sites):
    page.goto(f"{origin}/foundation/ps/3")
    page.locator("#v2 > a").focus()
    page.keyboard.press("Enter")
    page.locator("#proof summary").click()
    press(page, "Copy citation")
    expect(page.locator("#said")).to_have_text("Citation copied.")
    verse, citation = load(sites / "full/api/v1/verses/ps.3.2"), page.evaluate("navigator.clipboard.readText()")
    assert all(verse[key] in citation for key in ("text", "source", "sha256"))
    assert "— Psalm 3:2, " in citation
    press(page, "Compare editions")
    expect(page.locator("#result [lang=es]")).to_have_text(
        load(sites / "full/sources/muestra/api/v1/verses/ps.3.2")["text"]
    )
    page.locator("#v4 > a").click(modifiers=["Shift"])
    press(page, "Copy link")
    expect(page.locator("#said")).to_have_text("Link copied.")
    assert page.evaluate("navigator.clipboard.readText()") == f"{origin}/foundation/ps/3#v2-4"
    press(page, "Verify")
    expect(page.locator("#said")).to_contain_text("The words of Psalm 3:2–4")
    page.keyboard.press("Escape")
    expect(page.locator("#panel")).to_be_hidden()


def test_the_publisher_is_named(page, origin, sites):
    publisher = load(sites / "full/.well-known/harness.json")["records"]["publisher"]
    page.goto(f"{origin}/foundation/jn/3#v16")
    page.locator("#v16 a").first.click()
    expect(page.locator("#panel #publisher")).to_have_text(publisher)
    page.locator("#proof summary").click()
    page.get_by_role("link", name="Publisher").click()
    expect(page.locator("main")).to_contain_text(f"--publisher {publisher}")
    page.goto(f"{origin}/sources/heb/storage")
    expect(page.locator("main")).to_contain_text("This edition is not signed")


def test_the_place_is_kept_with_no_verse_chosen(page, origin):
    page.goto(f"{origin}/foundation/jn/3")
    page.set_viewport_size({"width": 375, "height": 500})
    page.locator("#v20").evaluate("verse => verse.scrollIntoView()")
    page.locator(".edition summary").click()
    page.locator("[data-edition=draft]").click()
    expect(page).to_have_url(re.compile("/draft/foundation/jn/3#v1[89]"))


def test_search_pages_filters_and_hints(page, origin):
    page.goto(f"{origin}/search?q=God")
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#found")).to_contain_text("21 to 40 shown")
    page.get_by_label("Book", exact=True).select_option("jd")
    expect(page.locator("#found")).to_have_text("4 verses.")
    expect(page).to_have_url(f"{origin}/search?q=God&book=jd")
    hints = {"Jhon 3:16": "Did you mean John 3:16?", "John 3:99": "is 36", "Genesis": "Read Genesis."}
    for words, hint in hints.items():
        find(page, words)
        expect(page.locator("#hint")).to_contain_text(hint)


def test_the_box_takes_a_translation(page, origin):
    page.goto(f"{origin}/search")
    find(page, "John 3:16 (NIV)")
    expect(marked(page)).to_have_text(["16"])
    expect(page.locator("#instead")).to_contain_text("does not have the NIV. You are reading the ")
    expect(page.locator("#instead")).to_be_in_viewport()


def test_the_404_page_reads_its_address(page, origin):
    assert page.goto(f"{origin}/John/3/16").status == 404
    page.get_by_role("link", name="John 3:16").click()
    expect(marked(page)).to_have_text(["16"])
    assert "404" in page.errors.pop()


def test_right_to_left(page, origin):
    page.goto(f"{origin}/sources/heb/foundation/gn/1")
    assert page.evaluate("[document.documentElement.lang, document.dir]") == ["he", "rtl"]
    page.keyboard.press("ArrowLeft")
    expect(page.locator("h1")).to_have_text("בראשית 2")


def test_reading_needs_no_javascript(browser, origin):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(origin)
        for link in ("Browse the books", "Psalms", "119", "Next John 1", "16"):
            page.get_by_role("link", name=link, exact=True).click()
        expect(page.locator("#v16")).to_have_css("background-color", "rgb(245, 231, 185)")


def test_markup_shows_as_text(page, origin):
    def shown(selector):
        expect(page.locator(selector).first).to_contain_text(MARKUP)
        assert page.locator("img, [onerror], body script").count() == 0

    for path, selector in {"": "h1", "storage": "dd", "foundation/jn": "h1", "agents/protocol": "pre"}.items():
        page.goto(f"{origin}/sources/markup/{path}")
        shown(selector)
    page.goto(f"{origin}/sources/markup/search")
    find(page, MARKUP)
    shown("#hits p")
    assert page.title().startswith(MARKUP)
    page.locator("#hits a").click()
    page.locator("#v16 > a").click()
    press(page, "Verify")
    expect(page.locator("#said")).to_contain_text("Verified")
    shown("#chosen")
    page.goto(f"{origin}/foundation/jn/3")
    page.locator("#v16 > a").click()
    press(page, "Compare editions")
    shown("#result section:last-child p")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_axe_finds_nothing(page, origin, scheme, width):
    axe = outside.axe()
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    pages = {
        "": (),
        "foundation": (),
        "foundation/ps": ("summary",),
        "foundation/ps/3#v2-3": (),
        "foundation/jn/3": ("#v16 > a", "#verify", "#result svg"),
        "sources/heb/foundation/gn/1": ("#v1 > a", "#compare", "#result p"),
        "search?q=God": ("#hits mark",),
        "passage?ref=jn.2.24-3.2": ("#verify", "#result svg"),
        "passage?ref=gn.1&beside=heb": ("td",),
        "storage": (),
        "agents/protocol#not_found": (),
        "404.html": (),
        "marks": (),
    }
    for path, clicks in pages.items():
        page.goto(f"{origin}/{path}")
        for selector in clicks:
            page.locator(selector).first.click()
        page.evaluate(axe)
        found = page.evaluate("axe.run({ preload: false })")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path


def test_john_3_is_light(page, whole_site):
    responses = []
    page.on("response", lambda response: responses.append(response))
    with servers.harnessd(whole_site) as origin:
        assert "default-src 'none'" in page.goto(f"{origin}/foundation/jn/3").headers["content-security-policy"]
        reading = len(responses)
        page.locator("#v16 > a").click()
        press(page, "Verify")
        expect(page.locator("#said")).to_contain_text("Verified")
        sizes = [len(gzip.compress(response.body())) for response in responses]
    print(f"John 3: {sum(sizes[:reading]):,} bytes to read, {sum(sizes):,} with a verse verified")
    assert sum(sizes[:reading]) <= 25_000
    assert sum(sizes) <= 43_000


def test_near_matches_are_set_apart_from_the_hits(page, origin):
    page.goto(f"{origin}/search?q=%22so+loved+this+world%22")
    expect(page.locator("#found")).to_contain_text("No verse matches.")
    expect(page.get_by_role("complementary", name="Near matches").get_by_role("link").first).to_have_text("John 3:16")
    expect(page.locator("#hits li")).to_have_count(0)
