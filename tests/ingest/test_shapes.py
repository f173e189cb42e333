"""The shapes of popular downloads, and which book a file means."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from generator.errors import InputError
from generator.ingest import limits
from generator.ingest.kjv1769 import kjv
from generator.model.canon import BOOKS, BY_ID
from tests.ingest.reading import CASES, osis_verse, read, rows, save
from tests.sites import harness

FIRST = "In the beginning God created the heaven and the earth."


def given(content):
    if not isinstance(content, str):
        return save(json.dumps(content))
    return CASES / content if " " not in content and "\n" not in content else save(content)


def book(chapters=(("a",),), **names):
    return {**names, "chapters": chapters}


@pytest.mark.parametrize(
    ("content", "names", "expected"),
    [
        ("abbrev-mark.json", {}, {"mk.1.1": "Texto de Marcos."}),
        ("abbrev-mark.json", {"mk": "Marcos"}, {"mk.1.1": "Texto de Marcos."}),
        (
            "abbrev-clash.json",
            {"mk": "Marcos", "mi": "Miquéias"},
            {"mi.1.1": "Texto de Miquéias.", "mk.1.1": "Texto de Marcos."},
        ),
        ("roman-samuel.txt", {}, {"1sm.1.1": "Now there was a certain man.", "2sm.1.1": "Now it came to pass."}),
        ("placeholders.tsv", {}, {"jd.1.1": "First line.", "jd.1.5": "Last line."}),
        ("bracketed-note.usfm", {}, {"jd.1.1": "First line.", "jd.1.3": "Last line."}),
        ("range-marker.tsv", {}, {"gn.1.1-2": FIRST}),
        ("wrapped-chapters.json", {}, {"gn.1.1": FIRST}),
        ("numbered-local-name.json", {}, {"jg.1.1": "Ein Satz."}),
        ("one-chapter.json", {}, {"gn.1.1": FIRST}),
        ("verses.db", {"gn": "1"}, {f"gn.1.{n}": FIRST * 3 for n in (1, 2, 3)}),
        ("headed-books.txt", {}, {"gn.1.1": FIRST}),
        ("field-rows.json", {}, {"gn.1.1": FIRST}),
        ("six-columns.txt", {}, {"gn.1.1": FIRST}),
        ("fifth-mose.csv", {"nm": "4. Mose", "dt": "5. Mose"}, {"nm.1.1": "a", "dt.1.1": "b"}),
        ("Jos 1:1 a\nJud 2:1 b", {"jg": "Jud"}, {"js.1.1": "a", "jg.2.1": "b"}),
        ("JDG 1:1 a\nJOS 1:1 b\nJUD 1:1 c", {}, {"js.1.1": "b", "jg.1.1": "a", "jd.1.1": "c"}),
        (book(abbrev="jn", name="Jonah"), {}, {"jnh.1.1": "a"}),
        (book(abbrev="jn", name="Juan"), {}, {"jn.1.1": "a"}),
        (book(nr=41, abbrev="mc", name="Marcos"), {}, {"mk.1.1": "a"}),
        (book(id=1, name="Matthew"), {}, {"mt.1.1": "a"}),
        ("John 1:2b c\nJohn 1:2a b\n", {}, {"jn.1.2": "b c"}),
    ],
)
def test_what_is_read(content, names, expected):
    assert dict(rows(read(given(content), book_names=names))) == expected


@pytest.mark.parametrize(
    "content",
    [
        {"John": {"3": {"16": "a"}}},
        {"John 3:16": "a"},
        {
            "metadata": {"name": "T"},
            "verses": [{"book_name": "Juan", "book": 43, "chapter": 3, "verse": 16, "text": "a"}],
        },
        {
            "version": {
                "43": {
                    "book_nr": 43,
                    "book": {"3": {"chapter_nr": 3, "chapter": {"16": {"verse_nr": 16, "verse": "a"}}}},
                }
            }
        },
        {
            "book": {"id": "JHN", "name": "Juan"},
            "chapter": {"number": 3, "content": [{"type": "verse", "number": 16, "content": ["a"]}]},
        },
        {"testaments": [{"books": [book([{"chapter": 3, "verses": [{"verse": 16, "text": "a"}]}], name="John")]}]},
        "# T: A title\n\n## John\n\n### Chapter 3\n\n**[3:15]** \n\n**[3:16]** a\n",
        "John\n3:16 a\n",
        "43003016,43,3,16,a\n",
        '"#columns";"orig_book_index";"orig_chapter";"orig_verse";"text"\n"43N";"3";"16";"a"\n',
        "#name\tT\n#columns\torig_book_index\torig_chapter\torig_verse\ttext\n43N\t3\t16\ta\n",
        "id,book,chapter,verse,text\n#1,John,3,16,a\n",
    ],
)
def test_other_shapes_of_one_verse(content):
    assert rows(read(given(content))) == [("jn.3.16", "a")]


@pytest.mark.parametrize(("name", "ref"), [("1 Genesis - A Version.txt", "gn.1.1"), ("1 John.txt", "1jn.1.1")])
def test_a_file_with_no_heading_is_named_after_its_book(name, ref):
    assert rows(read(save("[1:1] a", name))) == [(ref, "a")]


def test_helloao_pieces_headings_and_titles():
    pieces = [{"text": "Say", "poem": 1}, {"noteId": 0}, ", “", {"text": "Go."}, {"lineBreak": True}, "Then"]
    content = [
        {"type": "hebrew_subtitle", "content": ["Of David."]},
        {"type": "heading", "content": ["A", "prayer"]},
        {"type": "line_break"},
        {"type": "verse", "number": 1, "content": pieces},
    ]
    path = given({"books": [book([{"chapter": {"number": 3, "content": content}}], id="PSA")]})
    assert dict(rows(read(path))) == {
        "ps.3.title": "Of David.",
        "ps.3.1.heading": "A prayer",
        "ps.3.1": "Say, “Go. Then",
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (book(abbrev="mc", name="Marco"), "--book-name 'mk=Marco' for Mark"),
        ("jud-is-judges.txt", "'jg=Jud' for Judges or --book-name 'jd=Jud' for Jude"),
        ("Jud 2:1 a", "Jude has no chapter 2"),
        ("Mc 1:45 a", "'mk=Mc' for Mark"),
        ("John 1:1 a\nJonh 1:2 b", "input:2: 'Jonh' is not a book"),
        (book(abbrev="jn", name="Jonasz"), "'jnh=Jonasz' for Jonah"),
        (book(abbrev="1cr", name="1 Cronache"), "'1ch=1 Cronache'"),
        (book(nr=1, name="Matthew"), "'Matthew' is Matthew but '1' is Genesis"),
        ('<XMLBIBLE><BIBLEBOOK bnumber="1" bname="Matthew"/></XMLBIBLE>', "'Matthew' is Matthew"),
        ("hash-row.csv", "hash-row.csv:4: '#REF!'"),
        ("#N/A,a\nJohn 1:2,b\n", "input:1: '#N/A'"),
        ("John 1:1 a\n#BEZUG! b", "input:2: '#BEZUG!'"),
        ("bare-lines.txt", "vref.txt"),
    ],
)
def test_what_is_refused(content, message):
    assert message in harness("ingest", "test", given(content), status=1)


@pytest.mark.parametrize(
    ("content", "doubt"), [("brace-notes.json", "Genesis 1:1 ({was})"), ("John 1:1 a\n#John 1:2 b", "input:2")]
)
def test_what_is_in_doubt(corpus, content, doubt):
    report = harness("ingest", "test", given(content))
    assert "(draft)" in report and doubt in report


def test_a_whole_bible_in_another_language_is_known_by_its_order():
    abbreviations = {"mk": "mc", "jnh": "jn", "1ch": "1cr"}
    books = [
        book([["a"]] * len(kjv().books[each]), abbrev=abbreviations.get(each.id, ""), name=f"书{each.ordinal}")
        for each in BOOKS
    ]
    assert read(given(books)).metadata.book_names == {each.id: f"书{each.ordinal}" for each in BOOKS}
    for other in (books[:-1], [*books[:44], books[58], *books[44:58], *books[59:]]):
        with pytest.raises(InputError, match="--book-name"):
            read(given(other))


def test_a_new_testament_numbered_from_one_is_not_genesis():
    table = "".join(f"1,{chapter.n},{chapter.last},a\n" for chapter in kjv().books[BY_ID["mt"]])
    assert "--book-name 'mt=1' for Matthew" in harness("ingest", "test", save(table), status=1)
    edition = read("input", book_names={"mt": "1"})
    assert (list(edition.books), edition.metadata.book_names) == ([BY_ID["mt"]], {})


def test_bare_lines_with_their_references(corpus):
    def vref(count):
        return save("".join(f"GEN 1:{n + 1}\n" for n in range(count)), "vref.txt")

    text = CASES / "bare-lines.txt"
    assert dict(rows(read(text, vref(4)))) == {"gn.1.1-2": FIRST, "gn.1.4": "And God saw the light."}
    assert "only 3 references" in harness("ingest", "test", text, vref(3), status=1)
    assert "fewer lines than vref.txt" in harness("ingest", "test", vref(9), text)


def test_a_database_with_several_texts_and_its_own_book_keys(corpus):
    with closing(sqlite3.connect("bible.db")) as database:
        database.execute("PRAGMA journal_mode = WAL")
        for name in "ab":
            database.executescript(
                f"CREATE TABLE {name}_books(id, name); INSERT INTO {name}_books VALUES (57, 'John');"
                f"CREATE TABLE {name}_verses(id, book_id, chapter, verse, text);"
                f"INSERT INTO {name}_verses VALUES (1, 57, 3, 16, 'Text {name}');"
            )
    assert "--table a_verses" in harness("ingest", "test", "bible.db", status=1)
    harness("ingest", "test", "bible.db", "--table", "b_verses")
    assert rows(read("corpus/test")) == [("jn.3.16", "Text b")]
    assert "cannot be read" in harness("ingest", "cut", save(Path("bible.db").read_bytes()[:200]), status=1)


@pytest.mark.parametrize(
    ("piece", "count", "message"),
    [
        (b"[],", limits.PIECES.maximum // 2 + 1, "JSON values"),
        (b"\n", limits.PIECES.maximum + 1, "lines"),
        (b'{"a":1}', limits.JSON_OBJECTS.maximum + 1, "JSON objects"),
        pytest.param(b"[],", 100 * 2**20 // 3, "bytes of text", marks=pytest.mark.slow),
        pytest.param(b"\n", 250 * 2**20, "bytes of text", marks=pytest.mark.slow),
    ],
)
def test_too_much_is_refused_before_it_is_parsed(piece, count, message):
    assert message in harness("ingest", "test", save(gzip.compress(piece * count, 1)), status=1)


def test_headings_and_notes_count_as_text(monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", limits.Limit(15, "characters"))
    with pytest.raises(InputError, match="over 15 characters"):
        read(save("\\id JHN\n\\c 1\n\\s A heading\n\\p \\v 1 a\\f + \\ft And a note\\f*"))


@pytest.mark.parametrize("content", ["\\id JHN\n\\c 1\n\\v 1 a{}", '<osis a="{}"/>'])
def test_one_huge_run_is_refused_before_it_is_copied(content):
    with pytest.raises(InputError, match="from one tag or marker to the next"):
        read(save(content.format("a" * limits.RUN.maximum)))


@pytest.mark.parametrize("tag", ["<lb/>", '<milestone type="x-p"/>'])
def test_every_break_counts_as_a_mark(monkeypatch, tag):
    monkeypatch.setattr(limits, "LAYER_ROWS", limits.Limit(5, "marks"))
    with pytest.raises(InputError, match="input: the input has over 5 marks"):
        read(save(osis_verse(f"{tag}a" * 9)))
