"""The modules of MyBible, MySword, e-Sword and theWord. The samples are made up."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from generator.errors import InputError
from tests.ingest.reading import CASES, doubts, findings, read, rows, save, tags

NEW_TESTAMENT = 7957


def database(name, **tables):
    """Each table is its columns, and then its rows."""
    Path(name).unlink(missing_ok=True)
    with closing(sqlite3.connect(name)) as made, made:
        for table, (columns, *listed) in tables.items():
            made.execute(f"CREATE TABLE {table}({columns})")
            made.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(listed[0]))})", listed)
    return name


def mybible(*texts, **tables):
    verses = ["book_number, chapter, verse, text", *((470, 1, n, text) for n, text in enumerate(texts, 1))]
    return database("a.SQLite3", verses=verses, **{"info": ["name, value", ("language", "en")], **tables})


def esword(*texts, **tables):
    verses = ["Book, Chapter, Verse, Scripture", *((40, 1, n, text) for n, text in enumerate(texts, 1))]
    return database("a.bbli", Bible=verses, **tables)


def theword(*texts, settings=""):
    return save("\n".join([*texts, *[""] * (NEW_TESTAMENT - len(texts)), settings]), "a.nt")


def marks(edition):
    listed = [
        (chapter, mark) for chapter in edition.chapters for mark in edition.layers["markup"].chapters[chapter.ref]
    ]
    return [(m.kind, c.verses[m.verse][m.start : m.end] if m.end else m.text) for c, m in listed]


def test_the_cases():
    assert len(read(CASES / "mybible-nt.SQLite3").books) == 27
    edition = read(CASES / "mybible-tags.SQLite3")
    assert rows(edition) == [("jn.11.35", "Jesus wept.")] and not doubts(CASES / "mybible-tags.SQLite3")
    assert [word[:2] for word in tags(edition)] == [("Jesus", ("G2424",)), ("wept", ("G1145",))]
    assert (edition.metadata.name, edition.metadata.language) == ("Sample Bible", "en")
    assert "1 note (add the module's .commentaries.SQLite3" in findings(CASES / "mybible-tags.SQLite3")
    edition = read(CASES / "theword.nt")
    assert [ref for ref, _ in rows(edition)] == ["mt.1.1", "mt.1.2"] and not doubts(CASES / "theword.nt")
    assert edition.metadata.name == "Sample"


@pytest.mark.parametrize(
    ("module", "text"),
    [
        (mybible, "<h>Title</h><J>Come<S>2064</S><m>V-P</m> <i>and</i> see</J><n>Or, look</n> <S>3708</S>."),
        (esword, "<TS>Title<Ts><FR>Come<WG2064><WTV-P> <FI>and<Fi> see<Fr><RF q=a>Or, <i>look</i><Rf><WG3708>."),
        (theword, "<TS2>Title<Ts><FR>Come<WG2064><WTV-P> <FI>and<Fi> see<Fr><RF>Or, look<Rf><WG3708><WG3588x>."),
    ],
)
def test_each_format_keeps_its_markup(module, text):
    edition = read(path := module(text))
    assert rows(edition) == [("mt.1.1.heading", "Title"), ("mt.1.1", "Come and see.")] and not doubts(path)
    assert marks(edition)[1:] == [("jesus", "Come and see"), ("supplied", "and"), ("note", "Or, look")]
    assert tags(edition) == [("Come", ("G2064",), "", "V-P"), ("see", ("G3708",), "", "")]


def test_eswords_html_and_rtf_say_the_same():
    html = read(esword("<red>Come<num>G2064</num> <i>and</i> see</red>&mdash;now.<br>Go."))
    rtf = read(esword(r"{\cf6 Come}{\cf11\super G2064}{\cf6  }{\cf6\i and}{\cf6  see}\emdash now.\line Go."))
    assert rows(html) == rows(rtf) == [("mt.1.1", "Come and see—now. Go.")]
    assert marks(html) == marks(rtf) and tags(html) == tags(rtf) == [("Come", ("G2064",), "", "")]


def test_what_mybible_keeps_beside_its_verses():
    info = ["name, value", ("detailed_info", "<p>© 2020 A</p>"), ("strong_numbers_prefix", "H"), ("language", "es")]
    books = ["book_number, short_name, long_name", (470, "Mt", "Mateo"), (490, "Lc", "Lucas")]
    stories = ["book_number, chapter, verse, order_if_several, title", (470, 1, 2, 1, "(<x>490 3:23</x>)")]
    stories.append((470, 1, 2, 0, "T"))
    module = mybible("Libro<S>1</S>.<f>[1]</f>", "<t>Uno</t>", info=info, books=books, stories=stories)
    columns = "book_number, chapter_number_from, verse_number_from, marker, text"
    notes = database("a.commentaries.SQLite3", commentaries=[columns, (470, 1, 1, "[1]", "O, <b>rollo</b>")])
    edition = read(module, notes)
    assert rows(edition) == [("mt.1.1", "Libro."), ("mt.1.2.heading", "T"), ("mt.1.2", "Uno")]
    assert marks(edition) == [("note", "O, rollo"), ("heading", ""), ("parallel", "(Lucas 3:23)"), ("line", "")]
    assert (edition.metadata.license, edition.metadata.book_names) == ("© 2020 A", {"mt": "Mateo"})
    assert tags(edition)[0][1] == ("H1",)


def test_what_esword_and_theword_keep_beside_their_verses():
    details = ["Title, Language, Information, RightToLeft", ("A", "heb", "<p>Public domain</p>", 1)]
    notes = ["Book, Chapter, Verse, ID, Note", (40, 1, 1, "N1", "A note")]
    settings = "# Made up\ndescription=A\nlang=he\nr2l=1\nabout=Public \\\ndomain"
    one = read(esword("a<not>N1</not><RX 43.3.16-18>", Details=details, Notes=notes))
    other = read(theword("a<RF>A note<Rf><RX 43.3.16+2>", settings=settings))
    assert one == other and marks(one) == [("note", "A note"), ("crossref", "John 3:16-18")]
    metadata = one.metadata
    assert (metadata.name, metadata.language, metadata.direction, metadata.license) == (
        "A",
        "he",
        "rtl",
        "Public domain",
    )


@pytest.mark.parametrize(
    ("module", "texts", "doubt"),
    [
        (mybible, ["a <q>b</q>"], "leftover markup"),
        (esword, ["<Q><H>a<h><E>b<e><q>"], "leftover markup"),
        (theword, ["a<RF>note b"], "lacks its end"),
        (theword, ["<TS>Title a", "b"], "lacks its end"),
        (theword, ["", "a"], "opens no chapter"),
        (esword, ["a<sup>1</sup>"], "raised text"),
    ],
)
def test_what_is_in_doubt(module, texts, doubt):
    assert doubt in doubts(module(*texts))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: esword(b"\x9c\xff\x01"), "encrypted"),
        (lambda: esword("a", Details=["Encryption", (1,)]), "is encrypted"),
        (lambda: save(b"\x9c\xff", "a.bblx"), "is encrypted"),
        (lambda: save(b"\x9c\xff", "a.ontx"), "is encrypted"),
        (lambda: theword("a", settings="one more"), "stands after the last verse"),
        (lambda: save("a\ndescription=A", "a.nt"), "a setting stands where a verse should"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(InputError, match=message):
        read(make())


@pytest.mark.parametrize(
    ("module", "around", "after"),
    [
        (mybible, ["<J>{}</J>", "<i>{}</i>", "<e>{}</e>"], ["<S>26</S>", " <S>26</S>", "<n>x y</n>", "<f>1</f>"]),
        (esword, ["<red>{}</red>", "<FI>{}<Fi>"], ["<num>G26</num>", "<WG26><WTN>", "<RF>x<Rf>", "<CM>"]),
        (esword, [r"{{\i {}}}", r"{{\cf6 {}}}", r"\b {}\b0 "], [r"{\super G26}", r"\par "]),
        (theword, ["<FR>{}<Fr>", "<b>{}</b>"], ["<WG26>", "<RX 1.1.1>", "<CL>", "<RF q=*>x<Rf>"]),
    ],
)
def test_no_tag_changes_the_words(module, around, after):
    chance, words = random.Random(28), ["love", "Señor,", "λόγος", "it’s", "“go”", "end."]
    verses = [chance.choices(words, k=6) for _ in range(25)]
    tagged = [
        " ".join(chance.choice(["{}", *around]).format(word) + chance.choice(["", *after]) for word in verse)
        for verse in verses
    ]
    assert [text for _, text in rows(read(module(*tagged)))] == list(map(" ".join, verses))
