"""Marked pages in a browser."""

import pytest
from playwright.sync_api import expect

from tests import outside, servers
from tests.pages.test_verify_button import alter, verdict
from tests.sites import MARKUP, kjv

PSALM = "foundation/ps/23/"
HEBREW = f"sources/heb/{PSALM}"


@pytest.fixture(scope="module")
def origin(typeset_site):
    with servers.plain(typeset_site) as origin:
        yield origin


@pytest.mark.slow
def test_a_note_opens_in_place_with_no_javascript(browser, origin):
    with browser.new_context(java_script_enabled=False, viewport={"width": 375, "height": 800}) as context:
        page = context.new_page()
        page.goto(f"{origin}/{PSALM}")
        caller, note = page.locator("#v3").get_by_role("button"), page.locator("#note-4")
        expect(note).to_be_hidden()
        caller.click()
        expect(note.locator("span")).to_have_text(MARKUP)
        assert 0 < note.bounding_box()["y"] - caller.bounding_box()["y"] < 50
        expect(note.get_by_role("link")).to_have_text(["John 3:16–18", "Jude 1"])
        note.get_by_role("link").first.click()
        expect(page.locator(".verse:target")).to_contain_text("God so loved")


def test_notes_are_printed_but_not_copied_or_cited(page, origin):
    page.goto(f"{origin}/{PSALM}")
    page.locator("#v2").get_by_role("button").first.click()
    expect(page.locator("#note-2")).to_be_visible()
    expect(page.locator("#panel")).to_be_hidden()
    text = kjv().by_ref["ps.23"].verses[2]
    page.evaluate("getSelection().selectAllChildren(document.querySelector('#v2'))")
    assert page.evaluate("getSelection().toString()").strip() == text
    page.keyboard.press("Escape")
    page.locator("#v2 > a").click()
    page.locator("#proof summary").click()
    page.get_by_role("button", name="Copy citation").click()
    expect(page.locator("#said")).to_have_text("Citation copied.")
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"{text}\n")
    page.locator("#close").click()
    page.locator("#v1 > a").click()
    page.locator("#copy").click()
    expect(page.locator("#said")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()").startswith("The LORD is my shepherd;\nI shall not want.\n—")
    page.emulate_media(media="print")
    expect(page.locator(".footnote:visible")).to_have_count(4)


@pytest.mark.parametrize(("path", "side", "inward"), [(PSALM, "left", 1), (HEBREW, "right", -1)])
def test_lines_are_indented_and_hang(page, origin, path, side, inward):
    page.set_viewport_size({"width": 375, "height": 800})
    page.goto(f"{origin}/{path}")
    starts = f"""line => {{
        const range = new Range();
        range.selectNodeContents(line.firstChild);
        return [...range.getClientRects()].map((box) => box.{side} * {inward});
    }}"""
    first, turnover, *_ = page.locator("#v2 .line").evaluate(starts)
    assert first < page.locator("#v1 .level-2").evaluate(starts)[0] < turnover


@pytest.mark.parametrize("path", [PSALM, "foundation/jn/3/"])
def test_verify_passes(page, origin, path):
    assert verdict(page, f"{origin}/{path}", "1-99").startswith("Verified")
    expect(page.locator(".unchecked")).to_contain_text("were not checked")


def test_a_verse_with_a_heading_inside_is_chosen_cited_and_verified_whole(page, origin):
    page.goto(f"{origin}/foundation/jn/3/")
    page.locator(".continued > [data-ref]").click()
    expect(page.locator(".marked")).to_have_count(2)
    page.locator("#proof summary").click()
    page.get_by_role("button", name="Copy citation").click()
    expect(page.locator("#said")).to_have_text("Citation copied.")
    assert page.evaluate("navigator.clipboard.readText()").startswith(kjv().by_ref["jn.3"].verses[17] + "\n")
    alter(page, "**/foundation/jn/3/", "might be saved", "might be lost")
    page.goto("about:blank")
    assert "does not lead to the root: verse 17" in verdict(page, f"{origin}/foundation/jn/3/", "17")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", [PSALM, HEBREW, "foundation/jn/3/"])
def test_verify_passes_on_a_phone_in_either_layout(page, origin, path, scheme):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": 320, "height": 640})
    verdict(page, f"{origin}/{path}", "2")
    for layout in ("lines", "paragraphs"):
        page.evaluate("layout => document.documentElement.dataset.layout = layout", layout)
        page.locator("#verify").click()
        expect(page.locator("#said")).to_have_class("good")


NOTE = '<span class="footnote" popover>Or not.</span>'
CHANGES = {
    "a note in the words": (
        "(all the days)",
        rf"{NOTE}\1",
        "Text that does not lead to the root: verse 6. Hidden words",
    ),
    "a note beside the words": ("(>6</a>)", rf"\1{NOTE}", "Added words"),
    "words as a note": ("(all the days)", r'<span class="footnote">\1</span>', "Hidden words"),
    "words as a caller": ("(all the days)", r'<span class="caller">\1</span>', "Hidden words"),
    "a note's words changed": ("(role=.note. popover><b><sup>a.*?dir=.auto.>)", r"\1Or not. ", "Added words"),
    "a word as a part's letter": ("(all the days)", r'<span data-part="not">\1</span>', "Added words"),
    "a letter with no part": ("(all the days)", r'<span data-part="a"></span>\1', "Added words"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_verify_fails_scripture_that_is_mixed_with_notes(page, origin, change):
    pattern, replacement, fault = CHANGES[change]
    alter(page, f"**/{PSALM}", pattern, replacement)
    assert verdict(page, f"{origin}/{PSALM}", "6").startswith(f"Failed. {fault}: verse 6.")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_axe_finds_nothing(page, origin, scheme, width):
    axe = outside.axe()
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    for path in (PSALM, HEBREW, "foundation/jn/3/#v16", "foundation/ps/"):
        page.goto(f"{origin}/{path}")
        if path in (PSALM, HEBREW):
            page.locator(".caller button").last.click()
        page.evaluate(axe)
        found = page.evaluate("axe.run({ preload: false })")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
