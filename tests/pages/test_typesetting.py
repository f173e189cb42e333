"""How a chapter's marks become HTML, and how `verify` reads that HTML."""

import random
import re
import shutil

import pytest

from generator.build.pages.reading import Typesetter
from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from generator.model.layer_types import with_layer
from generator.model.markup import INNER_HEADING, KINDS, MARKUP, NOTES, SPANS, Mark
from generator.verify.expected import Expected
from generator.verify.pages.elements import elements
from generator.verify.pages.shown import chapter_faults
from tests import sites
from tests.sites import edit, excerpt, harness


def set_chapter(edition, ref):
    return str(Typesetter(edition, "/").chapter_html(edition.by_ref[ref]))


def set_verses(verses, *marks, book="is"):
    edition = Edition(Metadata("Test"), (Chapter(BY_ID[book], 1, dict(enumerate(verses, 1))),))
    return set_chapter(with_layer(edition, MARKUP, {f"{book}.1": marks}), f"{book}.1")


def paragraphs(html):
    """The class of each, and the numbers of its verses."""
    found = re.findall('<p class="([^"]*)">(.*?)</p>', html, re.DOTALL)
    return [(classes, [int(n) for n in re.findall(r'id="v(\d+)"', inner)]) for classes, inner in found]


def test_a_pilcrow_does_not_make_prose_of_a_song():
    found = paragraphs(set_chapter(excerpt("dt.32", "so.1"), "dt.32"))
    assert [(classes, verses[0]) for classes, verses in found] == [("lines", 1), ("lines", 7), ("lines", 44)]


def test_paragraphs_alone_do_not_make_prose_of_a_psalm():
    marks = Mark(1, "paragraph"), Mark(3, "paragraph")
    assert paragraphs(set_verses("abc", *marks, book="ps")) == [("lines", [1, 2]), ("lines", [3])]
    assert paragraphs(set_verses("abc", *marks, book="rt")) == [("prose", [1, 2]), ("prose", [3])]


def test_a_break_holds_until_the_next():
    marks = Mark(2, "line", 2, level=2), Mark(3, "stanza", 3), Mark(4, "paragraph", 2)
    html = set_verses(["a b"] * 5, *marks)
    assert paragraphs(html) == [("prose", [1, 2]), ("poetry", [3]), ("poetry spaced", [4, 5])]
    assert '.3"><span class="line level-2">a b</span></span>' in html
    assert 'a </span><br><span class="paragraph spaced"></span>b' in html


def test_spans_overlap_and_cross_a_break():
    marks = Mark(1, "jesus", 0, 5), Mark(1, "supplied", 2, 7), Mark(1, "line", 4, level=1)
    assert (
        '<span class="jesus">a </span><i class="jesus supplied">&amp; </i><br><span class="line level-1 spaced">'
        '<i class="jesus supplied">c</i><i class="supplied"> d</i></span>'
    ) in set_verses(["a & c d"], *marks)


def test_a_heading_inside_a_verse_stands_between_two_blocks_and_must_stay_there():
    marks = Mark(1, "jesus", 0, 3), Mark(1, "inner_heading", 2, text="H"), Mark(1, "parallel", 2, text="P")
    html = set_verses(["a b"], *marks)
    heading = '<h2 class="level-1" data-ref="is.1.1.heading">H</h2>\n'
    rest = '<span class="continued"><span data-ref="is.1.1"><span class="jesus">b</span></span>'
    assert f'a </span></span>\n</span></p>\n{heading}<p class="parallel">P</p>\n<p class="lines">{rest}' in html
    rows = [{key: value for key, value in mark._asdict().items() if value is not None} for mark in marks]
    expected = Expected("test", "/", {"is.1.1": "a b"}, {}, {}, layers={"markup": {"is.1": rows}})
    assert not list(chapter_faults(html, expected, "is.1"))
    moved = html.replace(">a <", ">a b<").replace(">b<", "> <")
    for forged in (html.replace(">H<", ">No<"), html.replace(heading, ""), html.replace(">b<", ">c<"), moved):
        assert list(chapter_faults(forged, expected, "is.1"))


def test_a_name_in_capitals_keeps_one_full_capital():
    html = set_verses(["O LORD"], Mark(1, "divine", 2, 6))
    assert '<span class="divine">L</span><span class="divine capitals">ORD</span>' in html


