import pytest

from generator.ingest.layer_transfer import fitting_rows
from generator.model.markup import MARKUP
from tests.ingest.reading import CASES, USFM, osis, osis_verse, read, rows, save, zefania
from tests.sites import harness


def marks(content, **choices):
    """Each mark as its verse, kind and level, and then the words that it covers or that follow it."""
    edition = read(save(content), **choices)
    return [
        " ".join(
            filter(
                None, (f"{m.verse} {m.kind}{m.level or ''}", f"[{text[m.start : m.end]}]", m.anchor, m.text, m.targets)
            )
        )
        for ref, held in edition.layers["markup"].chapters.items()
        for m in held
        for text in [edition.by_ref[ref].text_at(m.verse)]
    ]


@pytest.mark.parametrize(
    "content",
    [
        USFM + "\\b\n\\q1\n\\v 1 \\wj 𐤉 \\+nd Lord\\+nd* \\wj*\\f + \\fr 1:1 \\fq Lord: \\ft Or, master\\f*\n"
        "\\q2 \\add is\\add* near\\x - \\xo 1:1 \\xt Ps 3:1-2\\x*",
        '<usx><book code="JHN"/><chapter number="1"/><para style="b"/><para style="q1"><verse number="1"/>'
        '<char style="wj">𐤉 <char style="nd">Lord</char> </char><note style="f"><char style="fr">1:1 </char>'
        '<char style="fq">Lord: </char><char style="ft">Or, master</char></note></para><para style="q2">'
        '<char style="add">is</char> near<note style="x"><ref loc="PSA 3:1-2">Ps 3:1-2</ref></note></para></usx>',
        '<usfx><book id="JHN"><c id="1"/><b/><q><v id="1">1</v><wj>𐤉 <nd>Lord</nd> </wj><f><fr>1:1 </fr>'
        '<fq>Lord: </fq><ft>Or, master</ft></f></q><q level="2"><add>is</add> near<x><xt>Ps 3:1-2</xt></x></q>'
        "</book></usfx>",
        osis_verse(
            '<lg><l><q who="Jesus" sID="q"/>𐤉 <divineName>Lord</divineName> <q eID="q"/><note><catchWord>Lord'
            '</catchWord> Or, master</note></l><l level="2"><transChange>is</transChange> near'
            '<note type="crossReference"><reference osisRef="Ps.3.1-Ps.3.2">Ps 3:1-2</reference></note></l></lg>'
        ),
    ],
    ids=["usfm", "usx", "usfx", "osis"],
)
def test_each_format_gives_the_same_marks(content):
    assert marks(content, metadata={"language": "en"}) == [
        "1 stanza [𐤉 LORD is near]",
        "1 line1 [𐤉 LORD is near]",
        "1 jesus [𐤉 LORD]",
        "1 divine [LORD]",
        "1 note [ is near] Lord Or, master",
        "1 line2 [is near]",
        "1 supplied [is]",
        "1 crossref [] Ps 3:1-2 ps.3.1-2",
    ]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "\\id PSA\n\\ip About \\bk it\\bk*.\n\\c 1\n\\s2 H\n\\r (Mark 1:1)\n\\d A\\f + N\\f* B\n\\li2 \\v 1 a",
            [
                "0 note [ B] N",
                "1 argument [a] About it.",
                "1 heading2 [a]",
                "1 parallel [a] (Mark 1:1) mk.1.1",
                "1 item2 [a]",
            ],
        ),
        (USFM + "\\v 1 a\n\\v 2 \\f + N\\f*\n\\v 3 b", ["1 paragraph [a]", "1 note [] N"]),
        (USFM + "\\v 1 a\n\\v 2 [\\f + N\\f*]\n\\v 3 b", ["1 paragraph [a]", "1 note [] N"]),
        (USFM + "\\v 1 a\n\\s Appendix", ["1 paragraph [a]", "1 note [] Appendix"]),
        (USFM + "\\v 1b b\n\\v 1a \\qs a\\qs*", ["1 part [a] a", "1 selah [a]", "1 part [b] b", "1 paragraph [b]"]),
        (USFM + "\\v 1 a\n\\lit Glory:\n\\nb \\v 2 b", ["1 paragraph [a]", "1 note [] Glory:"]),
        (USFM + '\\v 1 a \\qt-s |who="Jesus"\\*b\\qt-e\\* c', ["1 paragraph [a b c]", "1 jesus [b]"]),
        (
            zefania('<STYLE css="color:#FF0000">a</STYLE><BR/>b<NOTE>N</NOTE>'),
            ["1 jesus [a]", "1 line1 [b]", "1 note [] N"],
        ),
    ],
)
def test_where_marks_stand(content, expected):
    assert marks(content) == expected


