"""The panel's Verify button, on pages that were altered after the build."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import servers
from tests.sites import harness, load

JOHN_3 = "foundation/jn/3/"
FALSE_ROOT = "ab" * 32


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


HIDDEN, FORMAT = "Hidden words: verse 16.", "Altered formatting: verse 16."
CHANGES = {
    "words after the text": ("(everlasting life.</span>)", r"\1 Or not.", "16", "Added words: verse 16."),
    "words after the verse": (f"({verse(16)})", r"\1 Or not.", "16", "Added words: verse 16."),
    "words before the verse": (f"({verse(17)})", r"Not so: \1", "17", "Added words: verse 16."),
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
    "a paragraph before the first verse": ("(</h1>)", r"\1<p>God is wrath.</p>", "16", "Added words: verse 1."),
    "a paragraph after the last verse": ("(</article>)", r"<p>God is wrath.</p>\1", "1-36", "Added words: verse 36."),
    "a false title": ("(</h1>)", r'\1<p class="title" data-ref="jn.3.title">No.</p>', "16", "Added words: verse 1."),
    "a heading that the edition lacks": (
        f"({verse(16)})",
        r'\1</p><h2 data-ref="jn.3.17.heading">Or not.</h2><p class="lines">',
        "16-17",
        "Added words: verse 16.",
    ),
    "a parallel that the edition lacks": (
        f"({verse(16)})",
        r'\1</p><p class="parallel">Or not.</p><p class="lines">',
        "16-17",
        "Added words: verse 16.",
    ),
    "a word struck out": ("not (perish, but have ever)", r"<s>not</s> \1", "16", HIDDEN),
    "a word on its own highlight": ("not (perish, but have ever)", r'<span class="marked">not</span> \1', "16", FORMAT),
    "an element that we never write": ("not (perish, but have ever)", r"<sub>not</sub> \1", "16", FORMAT),
    "an attribute that we never write": ('id="v16"', 'id="v16" title="Or not."', "16", FORMAT),
    "a word floated away": ("not (perish, but have ever)", r'<span class="selah closing">not</span> \1', "16", FORMAT),
    "a verse that was not chosen": (
        "wrath of God",
        "love of God",
        "16",
        "Text that does not lead to the root: verse 36.",
    ),
    "several verses": ("believeth", "doubteth", "14-18", "Text that does not lead to the root: verses 15, 16, 18, 36."),
    "another root shown": (
        "Root <code data-shown-root>[0-9a-f]+",
        f"Root <code data-shown-root>{FALSE_ROOT}",
        "16",
        f"Text that does not lead to the root: verses {', '.join(map(str, range(1, 37)))}.",
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_an_altered_page_fails(page, origin, change):
    pattern, replacement, verses, fault = CHANGES[change]
    alter(page, f"**/{JOHN_3}", pattern, replacement)
    assert verdict(page, f"{origin}/{JOHN_3}", verses) == f"Failed. {fault}"
    assert page.locator("#result .good").count() == 0
    # The page asks for the edition's notes, of which it has none.
    page.errors[:] = [error for error in page.errors if "parallel" not in change or "404" not in error]


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ('#v16 [data-ref]::after { content: " Or not." }', "Added words: verse 16."),
        ("#v16 [data-ref] { color: transparent }", HIDDEN),
        ("#v16 [data-ref] { font-size: 0 }", HIDDEN),
        ("#v16 { opacity: 0.1 }", HIDDEN),
        ("#v16 [data-ref] { color: var(--marked) }", HIDDEN),
        ("#v16 [data-ref] { color: oklch(0.92 0.06 93) }", HIDDEN),
        ("#v16 [data-ref] { background: currentcolor }", HIDDEN),
        ("#v16 [data-ref] { text-decoration: line-through }", HIDDEN),
        ("#v16 [data-ref] { position: relative; left: -9999px }", HIDDEN),
        ('#chapter::before { content: "Or not." }', "Added words: verse 1."),
        ("#v16 { visibility: hidden }", HIDDEN),
    ],
)
def test_an_altered_stylesheet_fails(page, origin, rule, fault):
    alter(page, "**/*.css", r"\Z", rule)
    assert verdict(page, f"{origin}/{JOHN_3}", "15-17") == f"Failed. {fault}"


def test_an_invented_verse_fails_with_the_other_faults(page, origin):
    alter(page, f"**/{JOHN_3}", f">35</a>(.*?)({verse(36)})", rf">53</a>\1\2{invented(37)}")
    said = verdict(page, f"{origin}/{JOHN_3}", "34-37")
    assert said == "Failed. Shown under another number: verse 35. Not in this edition: verse 37."
    expect(page.locator(".failed > a")).to_have_text(["53", "37"])
    assert all("404" in error for error in page.errors)
    page.errors.clear()


def test_an_invented_verse_fails_though_it_was_not_chosen(page, origin):
    alter(page, f"**/{JOHN_3}", f"({verse(36)})", rf"\1{invented(37)}")
    assert verdict(page, f"{origin}/{JOHN_3}", "16") == "Failed. Not in this edition: verse 37."
    page.errors.clear()


def hide(page, chapter, hidden, *, in_table):
    """Serve a chapter's document without a verse, and perhaps a table that agrees with it."""

    def without_verse(route):
        document = route.fetch().json()
        route.fulfill(json=document | {"verses": [each for each in document["verses"] if each["verse"] != hidden]})

    def without_number(route):
        table = route.fetch().json()
        outline = table["chapters"][chapter]
        outline |= {"last": hidden - 1} if hidden == outline["last"] else {"missing": [hidden]}
        route.fulfill(json=table)

    page.route(f"**/api/v1/chapters/{chapter}?*", without_verse)
    if in_table:
        page.route("**/tables/source.json", without_number)


