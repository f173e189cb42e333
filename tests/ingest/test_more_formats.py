"""USJ, aligned USFM, Scripture Burrito, Paratext's folders, and the other shapes that people's files have."""

import json
import random
import shutil
from xml.etree import ElementTree

import pytest

from generator.errors import InputError
from tests.ingest.reading import CASES, USFM, doubts, findings, read, rows, save, tags, usx
from tests.sites import load, write

WEPT = [("jn.11.35", "Jesus wept.")]
WORDS = ["love", "Señor", "λόγος", "it’s"]


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("john.usj", WEPT),
        ("zaln.usfm", WEPT),
        ("zaln-old.usfm", WEPT),
        ("paratext-bak", WEPT),
        ("burrito", [("jn.11.35", "Y lloró Jesús.")]),
        ("ide-cp1251.usfm", [("jn.11.35", "Иисус прослезился.")]),
        ("rlm-before-number.usfm", [("jn.1.1", "في البدء كان الكلمة.")]),
        ("digit-ids.txt", [*WEPT, ("jn.11.36", "Then said the Jews, Behold how he loved him!")]),
        ("ces.xml", [("mt.5.4", "Blessed are they that mourn.")]),
    ],
)
def test_each_case(case, expected):
    assert rows(read(CASES / case)) == expected
    assert not doubts(CASES / case)


@pytest.mark.parametrize("case", ["zaln.usfm", "zaln-old.usfm"])
def test_aligned_words_have_their_originals_numbers(case):
    assert [word[:2] for word in tags(read(CASES / case))] == [("Jesus", ("G2424",)), ("wept", ("G1145",))]


def test_nested_alignments_in_usfm_and_usx():
    starts = ['x-strong="G35880" x-lemma="ὁ" x-morph="Gr,EA"', 'x-strong="G23160" x-lemma="θεός" x-morph="Gr,N"']
    opened = "".join(f"\\zaln-s |{each}\\*" for each in starts)
    usfm = f'{USFM}\\v 1 {opened}\\w God|x-n="1"\\w*\\zaln-e\\*\\zaln-e\\* \\w is|x-n="1"\\w*'
    opened, closed = "".join(f'<ms style="zaln-s" {each}/>' for each in starts), '<ms style="zaln-e"/>' * 2
    xml = usx(f'{opened}<char style="w">God</char>{closed} <char style="w">is</char>')
    expected = [("God", ("G3588", "G2316"), "ὁ θεός", "Gr,EA Gr,N"), ("is", (), "", "")]
    assert tags(read(save(usfm))) == tags(read(save(xml))) == expected


@pytest.mark.parametrize("closing", ["\\*", ""])
def test_each_aligned_word_keeps_its_text_and_its_numbers(closing):
    chance = random.Random(28)
    for _ in range(20):
        words = [(word, chance.sample(range(1, 5000), chance.randint(1, 3))) for word in chance.choices(WORDS, k=5)]
        lines = [
            "".join(f'\\zaln-s |x-strong="G{n:04}0"{closing}' for n in numbers)
            + f'\\w {word}|x-occurrence="1"\\w*'
            + "\\zaln-e\\*" * len(numbers)
            for word, numbers in words
        ]
        edition = read(save(f"{USFM}\\v 1 " + "\n".join(lines)))
        assert rows(edition)[0][1] == " ".join(word for word, _ in words)
        assert [tag[:2] for tag in tags(edition)] == [(word, tuple(f"G{n}" for n in ns)) for word, ns in words]


def as_usj(element):
    content = [element.text, *(each for child in element for each in (as_usj(child), child.tail))]
    attributes = {"marker" if key == "style" else key: value for key, value in element.attrib.items()}
    return {"type": element.tag.replace("usx", "USJ"), **attributes, "content": list(filter(None, content))}


def test_usj_reads_as_its_usx_does():
    chance = random.Random(28)
    pieces = ["word ", "Señor, ", '<char style="wj">come <char style="nd">Lord</char></char> ']
    pieces += ['<note style="f"><char style="ft">a note</char></note> ', '<char style="w" strong="G26">love</char> ']
    for _ in range(20):
        verses = (f'<verse number="{n}"/>and {"".join(chance.choices(pieces, k=4))}' for n in range(1, 5))
        body = "".join(f'<para style="{chance.choice(["p", "q1", "q2"])}">{verse}</para>' for verse in verses)
        xml = f'<usx><book code="JHN"/><chapter number="1"/><para style="s1">Title</para>{body}</usx>'
        assert read(save(json.dumps(as_usj(ElementTree.fromstring(xml)), sort_keys=True))) == read(save(xml))