def test_any_marks_leave_the_words_whole_and_pass_the_audit():
    chance = random.Random(12)
    verses = {1: "¶ The LORD <is> my", 2: "a & b 𝔞 Selah", 4: "¶"}
    chapter = Chapter(BY_ID["ps"], 3, verses, "A title", ((1, "One"), (1, "<Two>"), (4, "Three")), {2: 3})
    headings = [{"before": n, "text": text} for n, text in chapter.headings]
    apparatus = {"ps.3": {"title": chapter.title, "headings": headings, "bridges": [{"first": 2, "last": 3}]}}
    texts = {f"ps.3.{n}": text for n, text in verses.items()}

    def any_mark():
        n, kind = chance.choice([0, *verses]), chance.choice(sorted(KINDS))
        start, end = sorted(chance.sample(range(len(chapter.text_at(n)) + 1), 2))
        if kind == INNER_HEADING:
            n = chance.choice([1, 2])
            return Mark(
                n, kind, chance.randrange(1, len(verses[n])), text="<Inner>", anchor=chance.choice(["major", '"'])
            )
        if kind in SPANS:
            return Mark(n, kind, start, end, text=chance.choice(["a", '"b']))
        words = {"text": chance.choice(["<'&amp;\">", "a; <b"]), "targets": "ps.3.1-2 gn.1"} if kind in NOTES else {}
        return Mark(n, kind, chance.choice([0, start, end]), level=chance.randint(1, 9), **words)

    for _ in range(200):
        marks = [any_mark() for _ in range(chance.randint(1, 20))]
        edition = with_layer(Edition(Metadata("Test"), (chapter,)), MARKUP, {"ps.3": marks})
        html = set_chapter(edition, "ps.3")
        shown = [(each.attributes["data-ref"], each.text()) for each in elements(html) if "data-ref" in each.attributes]
        expected = Expected("test", "/", texts, {}, apparatus, layers={"markup": edition.layers["markup"].to_json()})
        assert {ref: "".join(text for each, text in shown if each == ref) for ref in texts} == texts, marks
        inner = [(f"ps.3.{mark.verse}.heading", mark.text) for mark in marks if mark.kind == INNER_HEADING]
        others = [row for row in [*expected.rows("ps.3"), *inner] if row[0] not in texts]
        assert sorted(row for row in shown if row[0] not in texts) == sorted(others), marks
        assert list(chapter_faults(html, expected, "ps.3")) == [], marks


PSALM = "foundation/ps/23/index.html"
FALSE_NOTE = (
    '<div class="footnote" id="note-9" role="note" popover><b><sup>e</sup>6</b> <span dir="auto">No</span></div>'
)
EDITS = {
    "a note's words": (PSALM, "Or, a song", "Or, a dirge"),
    "a note's anchor": (PSALM, "<i>green pastures", "<i>dry pastures"),
    "a note's verse": (PSALM, "</sup>2</b>", "</sup>5</b>"),
    "a link's address": (PSALM, "jn/3#v16", "jn/3#v17"),
    "a link's host": (PSALM, 'href="/foundation/jn/3#', 'href="//example.org/foundation/jn/3#'),
    "a link's words": (PSALM, "John 3:16", "John 3:17"),
    "another note is opened": (PSALM, 'popovertarget="note-2"', 'popovertarget="note-3"'),
    "a note is added": (PSALM, "</div>\n</div>", f"</div>{FALSE_NOTE}</div>"),
    "a note is shadowed": (PSALM, "<article", '<div id="note-1" popover>No</div><article'),
    "a note is always open": (PSALM, " popover>", ">"),
    "a note in a verse": (PSALM, "not want.", f"not want.{FALSE_NOTE}"),
    "words in a caller": (PSALM, "</button></span>", "</button>not</span>"),
    "a verse's word as a note": (PSALM, "not want", '<span class="footnote" popover>not </span>want'),
    "a verse's word as a pilcrow": (PSALM, "not want", '<span class="pilcrow">not </span>want'),
    "a word as a part's letter": (PSALM, 'data-part="a"', 'data-part="not"'),
    "a parallel's words": (PSALM, "; Gen 1)", "; Gen 1) Amen"),
    "a parallel's link": (PSALM, 'jn/3#v1"', 'jn/3#v2"'),
    "a hidden line": (PSALM, 'class="line level-2"', 'class="line level-2 unseen"'),
    "an introduction": ("foundation/ps/index.html", "{{ 7 }}", "Amen"),
}


@pytest.fixture
def excused(typeset_site, tmp_path):
    """./dist, which claims to have templates of its own, so that only the audit can find fault with a page."""
    site = shutil.copytree(typeset_site, tmp_path / "dist")
    edit(site / "tables/build.json", '"templates":{}', '"templates":{"pages/base.html":""}')
    return site


def test_a_marked_site_verifies(typeset_site):
    harness("verify", typeset_site, "--strict")


@pytest.mark.slow
@pytest.mark.parametrize("case", EDITS)
def test_an_edit_fails(excused, case):
    path, old, new = EDITS[case]
    for copy in (excused / path, excused / path.replace("/index", "")):
        if copy.exists():
            edit(copy, old, new)
    assert re.search(rf"FAIL +dist/{path}: .* not (as )?in the source", harness("verify", status=1))


def test_an_introduction_is_on_its_books_page(typeset_site):
    page = elements((typeset_site / "foundation/ps/index.html").read_text(encoding="utf-8"))
    shown = [each.text().strip() for each in page if "data-introduction" in each.attributes]
    assert shown == [sites.MARKUP]