@pytest.mark.parametrize(
    ("ref", "chapter", "hidden", "in_table"),
    [
        ("jn.3.16-18", "jn.3", 18, False),
        ("jn.3.16-18", "jn.3", 18, True),
        ("jn.3.16-18", "jn.3", 16, True),
        ("jn.3", "jn.3", 36, True),
        ("jd.1", "jd.1", 25, True),
        ("gn.1", "gn.1", 1, True),
        ("jn.2.25-3.2", "jn.2", 25, False),
        ("jn.3.16,jn.1.1", "jn.3", 16, False),
    ],
)
def test_the_passage_page_fails_without_a_verse_that_was_asked_for(page, origin, ref, chapter, hidden, in_table):
    def said():
        page.goto(f"{origin}/passage/?ref={ref}")
        page.locator("#verify").click()
        return page.locator("#said:is(.good, .bad)").inner_text()

    assert said().startswith("Verified")
    hide(page, chapter, hidden, in_table=in_table)
    assert re.fullmatch(rf"Failed\. Absent from this page: verse (.*:)?{hidden}\.", said())


def test_proofs_show_a_cut_that_the_chapter_document_hides(page, origin):
    alter(page, f"**/{JOHN_3}", verse(17), "")
    alter(page, "**/api/v1/chapters/jn.3?*", '"verse":17,', '"verse":16,')
    assert verdict(page, f"{origin}/{JOHN_3}", "16-18") == "Failed. Absent from this page: verse 17."


def test_the_root_that_is_shown_is_the_one_used(page, origin, sites):
    alter(page, f"**/{JOHN_3}", 'data-root="[0-9a-f]+', f'data-root="{FALSE_ROOT}')
    assert verdict(page, f"{origin}/{JOHN_3}", "16").startswith("Verified")
    expect(page.locator("#result code").first).to_have_text(load(sites / "full/api/v1/corpus")["merkleRoot"])


@pytest.mark.parametrize(
    ("path", "verses", "named", "unchecked"),
    [
        (JOHN_3, "1-99", "John 3:1–36", 0),
        ("foundation/ps/3/", "1-8", "Psalm 3:1–8", 1),
        ("foundation/ps/119/", "7-10", "Psalm 119:7–10", 1),
    ],
)
def test_a_sound_range_passes(page, origin, path, verses, named, unchecked):
    said = verdict(page, f"{origin}/{path}", verses)
    assert said == f"Verified. The words of {named} on this page lead to this edition’s root."
    expect(page.locator(".unchecked")).to_have_count(unchecked)


def test_a_bridge_and_a_gap_pass_in_the_editions_language(page, origin):
    """This edition bridges verses 2 and 3, and skips 4."""
    assert verdict(page, f"{origin}/sources/muestra/foundation/ps/3/", "1-5").startswith(
        "Verificado. Las palabras de Salmos 3:1–5"
    )


def test_an_owners_design_passes(page, corpus):
    files = {
        "pages/base.html": '{% extends "default/pages/base.html" %}{% block footer %}St Mary{% endblock %}',
        "pages/chapter.html": '{% extends "default/pages/chapter.html" %}{% block main %}'
        '{{ super() | string | replace("</article>", "</article><p>Amen.</p>" | safe) }}'
        "{% endblock %}",
        "assets/custom.css": '.supplied { color: oklch(0.4 0.1 250) } .verse > a::before { content: "v" }',
    }
    for name, text in files.items():
        Path("templates", name).parent.mkdir(parents=True, exist_ok=True)
        Path("templates", name).write_text(text)
    harness("build")
    with servers.plain("dist") as origin:
        assert verdict(page, f"{origin}/{JOHN_3}", "1-36").startswith("Verified")
    expect(page.locator("#chapter + p")).to_have_text("Amen.")
    expect(page.locator("#result code")).to_have_text(load("dist/api/v1/corpus")["merkleRoot"])
