"""A number names a book only where the format, or the text itself, says how the books are counted."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from generator.errors import InputError
from generator.ingest.kjv1769 import kjv
from generator.model.canon import BY_ID
from tests.ingest.reading import CASES, doubts, findings, read, rows, save


def edited(case, script):
    shutil.copy(CASES / case, "edited.db")
    with closing(sqlite3.connect("edited.db")) as database:
        database.executescript(script)
    return "edited.db"


def books(edition):
    return [book.id for book in edition.books]


def test_mybible_counts_in_tens():
    assert read(CASES / "mybible-part.SQLite3").metadata.book_names == {"gn": "창세기", "ex": "출애굽기"}
    more = ", ".join(f"({n}, 1, 1, 'a')" for n in (160, 170, 190, 220, 290, 330, 470, 660, 730))
    path = edited("mybible-part.SQLite3", f"DROP TABLE books; INSERT INTO verses VALUES {more}")
    assert books(read(path, books="all")) == ["gn", "ex", "ne", "et", "jb", "is", "ez", "mt", "jm", "re", "tob"]
    assert "(table extra)" in findings(edited("mybible-part.SQLite3", "CREATE TABLE extra(a)"))


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("UPDATE books SET long_name = 'Mark' WHERE book_number = 10", "'Mark' is Mark but 'Genesis' is Genesis"),
        ("UPDATE verses SET book_number = 41 WHERE book_number = 20", "how it numbers its books"),
        (
            "DROP TABLE info; ALTER TABLE books DROP COLUMN short_name; UPDATE books SET long_name = 'ก' || long_name",
            "--book-name",
        ),
    ],
)
def test_a_database_that_only_resembles_mybibles(script, message):
    with pytest.raises(InputError, match=message):
        read(edited("mybible-part.SQLite3", script))


@pytest.mark.parametrize(
    "content",
    [
        "book,chapter,verse,text\n10,1,1,a",
        "book_number\tbook_name\tchapter\tverse\ttext\n10\tปฐมกาล\t1\t1\ta",
        json.dumps({"10": {"1": {"1": "a"}}}),
        '<bible><book number="10"><chapter number="1"><verse number="1">a</verse></chapter></book></bible>',
    ],
)
def test_a_bare_number_needs_its_book(content):
    with pytest.raises(InputError, match="nothing in it shows that 10 is 2 Samuel"):
        read(save(content))
    assert books(read("input", book_names={"gn": "10"})) == ["gn"]


def test_the_lengths_of_the_chapters_bear_a_number_out():
    def table(**numbers):
        chapters = [(n, chapter) for book, n in numbers.items() for chapter in kjv().books[BY_ID[book]][:3]]
        return save("".join(f"{n},{chapter.n},{chapter.last},a\n" for n, chapter in chapters))

    assert books(read(table(gn=1, jn=43, jd=65))) == ["gn", "jn", "jd"]
    with pytest.raises(InputError, match="41 is Mark"):
        read(table(gn=1, mt=41))


def test_a_whole_testament_bears_its_numbers_out_unless_more_follow():
    assert len(read(save("".join(f"{n},1,1,a\n" for n in range(40, 67)))).books) == 27
    with pytest.raises(InputError, match="how it numbers its books"):
        read(save("".join(f"{n},1,1,a\n" for n in range(1, 74))))


def test_eswords_escapes():
    assert rows(read(CASES / "esword-escapes.bblx"))[0] == ("jn.11.35", "Y lloró Jesús.")
    assert not doubts(CASES / "esword-escapes.bblx")

    def with_text(text):
        return edited("esword-escapes.bblx", f"UPDATE Bible SET Scripture = '{text}'")

    assert rows(read(with_text(r"\u955?\u972?\u947?\u959?\u962?")))[0][1] == "λόγος"
    assert "wrong encoding" in doubts(with_text(r"\''c8\''e8\''f1\''f3\''f1"))
    assert rows(read("edited.db", encoding="windows-1251"))[0][1] == "Иисус"
    assert "--encoding" in doubts(with_text(r"\''f8ekl"))
    assert "leftover markup" in doubts(with_text(r"{\strike wept}"))
