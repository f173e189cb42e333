"""What stands around the text: the bar and its menus, the home page, and the language of both."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from tests import outside, servers
from tests.sites import add_source, configure, edit, harness, small_corpus

SMALL_TARGETS = """selector => [...document.querySelectorAll(selector)]
  .filter(each => each.checkVisibility() && !each.matches(".skip"))
  .filter(each => Math.min(each.getBoundingClientRect().width, each.getBoundingClientRect().height) < 44)
  .map(each => each.outerHTML)"""


@pytest.fixture(scope="module")
def origin(sites):
    with servers.harnessd(sites / "full") as origin:
        yield origin


def test_a_reader_gets_about_on_a_phone(page, origin):
    page.set_viewport_size({"width": 320, "height": 600})
    page.goto(f"{origin}/foundation/ps/119")
    page.locator("#v90").scroll_into_view_if_needed()
    page.get_by_role("button", name="Psalm 119").click()
    expect(page.locator("#picker li")).to_have_text(["3", "23", "119"])
    assert page.evaluate(SMALL_TARGETS, ":is(.masthead, .bar, .turn, footer) :is(a, button, select, summary)") == []
    page.get_by_label("Book", exact=True).select_option("John")
    page.locator("#picker").get_by_role("link", name="2").click()
    expect(page.locator("h1")).to_have_text("John 2")
    page.get_by_role("link", name="Next chapter").click()
    expect(page.locator("h1")).to_have_text("John 3")

    page.wait_for_load_state()
    page.evaluate("scrollBy(0, document.querySelector('#v20').getBoundingClientRect().top - 40)")
    page.goto(origin)
    assert page.evaluate(SMALL_TARGETS, ".books a, .entries a, #resume a, .finder :is(input, button)") == []
    page.get_by_role("link", name="Continue reading John 3:20").click()
    expect(page.locator("#v20")).to_be_in_viewport()


def test_each_menu_closes_on_escape_or_a_tap_outside(page, origin):
    page.goto(f"{origin}/foundation/jn/3")
    for opener, menu in {".place": "#picker", ".type": "#display", ".edition summary": ".edition ul"}.items():
        for close in (lambda: page.keyboard.press("Escape"), lambda: page.mouse.click(5, 300)):
            page.click(opener)
            expect(page.locator(menu)).to_be_visible()
            close()
            expect(page.locator(menu)).to_be_hidden()
    page.click(".edition summary")
    expect(page.locator("[data-edition=heb] [lang=he]")).to_have_text("תנ״ך")


def test_size_and_layout_are_applied_before_any_module_runs(page, origin):
    page.goto(f"{origin}/foundation/jn/3")
    size = page.locator("#v2").evaluate("verse => parseFloat(getComputedStyle(verse).fontSize)")
    page.get_by_label("Text size and colours").click()
    expect(page.get_by_label("A verse a line")).to_be_checked()
    page.get_by_label("Largest").check()
    page.get_by_label("Paragraphs").check()
    page.route(re.compile(r"/(bar|chapter)\.\w+\.js"), lambda route: route.fulfill(content_type="text/javascript"))
    page.goto(f"{origin}/foundation/jn/2")
    expect(page.locator("#v2")).to_have_css("font-size", f"{size * 1.5}px")
    expect(page.locator("#v2")).to_have_css("display", "inline")


def test_prose_can_be_read_a_verse_a_line(page, typeset_site):
    prose = next(path for path in sorted(typeset_site.glob("foundation/*/*.html")) if '"prose' in path.read_text())
    with servers.plain(typeset_site) as origin:
        page.goto(f"{origin}/{prose.relative_to(typeset_site)}")
        expect(page.locator(".prose .verse").first).to_have_css("display", "inline")
        page.get_by_label("Text size and colours").click()
        page.get_by_label("A verse a line").check()
        expect(page.locator(".prose .verse").first).to_have_css("display", "block")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_psalm_119_prints_with_no_near_empty_last_sheet(page, origin, paper):
    command = [outside.program("pdftotext"), "-layout", "-", "-"]
    page.goto(f"{origin}/foundation/ps/119")
    text = subprocess.run(command, input=page.pdf(format=paper), capture_output=True, check=True).stdout.decode()
    last_sheet = text.split("\f")[-2]
    assert len(re.findall(r"^\s*1\d\d\b", last_sheet, re.MULTILINE)) >= 8, "the last stanza is whole"
    assert "Root" in last_sheet


@pytest.mark.slow
def test_the_bar_works_with_no_javascript(browser, origin):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{origin}/foundation/jn/2")
        page.get_by_role("link", name="Next chapter").click()
        expect(page.locator("#v16")).to_contain_text("For God so loved the world")
        expect(page.get_by_label("Text size and colours")).to_be_hidden()
        page.get_by_role("button", name="John 3").click()
        page.get_by_role("link", name="Chapters").click()
        expect(page.locator("h1")).to_have_text("John")


@pytest.mark.slow
def test_pages_take_their_editions_language_and_the_404_page_the_sites(tmp_path):
    corpus = small_corpus(tmp_path / "corpus", ["jn.3"])
    configure(corpus, 'language = "cy"')
    persian = Metadata("ترجمه", "fa", "rtl", license="© ناشر", book_names={"jn": "یوحنا"})
    add_source(corpus, "fa", Edition(persian, (Chapter(BY_ID["jn"], 3, {16: "زیرا خدا"}),)))
    (tmp_path / "templates/locale").mkdir(parents=True)
    for tag, words in {"cy": {"Read": "Darllen"}, "fa": {"ltr": "rtl", "0123456789": "۰۱۲۳۴۵۶۷۸۹"}}.items():
        entries = (f'msgid "{english}"\nmsgstr "{own}"\n' for english, own in words.items())
        (tmp_path / f"templates/locale/{tag}.po").write_text("\n".join(entries))
    dist = tmp_path / "dist"
    harness("build", "--corpus", corpus, "--out", dist)
    for path, expected in {
        "index.html": ['<html lang="en" dir="ltr">', ">Read<", '<bdi lang="fa">ترجمه'],
        "404.html": ['<html lang="cy" dir="ltr">', ">Darllen<"],
        "sources/fa/index.html": ['<html lang="fa" dir="rtl">', '<main id="main" lang="fa" dir="rtl">'],
        "sources/fa/agents/protocol/index.html": ['<main id="main" lang="en" dir="ltr">'],
        "sources/fa/foundation/jn/3/index.html": ["یوحنا</a> ۳", '<a href="#v16">۱۶</a>', "© ناشر"],
    }.items():
        html = (dist / path).read_text()
        assert [each for each in expected if each not in html] == [], path
    harness("verify", dist)
    edit(dist / "sources/fa/foundation/jn/3/index.html", ">۱۶<", ">۱۷<")
    assert "jn.3.16 is not as in the source" in harness("verify", dist, status=1)
