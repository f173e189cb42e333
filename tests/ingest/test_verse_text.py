"""What a verse may hold, and what markup must not leave in it or take from it."""

import pytest

from tests.ingest.reading import CASES, USFM, doubts, findings, osis, osis_verse, read, rows, save, usfx, usx, zefania


@pytest.mark.parametrize(
    ("case", "doubt"),
    [
        ("variant-tags.usfm", "Mark 12:31 ([us:neighbor|cth:neighbour])"),
        ("inline-references.usfm", "John 1:1 (life*;), John 1:2 (light*), John 1:3 (man*.)"),
        ("zaln-punctuation.usfm", "a space where none belongs: John 11:34"),
        ("unmarked-quote.xml", "marks are not in the text: John 1:1"),
    ],
)
def test_cases_in_doubt(case, doubt):
    assert doubt in doubts(CASES / case)


@pytest.mark.parametrize(
    "text",
    [
        *(f"The light{sign} shines." for sign in "*†‡§#@^_|=+~}<>¹①ⓐ©\ue000\ufeff\u202e\x9d🙂"),
        *("The **light**", "The /light/ shines", "בְּ/רֵאשִׁית", "ὁ ⸀λόγος", "Light. (1 John 4:9)", "Licht. (Joh 3,16)"),
        *("Light. Isaiah 9:2", "光（约3：16）", "The light1 shines", "Light.2 It", "Light (1)", "Light(a) is"),
        *(
            "Light(A) is",
            "Light (b).",
            "太初有道1，",
            "Light,,,",
            'He said ""go"".',
            "undefined",
            "Amen. www.example.org",
        ),
        *("Lightᵃ is", "Light [Heb. or]", "1 In the beginning", "The Word. 2 The same", "God 0430 made", "12,"),
        *(
            "God 430 created 1254 heaven 8064",
            "“ Come here”",
            "Come .",
            "Amen,.",
            "Èèñóñ",
            "SeÃ¡is",
            "Jes?s",
            r"Jes\'fas",
        ),
    ],
)
def test_what_no_verse_may_hold(text):
    assert "John 1:1 (" in doubts(save(f"John 1:1 {text}"))


@pytest.mark.parametrize(
    "text",
    [
        "¶ He (& she) said, “It’s 144,000—or 2½, 10% and/or the 12th… at 3:00 [so] ⟦it is⟧.”",
        "Il dit : « Il a dit : “ Viens. ” »",
        "1.000 hombres",
        "¿Qué? ¡Sí! « Viens ! » „Komm“ l·l `Tis . . . so",
        "בְּרֵאשִׁ֖ית ׀ אֶת־הָאָֽרֶץ׃ ׆",
        "فِي ٱلْبَدْءِ، ١٢؟ ﴿کتاب\u200cها﴾\u200f",
        "「起初，神──有12个。」西门•彼得、ペテロ・ヨハネ",
        "आदि में वचन था । ॥ ཐོག་མར། በመጀመሪያ፡ ፲፪። အစ၌။ ដើម\u200b។ ἐν ἀρχῇ· δι᾽ ꞌa꞉",
    ],
)
def test_what_a_verse_may_hold(text):
    assert not doubts(save(f"John 1:1 {text}"))


def test_a_heading_may_cite_a_passage():
    assert not doubts(save(USFM + "\\s The Word (Genesis 1:1)\n\\p \\v 1 a"))


