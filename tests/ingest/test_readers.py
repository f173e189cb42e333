import json

import pytest

from tests.ingest.reading import USFM, osis, osis_verse, read, rows, save, zefania
from tests.sites import harness


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (USFM + r"\v 1 than wine.\f + \fr 1.1 \ft Or, loves\f*", "than wine."),
        (osis_verse("a<note>N</note> b"), "a b"),
        (USFM + "\\q1 \\v 1 seventy years\n\\q2 or more", "seventy years or more"),
        (osis_verse("<l>years</l><l>or</l>"), "years or"),
        (USFM + "\\v 1 “My son.”\n\\b\n\\m “Here I am.”", "“My son.” “Here I am.”"),
        (USFM + r'\v 1 \w In|strong="H1"\w* \w the\w* \w beginning\w*, God', "In the beginning, God"),
        (osis_verse("to the <seg><divineName><w>Lord</w></divineName></seg>, call"), "to the LORD, call"),
        (USFM + r"\v 1 the \nd \+w Lord|x\+w*\nd*, \add is\add* \wj near |\wj*", "the LORD, is near |"),
        (osis_verse("<w>God</w><note>N</note><w>created</w>"), "God created"),
        (osis_verse("<q>“Go.”</q>Then"), "“Go.” Then"),
        (osis_verse("起初<note>N</note>神"), "起初神"),
        (zefania("said: <STYLE>Happy</STYLE> are"), "said: Happy are"),
        (zefania("out <DIV><NOTE>N</NOTE></DIV>, but<BR/>in"), "out, but in"),
        (osis_verse('<q sID="a" marker="“"/>Go<q eID="a" marker="”"/> <q marker="\'">on</q>'), "“Go” 'on'"),
        (USFM + '\\v 1 \\zaln-s |x-strong="G1"\\*\\w a|x="1"\\w*\\zaln-e\\* \\qt-s|Paul\\*b\\qt-e\\*', "a b"),
        (USFM + "\\v 1 a\n\\r (Mark 1:1)\n\\p b\\x - \\xt Gen 1\\x*", "a b"),
        ("jn.1.1 e\u0301  בְּרֵ\xa0!", "e\u0301 בְּרֵ !"),
    ],
)
def test_a_verses_text(content, text):
    assert rows(read(save(content))) == [("jn.1.1", text)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            USFM + "\\d A Psalm.\n\\q1 \\v 1 O LORD\n\\qa BETH\n\\q1 \\v 2 How",
            {"title": "A Psalm.", "1": "O LORD", "2.heading": "BETH", "2": "How"},
        ),
        (USFM + "\\d A\n\\v 1 a\n\\d B\n\\v 2 b", {"1.heading": "A", "1": "a", "2.heading": "B", "2": "b"}),
        (USFM + "\\d \\v 1 A Psalm.\n\\q1 \\v 2 b", {"1": "A Psalm.", "2": "b"}),
        (USFM + r"\v 14... for this reason", {"14": "... for this reason"}),
        (USFM + "\\v 4a Four\n\\v 4b more.", {"4": "Four more."}),
        (USFM + "\\v 1-2 Both.\n\\v 3 Next.", {"1-2": "Both.", "3": "Next."}),
        (USFM + "\\v 1 a\n\\v 2 \\f + \\ft Some add…\\f*\n\\v 3 b", {"1": "a", "3": "b"}),
        (osis('<verse osisID="John.1.1 John.1.2">Both.</verse>'), {"1-2": "Both."}),
        (
            osis('<verse sID="x" osisID="John.1.1"/><title type="psalm">T</title>a<verse eID="x"/>'),
            {"title": "T", "1": "a"},
        ),
    ],
)
def test_a_chapters_shape(content, expected):
    assert rows(read(save(content))) == [(f"jn.1.{label}", text) for label, text in expected.items()]


ONE, TWO = 'Say, "Come"; señor', '"Go," he said.'
QUOTED = ['"' + text.replace('"', '""') + '"' for text in (ONE, TWO)]


