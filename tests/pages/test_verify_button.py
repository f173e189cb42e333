"""The panel's Verify button, on pages that were altered after the build."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import servers
from tests.sites import harness, load

JOHN_3 = "foundation/jn/3/"
FALSE_ROOT = "ab" * 32
OUTSIDE = " Titles, headings and notes are outside the root, and were not checked."


@pytest.fixture(scope="module")
def origin(sites):
    with servers.plain(sites / "full") as origin:
        yield origin


def alter(page, address, pattern, replacement):
    """Serve one file with a change."""

    def answer(route):
        response = route.fetch()
        body, count = re.subn(pattern, replacement, response.text(), flags=re.DOTALL)
        route.fulfill(response=response, body=body)
        assert count, pattern

    page.route(address, answer)


def verdict(page, address, verses):
    page.goto(address)
    page.locator(".verse > a").first.click()
    expect(page.locator("#panel")).to_be_visible()
    page.evaluate("hash => new Promise(done => { onhashchange = done; location.hash = hash })", f"#v{verses}")
    expect(page.locator("#chosen")).not_to_have_text(re.compile(":1$"))
    page.locator("#verify").click()
    expect(page.locator("#said:is(.good, .bad)")).to_be_visible()
    return page.locator("#said").inner_text()


def verse(n):
    return f'<span class="verse" id="v{n}">.*?\n</span>'


def invented(n):
    return f'<span class="verse" id="v{n}"><a href="#v{n}">{n}</a><span data-ref="jn.3.{n}">Or not.</span>\n</span>'


HIDDEN = "Hidden words: verse 16."
CHANGES = {
    "words after the text": ("(everlasting life.</span>)", r"\1 Or not.", "16", "Added words: verse 16."),
    "words after the verse": (f"({verse(16)})", r"\1 Or not.", "16", "Added words: verse 16."),
    "words before the verse": (f"({verse(17)})", r"Not so: \1", "17", "Added words: verse 17."),
    "words after the last verse": (f"({verse(36)})", r"\1 Or not.", "36", "Added words: verse 36."),
    "a paragraph in a range": (f"({verse(16)})", r"\1</p><p>Or not.</p><p>", "16-18", "Added words: verse 16."),
    "a false heading": (f"({verse(16)})", r'\1<b data-ref="jn.3.17.heading">No</b>', "16", "Added words: verse 16."),
    "a second text": (
        "(everlasting life.</span>)",
        r'\1<span data-ref="jn.3.16">No</span>',
        "16",
        "Added words: verse 16.",
    ),
    "a picture": ("(should not perish, but have ever)", r"<svg></svg>\1", "16", "Added words: verse 16."),
    "a hidden word": ("not (perish, but have ever)", r"<span hidden>not </span>\1", "16", HIDDEN),
    "a clipped word": ("not (perish, but have ever)", r'<span class="unseen">not </span>\1', "16", HIDDEN),
    "a word as a pilcrow": ("not (perish, but have ever)", r'<span class="pilcrow">not </span>\1', "16", HIDDEN),
    "a hidden verse": ('id="v16"', 'id="v16" hidden', "15-17", HIDDEN),
    "another number": (">16</a>", ">17</a>", "16", "Shown under another number: verse 16."),
    "a false bridge": (">16</a>", ">16–17</a>", "16", "Shown under another number: verse 16."),
    "a verse cut out": (verse(17), "", "16-18", "Absent from this page: verse 17."),
    "both ends cut off": (f"{verse(16)}|{verse(18)}", "", "16-18", "Absent from this page: verses 16, 18."),
    "verses swapped": (f"({verse(16)})({verse(17)})", r"\2\1", "16-17", "Repeated or out of order: verse 16."),
    "a verse repeated": (f"({verse(17)})", r"\1\1", "16-17", "Repeated or out of order: verse 17."),
    "a verse put in a range": (f"({verse(16)})", rf"\1{invented(99)}", "16-17", "Added words: verse 16."),
    "several verses": ("believeth", "doubteth", "14-18", "Text that does not lead to the root: verses 15, 16, 18."),
    "another root shown": (
        "Root <code data-shown-root>[0-9a-f]+",
        f"Root <code data-shown-root>{FALSE_ROOT}",
        "16",
        "Text that does not lead to the root: verse 16.",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES)
def test_an_altered_page_fails(page, origin, change):
    pattern, replacement, verses, fault = CHANGES[change]
    alter(page, f"**/{JOHN_3}", pattern, replacement)
    assert verdict(page, f"{origin}/{JOHN_3}", verses) == f"Failed. {fault}"
    assert page.locator("#result .good").count() == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ('#v16 [data-ref]::after { content: " Or not." }', "Added words: verse 16."),
        ("#v16 [data-ref] { color: transparent }", HIDDEN),
        ("#v16 [data-ref] { font-size: 0 }", HIDDEN),
        ("#v16 { opacity: 0 }", HIDDEN),
        ("#v16 { visibility: hidden }", HIDDEN),
    ],
)
def test_an_altered_stylesheet_fails(page, origin, rule, fault):
    alter(page, "**/*.css", r"\Z", rule)
    assert verdict(page, f"{origin}/{JOHN_3}", "15-17") == f"Failed. {fault}"


@pytest.mark.slow
def test_an_invented_verse_fails_with_the_other_faults(page, origin):
    alter(page, f"**/{JOHN_3}", f">35</a>(.*?)({verse(36)})", rf">53</a>\1\2{invented(37)}")
    said = verdict(page, f"{origin}/{JOHN_3}", "34-37")
    assert said == "Failed. Shown under another number: verse 35. Not in this edition: verse 37."
    expect(page.locator(".failed > a")).to_have_text(["53", "37"])
    assert "404" in page.errors.pop()


def test_proofs_show_a_cut_that_the_chapter_document_hides(page, origin):
    alter(page, f"**/{JOHN_3}", verse(17), "")
    alter(page, "**/api/v1/chapters/jn.3?*", '"verse":17,', '"verse":16,')
    assert verdict(page, f"{origin}/{JOHN_3}", "16-18") == "Failed. Absent from this page: verse 17."


def test_the_root_that_is_shown_is_the_one_used(page, origin, sites):
    alter(page, f"**/{JOHN_3}", 'data-root="[0-9a-f]+', f'data-root="{FALSE_ROOT}')
    assert verdict(page, f"{origin}/{JOHN_3}", "16") == "Verified. The text on this page leads to this edition’s root."
    expect(page.locator("#result code").first).to_have_text(load(sites / "full/api/v1/corpus")["merkleRoot"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "verses", "count", "outside"),
    [
        (JOHN_3, "1-99", 36, ""),
        ("foundation/ps/3/", "1-8", 8, OUTSIDE),
        ("foundation/ps/119/", "7-10", 4, OUTSIDE),
    ],
)
def test_a_sound_range_passes(page, origin, path, verses, count, outside):
    said = verdict(page, f"{origin}/{path}", verses)
    assert said == f"Verified. All {count} verses lead to this edition’s root.{outside}"


def test_a_bridge_and_a_gap_pass_in_the_editions_language(page, origin):
    """This edition bridges verses 2 and 3, and skips 4."""
    assert verdict(page, f"{origin}/sources/muestra/foundation/ps/3/", "1-5").startswith("Verificado. Los 3 versículos")


@pytest.mark.slow
def test_an_owners_design_passes(page, corpus):
    files = {
        "pages/base.html": '{% extends "default/pages/base.html" %}{% block footer %}St Mary{% endblock %}',
        "pages/chapter.html": '{% extends "default/pages/chapter.html" %}{% block main %}'
        '{{ super() | string | replace("God ", "<b>God</b> " | safe)'
        ' | replace("</article>", "Amen.</article>" | safe) }}'
        "{% endblock %}",
        "assets/custom.css": 'b { text-transform: uppercase } .verse > a::before { content: "v" }',
    }
    for name, text in files.items():
        Path("templates", name).parent.mkdir(parents=True, exist_ok=True)
        Path("templates", name).write_text(text)
    harness("build")
    with servers.plain("dist") as origin:
        assert verdict(page, f"{origin}/{JOHN_3}", "1-36").startswith("Verified. All 36")
    expect(page.locator("#v16 b")).to_have_text("God")
    expect(page.locator("#result code")).to_have_text(load("dist/api/v1/corpus")["merkleRoot"])