@pytest.mark.parametrize(
    ("language", "cited", "targets"),
    [
        ("en", "Isaiah 52:13–53:12; 54:1, 3-4; See Jude 5", "is.52.13-53.12 is.54.1 is.54.3-4 jd.1.5"),
        ("en", "Psalms 1–41, 1 Kings 2:3", "ps.1-41 1kg.2.3"),
        ("en", "Jasher 1:1; 2:2; Luke 2,7; Mark 3:9-2", ""),
        ("pt", "Mc 1:1; Jo 3:16", "jn.3.16"),
    ],
)
def test_only_sure_targets_are_given(language, cited, targets):
    content = f"\\id JHN\n\\toc3 Jo\n\\c 1\n\\v 1 a\\x - \\xt {cited}\\x*"
    assert marks(content, metadata={"language": language}) == [f"1 crossref [] {cited} {targets}".strip()]


def test_a_heading_inside_a_verse_stays_there():
    content = (CASES / "heading-and-rights.usfm").read_text()
    assert "1 inner_heading1 [Second half of verse one.] A New Section" in marks(content)
    assert [label for label, _ in rows(read("input"))] == ["jn.1.1", "jn.1.2"]
    assert marks(USFM + "\\v 1a a\n\\sp She\\f + N\\f*\n\\r (Mark 1:1)\n\\nb \\v 1b b")[-3:] == [
        "1 inner_heading1 [b] speaker She",
        "1 note [b] N",
        "1 parallel [b] (Mark 1:1) mk.1.1",
    ]
    helloao = '{"book": "John", "chapters": [[{"type": "verse", "content": ["a", {"heading": "H"}, "b"]}]]}'
    for content in (osis_verse("a<title>H</title>b"), zefania("a<CAPTION>H</CAPTION>b"), helloao):
        assert marks(content) == ["1 inner_heading1 [b] H"]


def test_a_source_that_has_the_heading_at_the_next_verse_does_not_take_it_again():
    held = read(save(USFM + "\\v 1 a b\n\\s H\n\\p \\v 2 c"))
    given = read(save(USFM + "\\v 1 a\n\\s H\n\\p b\n\\s I\n\\p \\v 2 c"))
    assert [mark.kind for mark in fitting_rows(MARKUP, held, given)[0]["jn.1"]] == ["paragraph"] * 3


def chapter(body):
    return f'<XMLBIBLE><BIBLEBOOK bnumber="43"><CHAPTER cnumber="1">{body}</CHAPTER></BIBLEBOOK></XMLBIBLE>'


def verses(*numbered):
    return "".join(f'<VERS vnumber="{n}">{text}</VERS>' for n, text in numbered)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (USFM + "\\s H\n\\q1 Blessed.\n\\q1\n\\v 2 But", {"1.heading": "H", "1": "Blessed.", "2": "But"}),
        (USFM + "\\v 1 Places.\n\\qd To the singer.", {"1": "Places. To the singer."}),
        (USFM + "\\v 1 Places.\n\\b\n\\d To the singer.", {"1": "Places. To the singer."}),
        (USFM + r"\v 1 \tl Talitha|arc\tl* \k cumi|rise\k*", {"1": "Talitha cumi"}),
        (USFM + r'\v 1 \wl a|en\wl* \ta b|a-x="c"\ta*\pro bee\pro*\efe + N\efe*', {"1": "a b"}),
        (USFM + "\\v 1 a\n\\zaside Ours.\n\\p\n\\v 2 b", {"1": "a", "2": "b"}),
        (USFM + "\\s H\n\\p \\v 1 []\n\\v 2 b", {"2.heading": "H", "2": "b"}),
        (USFM + r"\v 1,2,3 a \zpa-xb b\zpa-xb*", {"1-3": "a b"}),
        (osis_verse("<w>בְּ/רֵאשִׁית</w> a/b"), {"1": "בְּרֵאשִׁית a/b"}),
        (osis('<verse osisID="John.1.1">a</verse><div type="colophon">N</div>'), {"1": "a"}),
        (chapter('<CAPTION vref="5">H</CAPTION>' + verses((1, "a"), (5, "b"))), {"1": "a", "5.heading": "H", "5": "b"}),
        (
            chapter(verses(("1a", "Red"), ("2a", "Blue"), ("1b", "apple."), ("2b", "sky."))),
            {"1": "Red apple.", "2": "Blue sky."},
        ),
        (
            '<bible><testament><book name="John"><chapter number="1"><verse number="1">a</verse></chapter></book>'
            "</testament></bible>",
            {"1": "a"},
        ),
        ('<bible><b id="jo" n="John"><c n="1"><v n="1">a</v></c></b></bible>', {"1": "a"}),
    ],
)
def test_the_text_of_awkward_files(content, expected):
    assert rows(read(save(content))) == [(f"jn.1.{label}", text) for label, text in expected.items()]


def test_the_report_counts_what_was_kept_and_what_was_not(corpus):
    report = harness("ingest", "test", save(USFM + "a\\f + N\\f*\n\\v 2 \\w b|x\\w* \\fig A map\\fig*"))
    for finding in ("1 paragraph, 1 footnote", "1 figure\n", "verse 2: John 1:1"):
        assert finding in report