@pytest.mark.parametrize(
    "content",
    [
        f"ref,text\njn.1.1,{QUOTED[0]}\nJohn 1:2,{QUOTED[1]}\n",
        f"My Bible;;;\r\n\r\nText;VERSE;Chapter;Book\r\n{QUOTED[1]};2.0;1;43\r\n;;;\r\n{QUOTED[0]};1;1;JHN\r\n",
        f"John,1,1,{QUOTED[0]}\nJohn,1,2,{QUOTED[1]}",
        f"Reference\tText\nJohn 1:1\t{ONE}\nJohn 1:2\t{TWO}\n",
        f"ref\ttext\nJohn 1:1\t{QUOTED[0]}\nJohn 1:2\t{QUOTED[1]}\n",
        f"jn.1.1\tJohn 1:1\t{ONE}\njn.1.2\tJohn 1:2\t{TWO}\n",
        f"A title\n\nJohn 1:1 {ONE}\n\nJOH 1:2  {TWO}\n",
        f"John 1:1 {ONE}\nJohn 1:2 {TWO}\n".encode("utf-16"),
        json.dumps({"book": "John", "chapters": [{"chapter": "1", "verses": [{"verse": 1, "text": ONE}, TWO]}]}),
        json.dumps([{"abbrev": "jn", "name": "John", "chapters": [[ONE, TWO]]}]),
        json.dumps({"verses": [{"Book": "Jn", "Chapter": 1, "Verse": n + 1, "Text": (ONE, TWO)[n]} for n in (0, 1)]}),
        f'<usx><book code="JHN"/><chapter number="1"/><para style="p"><verse number="1"/>{ONE}<verse number="2"/>{TWO}'
        "</para></usx>",
        f'<?xml version="1.0" encoding="ISO-8859-1"?><usfx><book id="JHN"><c id="1"/><v id="1"/>{ONE}<ve/><v id="2"/>'
        f"{TWO}<f>N</f><ve/></book></usfx>".encode("latin-1"),
    ],
)
def test_every_way_of_writing_two_verses(content):
    assert rows(read(save(content))) == [("jn.1.1", ONE), ("jn.1.2", TWO)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (USFM + "\\v 1 a\n\\v 1 b", "input:5: jn.1.1 appears twice (first on line 4)"),
        (USFM + "\\v 1a a\n\\v 1 b", "jn.1.1 appears twice"),
        (USFM + "\\v 1-2 a\n\\v 2 b", "jn.1.2 appears twice"),
        (USFM + "\\v 1 a\\f + note\n\\v 2 b", "never closed"),
        (USFM + "\\v 256 a", "at most 255"),
        ("Psalms 256:1 a", "at most 255"),
        ("John 1:1 a\nand more", "input:2: 'and more' does not start with a reference"),
        ("Juan 1:1 a", "--book-name"),
        ("Tobit 1:1 a", "Other books: Tobit"),
        ("ref,text\njn.1.1,a, b", "input:2: this row has 3 cells"),
        ('ref,text\njn.1.1,"a\njn.1.2,b"', "runs on into the next row"),
        ('ref\ttext\njn.1.1\t"Go."\njn.1.2\tb', "--format tsv keeps"),
        ("John 1:1 señor".encode("latin-1"), "--encoding"),
        ('<!DOCTYPE osis [<!ENTITY a "b">]>' + osis_verse("&a;"), "XML entities"),
        ('<!DOCTYPE osis SYSTEM "osis.dtd">' + osis_verse("&a;"), "XML entities"),
        (osis_verse("<hi>" * 300), "nested over 200"),
        (osis_verse("<hi>"), "not well-formed"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep-json"),
        ('{"book": "John", "chapters": {"1": {"1": "a", "1": "b"}}}', "appears twice"),
        ('{"book": "John", "chapters": [[["a"]]]}', "wrong shape"),
        ('{"book": "John", "chapters": [["\\ud800"]]}', "U+D800"),
        ("", "is empty"),
        (b"PK\x03\x04 cut short", "cannot be unpacked"),
    ],
)
def test_refusals_leave_no_corpus(content, message, tmp_path):
    assert message in harness("ingest", "test", save(content), status=1)
    assert not (tmp_path / "corpus").exists()


def test_flags_override(corpus):
    path = save('Juan 1:1\t"señor"'.encode("cp1252"))
    edition = read(path, format="tsv", encoding="latin1", book_names={"jn": "Juan"}, metadata={"language": "es"})
    assert rows(edition) == [("jn.1.1", '"señor"')]
    assert (edition.metadata.language, edition.metadata.book_names) == ("es", {"jn": "Juan"})


def test_the_report(corpus):
    text = USFM + "lost\n\\v 1-2 Both.\n\\v 3 \\f + x\\f*\n\\v 4 <i>a</i>\n\\id TOB\n\\c 1\n\\v 1 Tobit."
    report = harness("ingest", "test", save(text), save("Jude 1:1 the \\nd Lord", "more"))
    for finding in (
        "2 books, 2 chapters, 3 verses",
        "no text: John 1:3",
        "John 1:1-2",
        "John 1 (verse 4, not 51)",
        "66: TOB",
    ):
        assert finding in report
    assert "leftover markup: John 1:4 (<i>), Jude 1:1 (\\nd)" in report
    assert "left out: John 1 (line" in report
