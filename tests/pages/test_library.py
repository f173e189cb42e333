"""The catalogue and the edition switch, on a phone."""

import pytest
from playwright.sync_api import expect

from tests import outside, servers
from tests.library.collection import GERMAN, IDS, SPANISH, text_of


@pytest.fixture(scope="module")
def origin(library):
    with servers.harnessd(library / "dist") as origin:
        yield origin


@pytest.fixture
def phone(browser):
    with browser.new_context(locale="de", viewport={"width": 320, "height": 568}) as context:
        context.set_default_timeout(10_000)
        yield context.new_page()


def offered(page):
    page.locator("details[data-page] summary").click()
    links = page.locator("details[data-page] a[data-edition]")
    expect(links.first).to_be_visible()
    return links.evaluate_all("links => links.map(link => link.dataset.edition)")


def test_the_catalogue_finds_a_language_by_its_own_name_and_its_english_one(phone, origin):
    phone.goto(f"{origin}/translations")
    expect(phone.locator("#found h2")).to_have_text(["In your language"])
    for typed in ("espanol", "Spanish", "spanisch"):
        phone.get_by_role("searchbox").fill(typed)
        expect(phone.locator("#found h2")).to_have_text(["español Spanish"], ignore_case=True)
    assert phone.evaluate("document.documentElement.scrollWidth") == 320
    phone.evaluate(outside.axe())
    assert phone.evaluate("axe.run().then(result => result.violations.map(each => each.id))") == []
    phone.get_by_role("link", name=f"Bible {SPANISH}", exact=True).click()
    phone.wait_for_url(f"**/sources/{SPANISH}/")


def test_the_catalogue_needs_no_script(browser, origin):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{origin}/translations")
        page.get_by_role("link", name="G", exact=True).click()
        expect(page.get_by_role("link", name=f"Bible {GERMAN}", exact=True)).to_be_visible()


def test_the_switch_offers_recent_editions_and_the_readers_language_first(phone, origin):
    swahili = next(source for source in IDS if source.startswith("sw"))
    phone.goto(f"{origin}/sources/{swahili}/foundation/jn/3", wait_until="networkidle")
    phone.goto(f"{origin}/foundation/jn/3#v16")
    listed = offered(phone)
    assert listed[:3] == ["kjv-small", swahili, GERMAN] and len(listed) <= 10
    expect(phone.get_by_role("link", name="All editions").first).to_be_attached()
    phone.locator(f"a[data-edition={GERMAN}]").click()
    expect(phone.locator(".marked")).to_contain_text(text_of(GERMAN))


def test_two_editions_that_no_table_lists_are_read_side_by_side(page, origin):
    page.goto(f"{origin}/sources/{SPANISH}/foundation/jn/3")
    offered(page)
    page.locator(".pairing a").click()
    expect(page.locator("main")).to_contain_text(text_of(SPANISH))
    page.goto(page.url.replace("beside=kjv-small", f"beside={GERMAN}"))
    expect(page.locator("main")).to_contain_text(text_of(GERMAN))