@pytest.mark.parametrize(
    ("content", "doubt"),
    [
        (USFM + "\\v 1 \\w Why|x\\w*\n?", "line's end"),
        (USFM + "\\v 1 \\w 起初|x\\w*\n\\w 神|x\\w*", "line's end"),
        (osis_verse("\n  <w>Come</w>\n  , see"), "line's end"),
        (USFM + r"\v 1 Amen.\f + a\f*,\f + b\f*", "only part two notes"),
        (USFM + r"\v 1 Light\sup a\sup* is", "raised text"),
        (zefania('Light<STYLE fs="super">a</STYLE>'), "raised text"),
        (USFM + r"\v 1 Light \zgloss or lamp\zgloss*", "does not know"),
        (usx('Light <char style="gloss">or lamp</char>'), "does not know"),
        (usx("Light", style="gloss"), "does not know"),
        (usfx("Light <gloss>or lamp</gloss>"), "does not know"),
        (osis_verse("Light <rdg>lamp</rdg>"), "does not know"),
        (zefania("Light <GLOSS>or lamp</GLOSS>"), "does not know"),
        ('<bible><b n="John"><c n="1"><v n="1">初<rt>はじ</rt></v></c></b></bible>', "does not know"),
        (USFM + "\\v 1 One half\n\\s Heading\nand the other.", "runs on"),
        (USFM + "\\v 1 One half\n\\rem Check this\nand the other.", "runs on"),
        (USFM + r"\v 1 One\f + a and two\f + b\f*", "lack its end"),
        (osis_verse('He said, <q sID="q"/>It’s me.<q eID="q"/>'), "marks are not in the text"),
        (osis_verse('<q who="Jesus">Come.</q>'), "marks are not in the text"),
        (osis('<verse osisID="John.1.1">“Go.”</verse><verse osisID="John.1.2"><q>No.</q></verse>'), "text: John 1:2"),
        (usfx('<quoteStart value="“"/>Come.<quoteEnd value="”"/>'), "marks are not in the text"),
    ],
)
def test_markup_that_leaves_a_doubt(content, doubt):
    assert doubt in doubts(save(content))


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ((CASES / "comma-between-notes.usfm").read_text(), "Amen."),
        (usx('Amen.<note style="f">a</note><char style="sup">,</char><note style="f">b</note>'), "Amen."),
        (osis_verse('Amen<note>a</note><hi type="super">, </hi><note>b</note>.'), "Amen."),
        (USFM + "\\v 1 God\\f + a\\f*,\\f + b\\f* who\n\\f + c\\f*.", "God, who."),
        (USFM + r"\v 1 The 1\sup st\sup* day", "The 1st day"),
        (USFM + "\\v 1 „Komm“\nsagte er\n\\q1 ’tis so", "„Komm“ sagte er ’tis so"),
        (USFM + r"\v 1 \"Caf\u00e9\" and\/or \w it\'s|x\w* a//b~c", '"Café" and/or it\'s a b c'),
        (USFM + "\\v 1 One\n\\s1e\n\\ps two\\efm a\\efm*.", "One two."),
        (osis_verse("He said, <q>“Come.”</q>"), "He said, “Come.”"),
        (osis_verse('He said, <q marker="">Come.</q>'), "He said, Come."),
    ],
)
def test_markup_that_leaves_none(content, text):
    assert [text for _, text in rows(read(save(content)))] == [text]
    assert not doubts("input")


def test_escapes_and_addresses():
    edition = read(CASES / "escapes.usfm")
    assert rows(edition)[0] == ("jn.1.1", 'He said "go" and/or stay.')
    assert edition.layers["markup"].chapters["jn.1"][-1].text == "See https://example.org/x."
    assert rows(read(save(USFM + r"\v 1 a\~b \\p c\|d \u005cv \ud800"))) == [("jn.1.1", r"a~b \p c|d \v \ud800")]


def test_ruby_readings_are_counted():
    assert "not kept: 2 ruby readings" in findings(CASES / "ruby.usfm")
    assert "not kept: 1 ruby reading" in findings(save(usx('<char style="rb" gloss="はじ">初</char>')))


NOTICE = "Copyright 2011 Example Bible Society. All rights reserved."


@pytest.mark.parametrize(
    "content",
    [
        (CASES / "heading-and-rights.usfm").read_text(),
        f"\\id FRT\n\\rem Draft 3\n\\rem {NOTICE}\n{USFM}\\v 1 a\n\\rem Ask about the map's copyright",
        usx("a").replace("<chapter", f'<para style="rem">{NOTICE}</para><chapter'),
        osis_verse("a").replace("<div", f"<header><work><description>{NOTICE}</description></work></header><div"),
    ],
)
def test_a_notice_is_kept_as_the_licence(content):
    assert read(save(content)).metadata.license == NOTICE
    assert read("input", save('{"license": "CC0"}', "meta.json")).metadata.license == "CC0"


def test_front_and_back_matter_is_named():
    report = findings(save(USFM + "\\v 1 a"), save("\\id GLO\n\\p Abba", "glossary.usfm"), save("\\id FRT", "f.usfm"))
    assert "glossary, as Markdown" in report and "f.usfm (preface)" in report
    assert "input:1" in findings(save(zefania("a").replace("</XMLBIBLE>", "<APPENDIX>Maps</APPENDIX></XMLBIBLE>")))
    assert "input:1" in findings(save(osis_verse("a").replace("<div", '<div type="map"><p>To you</p></div><div')))
