"""A reader keeps their verse through a reload, Back, another size of text, and another edition."""

import re

import pytest
from playwright.sync_api import expect

from tests.pages.conftest import SLOW, until
from tests.pages.test_browser import press

pytestmark = pytest.mark.slow

_BELOW_THE_BAR = """element =>
    element.getBoundingClientRect().top - document.querySelector(".bar, .edition").getBoundingClientRect().bottom"""


@pytest.fixture(autouse=True)
def phone(page):
    page.set_viewport_size({"width": 375, "height": 600})


def read_on_to(page, selector):
    for _ in range(2):
        page.evaluate("by => scrollBy(0, by)", page.locator(selector).evaluate(_BELOW_THE_BAR))
    until(page, "history.state?.place")
    page.wait_for_timeout(150)


def expect_at_the_top(page, selector):
    until(page, f"element => Math.abs(({_BELOW_THE_BAR})(element)) < 8", page.wait_for_selector(selector))


@pytest.mark.parametrize(
    ("path", "verse"),
    [
        ("passage?ref=jn.3&beside=nav", "#p1-v23"),
        ("search?q=God", "#hits li:nth-child(12)"),
        ("foundation/jn/3#v2", "#v30"),
    ],
)
def test_a_reload_and_back_return_to_the_verse(page, readers, path, verse):
    page.goto(f"{readers}/{path}")
    read_on_to(page, verse)
    page.set_viewport_size({"width": 600, "height": 375})
    expect_at_the_top(page, verse)
    page.reload()
    expect_at_the_top(page, verse)
    page.goto(f"{readers}/storage")
    page.go_back()
    expect_at_the_top(page, verse)


def test_the_size_keeps_the_verse_and_reaches_the_panel_and_the_passage_page(page, readers):
    def size(selector):
        return page.locator(selector).first.evaluate("element => parseFloat(getComputedStyle(element).fontSize)")

    page.goto(f"{readers}/foundation/jn/3")
    usual = size("#v23")
    read_on_to(page, "#v23")
    page.get_by_label("Text size and colours").click()
    page.get_by_label("Largest").check()
    expect_at_the_top(page, "#v23")
    page.keyboard.press("Escape")
    page.locator("#v23 > a").click()
    press(page, "Compare editions")
    assert size("#result p[lang=en]") > usual * 1.3
    page.goto(f"{readers}/passage?ref=jn.3.16-17")
    assert size(".verse") == pytest.approx(usual * 1.5, abs=0.1)


@pytest.mark.parametrize(("device", "chosen"), [("light", "Dark"), ("dark", "Light")])
def test_the_reader_chooses_dark_or_light(page, readers, device, chosen):
    def paper():
        return page.evaluate("getComputedStyle(document.documentElement).backgroundColor")

    page.emulate_media(color_scheme=chosen.lower())
    page.goto(f"{readers}/foundation/jn/3")
    wanted = paper()
    page.emulate_media(color_scheme=device)
    assert paper() != wanted
    page.get_by_label("Text size and colours").click()
    page.get_by_role("radio", name=chosen).check()
    page.goto(f"{readers}/search")
    assert paper() == wanted


def test_another_edition_opens_where_the_reader_has_got_to(page, readers):
    page.goto(f"{readers}/foundation/jn/3#v2")
    read_on_to(page, "#v30")
    page.locator(".edition summary").click()
    page.locator("[data-edition=cuv]").click()
    expect(page).to_have_url(f"{readers}/sources/cuv/foundation/jn/3#v30")


def test_back_from_a_cross_reference_brings_the_list_back(page, readers):
    page.goto(f"{readers}/foundation/jn/3")
    page.locator("#v16 > a").click()
    press(page, "Cross references")
    expect(page.locator(".crossrefs a")).to_have_text(["Psalm 23:1-6", "John 3:36"])
    for place, shown in (("John 3:36", "#chosen"), ("Psalm 23:1-6", "h1")):
        page.get_by_role("link", name=place).click()
        expect(page.locator(shown)).to_contain_text(place.partition(":")[0] if shown == "h1" else place)
        page.go_back()
        expect(page.locator(".crossrefs a")).to_have_count(2)
        expect(page.locator("#v16")).to_be_in_viewport()


def test_side_by_side_opens_at_the_verse_turns_chapters_and_is_remembered(page, readers):
    def open_beside():
        page.goto(f"{readers}/foundation/jn/3#v16")
        page.locator(".edition summary").click()
        page.get_by_role("link", name="Read side by side").click()
        expect(page.locator("#p1-v16")).to_be_in_viewport()

    open_beside()
    page.get_by_label("Side by side with").select_option("nav")
    press(page, "Show")
    expect(page.locator("th[dir=rtl]")).to_have_css("direction", "rtl")
    page.get_by_label("Previous chapter").click()
    expect(page.locator("h1")).to_have_text("John 2")
    expect(page.get_by_label("Next chapter")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator("h1")).to_have_text("John 3")
    page.locator(".place").click()
    page.get_by_label("Book").select_option("mt")
    page.locator("#picker li a").click()
    expect(page).to_have_url(f"{readers}/passage?ref=mt.5&beside=nav")
    expect(page.get_by_label("Text size and colours")).to_be_visible()
    open_beside()
    expect(page).to_have_url(f"{readers}/passage?ref=jn.3&beside=nav#v16")


def test_side_by_side_needs_no_resolver_and_is_never_blank(page, readers):
    session, sent = page.context.new_cdp_session(page), []
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SLOW)
    page.on("request", lambda request: sent.append(request.url))
    page.goto(f"{readers}/passage?ref=jn.3&beside=nav", wait_until="commit")
    expect(page.get_by_text("Loading…")).to_be_visible()
    expect(page.locator(".paired tr").first).to_be_visible(timeout=30_000)
    assert not [url for url in sent if re.search(r"/edge/router\.|site\.json", url)]


def test_a_title_stands_beside_the_hebrew_verses_and_no_verse_comes_twice(page, readers):
    first_row = page.locator("tbody tr:first-child td")
    page.goto(f"{readers}/passage?ref=ps.51&beside=hebrew")
    expect(page.locator("h1")).to_have_text("Psalm 51")
    expect(first_row).to_have_text([re.compile("^To the chief Musician"), "1ps.51.12ps.51.2"])
    page.goto(f"{readers}/sources/hebrew/passage?ref=ps.51.1-3&beside=kjv-small")
    expect(first_row).to_have_text(["1ps.51.12ps.51.2", re.compile("^To the chief Musician")])
    page.goto(f"{readers}/passage?ref=is.63.18-64.3&beside=hebrew")
    expect(page.locator("td[lang=hbo] [data-ref]")).to_have_text(["is.63.18", "is.63.19", "is.64.1", "is.64.2"])
    expect(page.get_by_text("Above, in 63:19")).to_be_visible()
    page.goto(f"{readers}/passage?ref=mt.5&beside=hebrew")
    expect(page.get_by_text("Not in this edition")).to_have_count(1)


def test_the_pickers_numbers_never_show_above_its_box(page, readers):
    page.goto(f"{readers}/foundation/ps/119")
    page.locator(".place").click()
    box, numbers = (page.locator(f"#picker {part}").bounding_box() for part in ("select", "ul"))
    assert numbers["y"] >= box["y"] + box["height"]
    expect(page.locator("#picker ul")).to_have_css("overflow-y", "auto")
