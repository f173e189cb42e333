"""The address, the marked verses and the panel follow one choice, however slow the network is."""

import random

import pytest
from playwright.sync_api import expect

from tests.pages.conftest import SLOW
from tests.pages.test_choosing import expect_chosen
from tests.sites import kjv

pytestmark = pytest.mark.slow

CLIPBOARD = "navigator.clipboard.readText()"


def tap(page, n):
    page.locator(f"#v{n} > a").click()


def test_two_quick_taps_give_the_right_link_fifty_times(page, readers):
    """Some taps come before the page's script, and all before the panel's."""
    session, chance = page.context.new_cdp_session(page), random.Random(29)
    session.send("Network.enable")
    session.send("Network.setCacheDisabled", {"cacheDisabled": True})
    # benchmarks/pages.py does the same on a far slower network.
    session.send("Network.emulateNetworkConditions", SLOW | {"latency": 40, "downloadThroughput": 1e6})
    page.set_viewport_size({"width": 1280, "height": 1000})
    for turn in range(50):
        page.goto(f"{readers}/foundation/jn/3?{turn}", wait_until="commit" if turn % 4 < 2 else "load")
        page.locator("#v18").wait_for()
        for n in (16, 18):
            page.locator(f"#v{n} > a").dispatch_event("click")
            page.wait_for_timeout(chance.randrange(60))
        page.locator("#link").click(timeout=20_000)
        expect(page.locator("#said")).to_have_text("Link copied.")
        assert page.evaluate(CLIPBOARD) == f"{readers}/foundation/jn/3#v16-18", turn
        expect_chosen(page, 16, 18)
    page.locator("#verify").click()
    expect(page.locator("#said")).to_contain_text("Verified. The words of John 3:16–18")


@pytest.mark.parametrize("script", ["chapter", "panel"])
@pytest.mark.parametrize("by_keys", [False, True])
def test_nothing_is_lost_before_a_script_comes(page, readers, script, by_keys):
    held = []
    page.route(f"**/{script}.*.js", lambda route: held.append(route))
    page.goto(f"{readers}/foundation/jn/3", wait_until="commit" if script == "chapter" else "load")
    if by_keys:
        page.locator("#v16 > a").press("Enter")
        for _ in range(2):
            page.keyboard.press("Shift+ArrowDown")
    else:
        tap(page, 16)
        page.locator("#v18 [data-ref]").click()
    held.pop().continue_()
    expect_chosen(page, 16, 18)


def test_a_tap_moves_the_nearer_end_and_one_that_shuts_a_menu_chooses_nothing(page, readers):
    page.goto(f"{readers}/foundation/jn/3")
    for menu in (".type", ".place", ".edition summary"):
        page.locator(menu).click()
        page.locator("#v9 > a").click()
        expect(page.locator(".marked, :popover-open, details[open]")).to_have_count(0)
    for n, first, last in ((4, 4, 4), (6, 4, 6), (8, 4, 8), (2, 2, 8), (7, 2, 7), (3, 3, 7), (7, 3, 6), (3, 4, 6)):
        tap(page, n)
        expect_chosen(page, first, last)


def test_copy_and_share_give_the_words_and_the_hash_is_a_step_further(page, readers):
    page.goto(f"{readers}/foundation/ps/23")
    expect(page).to_have_title("Psalm 23 · harness")
    tap(page, 2)
    quotation = f"{kjv().by_ref['ps.23'].verses[2]}\n— Psalm 23:2, {kjv().metadata.name}"
    for button, copied in (("#copy", quotation), ("#share", f"{quotation}\n{readers}/foundation/ps/23#v2")):
        page.locator(button).click()
        expect(page.locator("#said")).to_contain_text("Copied")
        assert page.evaluate(CLIPBOARD) == copied
    page.evaluate("() => { navigator.share = async (given) => { window.shared = given } }")
    page.locator("#share").click()
    assert page.evaluate("shared") == {"text": quotation, "url": f"{readers}/foundation/ps/23#v2"}
    expect(page.locator("#hash, #quartet, #json").filter(visible=True)).to_have_count(0)
    page.get_by_text("Hash and JSON").click()
    expect(page.locator("#hash, #quartet, #json").filter(visible=True)).to_have_count(3)

    page.locator("#verify").click()
    expect(page.locator("#said.good")).to_have_text(
        "Verified. The words of Psalm 23:2 on this page lead to this edition’s root."
    )
    colours = page.locator("#said, .unchecked").evaluate_all("all => all.map((each) => getComputedStyle(each).color)")
    assert len(set(colours)) == 2


def test_no_button_moves_once_the_panel_shows(page, readers):
    held = []
    page.route("**/tables/study.json", lambda route: held.append(route))
    page.goto(f"{readers}/foundation/jn/3")
    with page.expect_request("**/tables/study.json"):
        tap(page, 16)
    expect(page.locator("#panel")).to_be_visible()
    before = page.locator("#compare").bounding_box()
    with page.expect_response("**/tables/study.json"):
        held.pop().continue_()
    page.locator("#copy").hover()
    assert page.locator("#compare").bounding_box() == before
    page.locator("#close").click()
    tap(page, 16)
    expect(page.locator("#crossrefs")).to_be_visible()


def test_with_the_network_cut_the_panel_says_so_and_recovers(page, readers):
    page.goto(f"{readers}/foundation/jn/3")
    page.context.set_offline(True)
    tap(page, 16)
    expect(page.locator("#panel")).to_contain_text("The site did not answer")
    expect(page.locator("#copy")).to_be_hidden()
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").click()
    expect_chosen(page, 16, 16)
    page.errors[:] = [error for error in page.errors if "ERR_INTERNET_DISCONNECTED" not in error]


def test_compare_numbers_a_range_and_a_translations_tags_are_called_that(page, readers):
    page.goto(f"{readers}/sources/web/foundation/jn/3#v16-17")
    tap(page, 16)
    page.locator("#compare").click()
    english = page.locator("#result p[lang=en]")
    expect(english.locator("sup")).to_have_text(["16", "17"])
    expect(english).not_to_contain_text("¶")
    page.get_by_role("button", name="Strong’s numbers").click()
    expect(page.locator("#said")).to_contain_text("These are this translation’s words, not the original’s.")
    expect(page.locator("#result h3")).to_have_text(["\u2068John 3:16\u2069", "\u2068John 3:17\u2069"])
