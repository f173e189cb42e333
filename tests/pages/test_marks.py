"""A reader's bookmarks, highlights, notes and recent places."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import servers
from tests.numbering.conftest import shaped
from tests.pages.conftest import until
from tests.pages.test_browser import press
from tests.pages.test_offline import keep, reader, visit  # noqa: F401
from tests.pages.test_verify_button import alter
from tests.sites import MARKUP, REPO, add_source, harness, small_corpus

pytestmark = pytest.mark.slow

FROZEN = REPO / "tests/frozen/marks-1"
_ARE_PAINTED = """refs => [...document.querySelectorAll(".verse [data-ref]")]
    .filter((words) => getComputedStyle(words).backgroundColor != "rgba(0, 0, 0, 0)")
    .map((words) => words.dataset.ref).join() == refs.join()"""


def mark(page, address, first, last, *buttons, note=None):
    page.goto(address)
    for n in dict.fromkeys((first, last)):
        page.locator(f"#v{n} > a").click()
    for name in buttons:
        page.locator("#panel").get_by_role("button", name=name).click()
    if note:
        page.locator("#note").click()
        page.keyboard.insert_text(note)


def expect_marks(page, painted, listed):
    expect(page.locator("#own-marks + ul p")).to_have_text(listed)
    until(page, _ARE_PAINTED, painted)


def listed(page):
    return page.locator("#marks > li > div a")


def test_marks_outlast_a_reload_an_offline_spell_and_a_new_edition(reader):  # noqa: F811
    corpus, port, sent = small_corpus(Path("corpus"), ("ps.23",)), servers.free_port(), []
    harness("build")
    reader.context.on("request", lambda request: sent.append(f"{request.method} {request.url}"))
    with servers.harnessd("dist", port=port) as origin:
        mark(reader, f"{origin}/foundation/ps/23", 2, 2, "Green", "Bookmark", note="Private words")
        reader.reload()
        expect_marks(reader, ["ps.23.2"], ["Bookmark", "Private words"])
        keep(reader, origin)
    mark(reader, f"{origin}/foundation/ps/23", 4, 4, "Blue")
    visit(reader, f"{origin}/marks")
    expect(listed(reader)).to_have_text(["Psalm 23:4", *["Psalm 23:2"] * 3])

    add_source(corpus, "greek", shaped({"ps.22": 6, "ps.23": 10}, numbering="lxx"))
    harness("build")
    with servers.harnessd("dist", port=port):
        visit(reader, f"{origin}/sources/greek/foundation/ps/22")
        expect_marks(reader, ["ps.22.2", "ps.22.4"], ["Bookmark", "Private words"])
        visit(reader, f"{origin}/sources/greek/marks")
        expect(reader.locator("#marks small a").first).to_have_attribute("href", "/sources/greek/foundation/ps/22#v4")
        visit(reader, f"{origin}/sources/greek/foundation/ps/23")
        reader.locator("#v2 > a").click()
        expect(reader.locator("#bookmark")).to_have_attribute("aria-pressed", "false")
        expect_marks(reader, [], [])
    assert not [each for each in sent if not each.startswith("GET") or re.search(r"Private|ps\.2[23]\.\d", each)]


def test_a_highlight_is_changed_and_removed_in_any_edition(page, readers):
    mark(page, f"{readers}/foundation/ps/51", 1, 3, "Yellow")
    mark(page, f"{readers}/sources/hebrew/foundation/ps/51", 4, 4)
    expect(page.get_by_role("button", name="Yellow")).to_have_attribute("aria-pressed", "true")
    expect_marks(page, ["ps.51.3", "ps.51.4", "ps.51.5"], [])
    press(page, "Yellow")
    mark(page, f"{readers}/foundation/ps/51", 3, 3, "Pink")
    expect_marks(page, ["ps.51.1", "ps.51.3"], [])
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('harness.mark:')).length") == 2


def test_a_new_mark_removes_no_other(page, readers):
    mark(page, f"{readers}/foundation/is/63", 3, 3, "Bookmark")
    mark(page, f"{readers}/foundation/is/63", 1, 5, "Bookmark")
    mark(page, f"{readers}/sources/hebrew/foundation/is/63", 19, 19, "Pink")
    mark(page, f"{readers}/foundation/is/64", 1, 1, "Blue")
    page.goto(f"{readers}/foundation/is/63")
    expect_marks(page, ["is.63.19"], ["Bookmark", "Bookmark"])


def test_a_reference_finds_the_marks_that_have_it(page, readers):
    mark(page, f"{readers}/foundation/ps/51", 1, 3, "Bookmark")
    mark(page, f"{readers}/foundation/ps/23", 1, 6, "Green")
    mark(page, f"{readers}/foundation/jn/3", 2, 2, note="See Psalm 51:2")
    page.goto(f"{readers}/marks")
    found = {
        "Psalms 51:4": [],
        "Psalms 51:2": ["John 3:2", "Psalm 51:1–3"],
        "Psalm 3": [],
        "ps 23": ["Psalm 23:1–6"],
        "John 3:3": [],
        "shepherd goodness": ["Psalm 23:1–6"],
    }
    for typed, marks in found.items():
        page.get_by_role("searchbox").fill(typed)
        expect(listed(page)).to_have_text(marks)


def test_the_page_searches_removes_exports_and_merges_into_another_browser(page, readers, browser):
    mark(page, f"{readers}/foundation/jn/3", 1, 3, "Yellow", note=f"{MARKUP}\nCafé")
    mark(page, f"{readers}/sources/nav/foundation/jn/3", 5, 5, "إشارة مرجعية")
    page.goto(f"{readers}/marks")
    expect(listed(page)).to_have_text(["يوحنا ٣:\u200f٥", "John 3:1–3", "John 3:1–3"])
    expect(page.locator("#places li a")).to_have_count(2)
    page.get_by_role("searchbox").fill("CAFE nicodemus")
    expect(page.locator("#marks .own")).to_have_text([f"{MARKUP} Café"])
    expect(page.locator("#marks > li, img")).to_have_count(1)
    press(page, "Remove")
    expect(listed(page)).to_have_count(0)
    press(page, "Undo")
    with page.expect_download() as download:
        press(page, "Export")

    with browser.new_context() as context:
        other = context.new_page()
        mark(other, f"{readers}/foundation/jn/3", 1, 3, "Blue", note="Another note")
        other.goto(f"{readers}/marks")
        for added in (3, 0):
            other.locator("#file").set_input_files(download.value.path())
            expect(other.locator("#said")).to_contain_text(f"Marks added: {added}.")
        expect(listed(other)).to_have_count(5)
        expect(other.locator("#places li a")).to_have_count(2)


def test_a_file_with_any_fault_changes_nothing(page, readers):
    sound = json.loads((FROZEN / "export.json").read_text("utf-8"))
    first = sound["marks"][0]
    faults = [
        {"version": 2},
        {"marks": [first, first | {"ref": "x{}"}]},
        {"marks": [first | {"source": "../.."}]},
        {"places": [{}]},
    ]
    page.goto(f"{readers}/marks")
    for text in ["", "[" * 5000, *(json.dumps(sound | fault) for fault in faults)]:
        page.evaluate("document.getElementById('said').replaceChildren()")
        page.locator("#file").set_input_files(
            {"name": "marks.json", "mimeType": "application/json", "buffer": text.encode()}
        )
        expect(page.locator("#said")).to_contain_text("Nothing was changed.")
    assert page.evaluate("localStorage.length") == 0


def test_two_tabs_lose_nothing_even_in_one_note(page, readers):
    mark(page, f"{readers}/foundation/jn/3", 1, 1, note="First")
    other = page.context.new_page()
    mark(other, f"{readers}/foundation/jn/3", 1, 1, "Bookmark")
    other.locator("#own-notes textarea").fill("First, in the other tab")
    page.keyboard.insert_text(", in this tab")
    for tab in (page, other):
        expect_marks(tab, [], ["Bookmark", "First, in the other tab", "First, in this tab"])


def test_the_frozen_forms_open(page, readers):
    stored = json.loads((FROZEN / "local-storage.json").read_text("utf-8"))
    later = {"harness.mark:/ later": '{"version":2}'}
    page.goto(f"{readers}/marks")
    page.evaluate("(all) => Object.assign(localStorage, all)", stored | later)
    page.reload()
    expect(listed(page)).to_have_text(["John 3:16–17", "John 3:16–17", "John 3:16–17"])
    page.locator("#file").set_input_files(FROZEN / "export.json")
    expect(page.locator("#said")).to_contain_text("Marks added: 0.")
    with page.expect_download() as download:
        press(page, "Export")
    exported, frozen = (json.loads(path.read_text("utf-8")) for path in (download.value.path(), FROZEN / "export.json"))
    assert sorted(map(str, exported["marks"])) == sorted(map(str, frozen["marks"]))
    assert (exported["places"], page.evaluate("localStorage['harness.mark:/ later']")) == (
        frozen["places"],
        '{"version":2}',
    )

    of_version_0_2 = {"source": "kjv-small", "name": "King James", "ref": "jn.3", "display": "John 3", "verse": "9"}
    page.evaluate("(place) => localStorage['harness.place:/'] = place", json.dumps(of_version_0_2))
    page.goto(readers)
    expect(page.locator("#resume")).to_have_text("Continue reading John 3:9")


def test_a_full_or_blocked_store_is_said_and_the_words_stay(page, readers):
    page.goto(f"{readers}/marks")
    page.evaluate(
        "for (let n = 0, size = 1 << 22; size; n++) try { localStorage[n] = 'x'.repeat(size) } catch { size >>= 1 }"
    )
    mark(page, f"{readers}/foundation/jn/3", 1, 1, "Bookmark", note="Not lost")
    expect(page.locator("#said, #own-notes [role=status]")).to_contain_text(["is full", "is full"])
    page.locator("#v2 > a").click()
    expect(page.locator("#own-notes textarea")).to_have_value("Not lost")

    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })"
    )
    mark(page, f"{readers}/foundation/jn/2", 1, 1, "Yellow")
    expect(page.locator("#said")).to_contain_text("marks cannot be saved")
    page.goto(f"{readers}/marks")
    expect(page.locator("#said")).to_contain_text("marks cannot be saved")


def test_a_mark_makes_verify_neither_fail_nor_pass(page, readers):
    mark(page, f"{readers}/foundation/jn/3", 2, 2, "Blue", "Bookmark", note="should perish")
    press(page, "Verify")
    expect(page.locator("#said")).to_contain_text("Verified")
    expect_marks(page, ["jn.3.2"], ["Bookmark", "should perish"])
    # A highlight of this colour would make the hidden words legible.
    alter(page, "**/*.css", r"\Z", ":root { --blue: black } #v2 [data-ref] { color: var(--paper) }")
    page.goto("about:blank")
    mark(page, f"{readers}/foundation/jn/3", 4, 4, "Verify")
    expect(page.locator("#said")).to_have_text("Failed. Hidden words: verse 2.")
