"""What a reader meets first: the root, a search box and a missing page."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests import servers
from tests.pages.test_browser import find

pytestmark = pytest.mark.slow


def speak(page, *languages):
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{ value: {list(languages)} }})")


def forgive_missing_pages(page):
    page.errors[:] = [error for error in page.errors if "404" not in error]


@pytest.mark.parametrize(
    ("languages", "offered"),
    [
        (["ar-EG", "en"], ["العربية الكتاب المقدس"]),
        (["ja", "zh-CN"], ["中文 和合本"]),
        (["en-GB", "ar"], []),
        (["sw"], []),
    ],
)
def test_the_root_offers_the_readers_language_and_stays(page, readers, languages, offered):
    speak(page, *languages)
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(readers, wait_until="networkidle")
    expect(page.locator("#offered a")).to_have_text(offered)
    assert page.url == f"{readers}/"
    assert not offered or page.locator("#offered a").bounding_box()["y"] < 200
    expect(page.locator(".entries li", has_text="nav")).to_contain_text("العربية")
    expect(page.locator("#request code")).to_have_text(f"GET {readers}/api/v1/verses/jn.3.16")


@pytest.mark.parametrize(("typed", "shown"), [("يوحنا 3:16", ".marked#v16"), ("神爱世人", "#hits li")])
def test_a_search_in_another_script_offers_that_edition(page, readers, typed, shown):
    page.goto(readers)
    find(page, typed)
    page.locator("#offered a").click()
    expect(page.locator(shown).first).to_be_visible()
    assert re.search("/sources/(nav|cuv)/", page.url)


@pytest.mark.parametrize("server", [servers.harnessd, servers.plain_with_its_404])
def test_an_editions_missing_page_is_its_own(page, readers_site, server):
    with server(readers_site) as origin:
        response = page.goto(f"{origin}/sources/nav/foundation/jn/99")
        assert (response.status, 'lang="ar" dir="rtl">\n<head>' in response.text()) == (404, server is servers.harnessd)
        expect(page.locator("#hint a")).to_have_attribute("href", "/sources/nav/foundation/jn")
        expect(page.locator("html")).to_have_attribute("dir", "rtl")
        expect(page.locator("footer")).to_contain_text("الكتاب المقدس")
        assert not re.search(
            "[A-Za-z]{3}", page.locator("h1, nav, #hint").first.inner_text() + page.title().partition("·")[0]
        )
        for path, meant in (("sources/NAV/", "/sources/nav/"), ("web", "/sources/web/")):
            page.goto(f"{origin}/{path}")
            expect(page.locator("#hint a")).to_have_attribute("href", meant)
    forgive_missing_pages(page)


def test_the_links_from_an_edition_stay_in_its_language(page, readers):
    page.goto(f"{readers}/sources/nav/foundation/jn/3")
    page.locator("footer a").click()
    expect(page.locator("#credit + dl")).to_have_text(
        "الترخيصCC0 المصدرنص للتجربة وسائل الدراسةThe Test Society. Licence: CC0."
    )
    page.get_by_role("link", name="كل النسخ").click()
    expect(page.locator("html")).to_have_attribute("lang", "ar")
    expect(page.locator(".catalogue li")).to_have_count(6)
    page.goto(readers)
    expect(page.locator("#resume a[lang=ar][dir=rtl]")).to_contain_text("يوحنا ٣")
    expect(page.locator("#resume a")).not_to_contain_text("Continue")


@pytest.mark.parametrize(
    ("path", "place", "words"),
    [
        ("sources/web/search?q=G26&book=mk", "#found", "No verse of Mark matches. Search all books"),
        ("search?q=love+-world", "#found", "A minus sign does not leave a word out"),
        ("search?q=loved&book=John", "#hits", "John 3:16"),
        ("search?q=3:16&book=jn", ".marked", "For God so loved"),
        ("search?q=shepherd", "#hits a", "Psalm 23:1"),
        ("search?q=John+3:99", "#hint", "Read John 3."),
        (f"search?q={quote('John 3;16')}", "#hint", "Did you mean John 3:16?"),
        (f"search?q={'love+' * 201}a", "#found", "A search has at most 1,000 characters."),
    ],
    ids=lambda value: value[:30],
)
def test_a_search_says_what_it_did(page, readers, path, place, words):
    page.goto(f"{readers}/{path}")
    expect(page.locator(place).first).to_contain_text(words)
    expect(page.get_by_text(re.compile("no book of that name|does not have that book"))).to_have_count(0)
    page.errors[:] = [error for error in page.errors if "400" not in error]


def test_english_names_run_left_to_right_and_contents_are_easy_to_tap(page, readers):
    page.goto(f"{readers}/sources/hebrew/foundation")
    expect(page.locator(".books")).to_have_css("direction", "ltr")
    page.goto(f"{readers}/agents/protocol")
    assert min(link.bounding_box()["height"] for link in page.locator(".contents a").all()) >= 44
