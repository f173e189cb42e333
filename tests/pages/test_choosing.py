"""Choosing verses by touch, mouse and keyboard, and what the panel then says."""

import pytest
from playwright.sync_api import expect

from tests import servers
from tests.sites import kjv

JOHN_3 = "foundation/jn/3/"
PHONE = {"width": 320, "height": 568}


@pytest.fixture(scope="module")
def origin(sites):
    with servers.plain(sites / "full") as origin:
        yield origin


@pytest.fixture
def phone(browser):
    with browser.new_context(has_touch=True, is_mobile=True, viewport=PHONE) as context:
        context.set_default_timeout(10_000)
        yield context.new_page()


def expect_chosen(page, first, last):
    span = str(first) if first == last else f"{first}-{last}"
    expect(page.locator(".marked > a")).to_have_text([str(n) for n in range(first, last + 1)])
    expect(page.locator("#chosen")).to_have_text(f"John 3:{span.replace('-', '–')}")
    expect(page.locator("#panel")).to_be_visible()
    assert page.url.endswith(f"#v{span}")


def tap(page, n):
    page.locator(f"#v{n} > a").tap()


def expect_above_the_sheet(page, n):
    verse, sheet = (page.locator(selector).bounding_box() for selector in (f"#v{n}", "#panel"))
    assert 0 <= verse["y"] <= sheet["y"] - verse["height"]


@pytest.mark.slow
def test_a_range_is_chosen_by_touch_alone(phone, origin):
    phone.goto(f"{origin}/{JOHN_3}")
    expect(phone.get_by_text("Choose a verse to copy")).to_be_in_viewport()
    for one, other in ((16, 18), (24, 22)):
        if one == 24:
            phone.get_by_role("button", name="Clear").tap()
        tap(phone, one)
        expect_chosen(phone, one, one)
        expect(phone.get_by_text("Choose another verse")).to_be_in_viewport()
        expect_above_the_sheet(phone, one)
        tap(phone, other)
        expect_chosen(phone, *sorted((one, other)))
        expect_above_the_sheet(phone, other)

    for control in phone.locator("#panel button:visible").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    phone.locator("#verify").tap()
    expect(phone.locator("#said.good")).to_be_in_viewport(ratio=0.9)
    expect_above_the_sheet(phone, 22)
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    phone.get_by_role("button", name="Clear").tap()
    expect(phone.locator(".marked, #panel[open]")).to_have_count(0)
    assert phone.url == f"{origin}/{JOHN_3}"

    phone.goto(f"{origin}/{JOHN_3}#v18-16")
    expect(phone.locator(".marked")).to_have_count(3)
    tap(phone, 17)
    expect_chosen(phone, 16, 18)


def test_a_range_is_chosen_by_mouse_or_keyboard(page, origin):
    page.goto(f"{origin}/{JOHN_3}")
    page.locator("#v16 > a").press("Enter")
    expect_chosen(page, 16, 16)
    for key, first, last in (("Down", 16, 17), ("Up", 16, 16), ("Up", 15, 16)):
        page.keyboard.press(f"Shift+Arrow{key}")
        expect_chosen(page, first, last)
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Escape")
    expect(page.locator("#v16 > a")).to_be_focused()

    page.locator("#v3 > a").click()
    expect_chosen(page, 3, 3)
    page.locator("#v5 > a").click()
    expect_chosen(page, 3, 5)
    page.locator("#v8 [data-ref]").click(modifiers=["Shift"])
    expect_chosen(page, 3, 8)
    page.get_by_role("button", name="Close").click()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("h1")).to_have_text("John 2")


def test_a_citation_numbers_its_verses_and_has_no_pilcrow(page, origin):
    verses = kjv().by_ref["jn.3"].verses
    assert verses[16].startswith("¶ ")
    page.goto(f"{origin}/{JOHN_3}#v16-17")
    page.locator("#v16 > a").click()
    page.locator("#proof summary").click()
    page.get_by_role("button", name="Copy citation").click()
    expect(page.locator("#said")).to_have_text("Citation copied.")
    citation = page.evaluate("navigator.clipboard.readText()")
    assert citation.startswith(f"16 {verses[16][2:]}\n17 {verses[17]}\n— John 3:16–17, ")


def test_verify_shows_its_work_and_explains_itself(page, origin):
    held = []
    page.route("**/api/v1/proofs/**", lambda route: held.append(route))
    page.route("**/api/v1/chapters/**", lambda route: route.abort())
    page.goto(f"{origin}/{JOHN_3}")
    page.locator("#v16 > a").click()
    with page.expect_request("**/api/v1/proofs/**"):
        page.locator("#verify").click()
    expect(page.locator("#said")).to_have_text("Checking…")
    held.pop().abort()
    expect(page.locator("#said")).to_have_text("The site did not answer. Check your connection and try again.")
    assert all("ERR_FAILED" in error for error in page.errors)
    page.errors.clear()

    page.unroute_all()
    page.locator("#verify").click()
    expect(page.locator("#result")).to_contain_text("The root is a fingerprint of the whole edition")
    page.get_by_role("link", name="How this works").click()
    expect(page.locator("h1")).to_have_text("Storage and integrity")


def test_on_plain_http_only_hashing_and_copying_are_refused(phone, origin):
    phone.add_init_script(
        "Object.defineProperty(window, 'isSecureContext', {value: false}); delete Crypto.prototype.subtle"
    )
    phone.goto(f"{origin}/sources/heb/foundation/gn/1/")
    phone.locator("#v1 > a").tap()
    phone.locator("#verify").tap()
    expect(phone.locator("#said")).to_contain_text("only on an https address")
    phone.locator("#compare").tap()
    expect(phone.locator("#result")).to_contain_text("In the beginning")