def test_a_burrito_describes_its_text():
    metadata = read(CASES / "burrito").metadata
    assert (metadata.name, metadata.language, metadata.license) == ("Sample Spanish Bible", "es", "Public domain")
    shutil.copytree(CASES / "burrito", "copy")
    document = load("copy/metadata.json")
    document["copyright"] = {"shortStatements": [{"statement": "<p>© A</p>"}], "licenses": [{"url": "https://a.org/l"}]}
    document["localizedNames"] = {"book-jhn": {"short": {"en": "John", "es": "Juan"}}}
    write("copy/metadata.json", json.dumps(document))
    write("copy/ingredients/versification.json", '{"maxVerses": {"JHN": ["51", "25"]}, "mappedVerses": {}}')
    metadata = read("copy").metadata
    assert (metadata.license, metadata.book_names, doubts("copy")) == ("© A; https://a.org/l", {"jn": "Juan"}, "")


def test_a_meta_json_keeps_its_credit_and_its_licences_address():
    terms = {"licenses": [{"license": "cc-by", "url": "https://a.org/l"}], "attribution": "A"}
    meta = save(json.dumps({"copyright": terms | {"attribution_url": "https://a.org"}}), "meta.json")
    metadata = read(CASES / "john.usj", meta).metadata
    assert (metadata.license, metadata.provenance) == ("cc-by; https://a.org/l", "A; https://a.org")


def test_a_paratext_project_is_its_books_in_their_stated_encoding():
    write("project/Settings.xml", "<ScriptureText><FullName>Проба</FullName><Encoding>1251</Encoding></ScriptureText>")
    write("project/Notes_A.xml", "<CommentList><Comment><Verse>Иисус плакал.</Verse></Comment></CommentList>")
    write("project/PrintDraft/44JHN-draft.SFM", USFM + "\\v 1 Draft.")
    save((USFM + "\\v 1 Слово.").encode("cp1251"), "project/44JHN.SFM")
    assert rows(read("project")) == [("jn.1.1", "Слово.")] and not doubts("project")
    assert "Notes_A.xml, 44JHN-draft.SFM" in findings("project")
    assert "SMP44JHN.SFM.BAK" in findings(CASES / "paratext-bak")


def test_a_book_that_was_converted_keeps_a_stale_ide():
    assert rows(read(save("\\id JHN\n\\ide CP-1252\n\\c 1\n\\p\n\\v 1 Señor."))) == [("jn.1.1", "Señor.")]


@pytest.mark.parametrize(
    "content",
    [
        USFM + "\\v \u200e1\u200f-\u200f2\u200f كلمة",
        usx("كلمة").replace('"1"/>ك', '"\u200f1-2"/>ك'),
        "\u200fJohn \u200f1\u200f:\u200f1-2 كلمة",
        "book,chapter,verse,text\nJohn,\u200f1,\u200f1-2,كلمة",
    ],
)
def test_a_direction_mark_is_no_part_of_a_number(content):
    assert rows(read(save(content))) == [("jn.1.1-2", "كلمة")]


@pytest.mark.parametrize("content", ["01001001\ta, b", '1001001,"a, b"', "verse_id;text\n001001001;a, b"])
def test_a_verses_id_is_its_reference(content):
    assert rows(read(save(content))) == [("gn.1.1", "a, b")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("book,chapter,text\nJohn,1,a", "input:1: this table has no column headed verse"),
        ("Title\nBook;Chapter;Verse\nJohn;1;1", "input:2: this table has no column headed text"),
        ("ref,words\n,a", "no column headed text"),
        ('{"type": "USJ", "content": [7]}', "'7' is not USJ"),
        ('<cesDoc><seg id="MAT">a</seg></cesDoc>', "not a verse's"),
    ],
)
def test_a_refusal_names_its_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(save(content))


def test_a_book_with_another_books_name_is_in_doubt():
    given = save("\\id MRK\n\\h John\n\\c 1\n\\p\n\\v 1 The beginning.")
    assert "Mark (John)" in str(doubts(given)) and not read(given).metadata.book_names


def test_a_folder_of_several_bibles_is_named_as_that():
    write("both/one.usfm", USFM + "\\v 1 a")
    write("both/two.txt", "John 1:1 b")
    with pytest.raises(InputError, match=r"one.usfm:4 and both.two.txt both have jn.1.1.*several Bibles.*--each"):
        read("both")
