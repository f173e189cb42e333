"""Each line, row and file of the input is text, or is named in the report."""

import json
import os
import shutil
from pathlib import Path

import pytest

from generator.errors import InputError
from tests.ingest.reading import CASES, USFM, doubts, findings, read, rows, save, zefania
from tests.sites import harness


def test_a_mistyped_first_line_makes_a_draft(corpus):
    report = harness("ingest", "test", CASES / "first-line.txt")
    assert "(draft)" in report and "first-line.txt:1 (John 1;1" in report


@pytest.mark.parametrize(
    "content",
    [
        "John 1:l In the beginning\nJohn 2:1 b",
        '"John 1:1 In the beginning"\nJohn 2:1 b',
        "Jhon 1;1 In the beginning\nJohn 2:1 b",
        "In the beginning\nJohn 1:2 b",
        "John,1,l,In the beginning\nJohn,2,1,b",
        "John 1;1,In the beginning\nbook,chapter,verse,text\nJohn,2,1,b",
        "#John 1:1 In the beginning\nref,text\nJohn 2:1,b",
        "[1;1] In the beginning\nJohn\n[2:1] b",
    ],
)
def test_a_line_above_the_first_verse_may_be_one(content):
    assert "left out: input:1" in doubts(save(content))


@pytest.mark.parametrize(
    "content",
    [
        "book,chapter,verse,text,\nJohn,1,1,In the beginning, was the Word\nJohn,1,2,Second,",
        "ref\ttext\t\nJohn 1:1\tIn the beginning\twas the Word",
        "ref,text,note\nJohn 1:1,In the beginning, was the Word\nJohn 1:2,Second",
    ],
)
def test_the_rest_of_a_verse_may_have_spilt_into_the_next_column(content):
    assert "input:2 (was the Word)" in doubts(save(content))
    assert not doubts(save("ref,text,note\nJohn 1:1,In the beginning,A remark\nJohn 1:2,Second,"))


@pytest.mark.parametrize("title", ["The Gospel of John", "King James Version (1769)", "Exported 2024-01-05", "John 3"])
def test_a_title_is_only_named(title):
    assert not doubts(save(f"{title}\nJohn 3:16 a"))
    assert "input:1" in findings("input")


@pytest.mark.parametrize("content", ["© 2011 A Society\nJohn 1:1 a", "# © 2011 A Society\nref,text\nJohn 1:1,a"])
def test_a_notice_above_the_verses_is_the_licence(content):
    assert read(save(content)).metadata.license == "© 2011 A Society"


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ((CASES / "merge-conflict.usfm").read_text(), 5),
        ("<<<<<<< HEAD\nJohn 1:1 a\n=======\n>>>>>>> theirs\n", 1),
        (zefania("a\n>>>>>>> theirs\n"), 2),
    ],
)
def test_a_merge_conflict_is_refused(content, line):
    assert f"input:{line}: " in (refusal := harness("ingest", "test", save(content), status=1))
    assert "merge conflict" in refusal


@pytest.mark.parametrize(
    ("content", "doubt"),
    [
        (USFM + "\\v 1 a\n\\id MAR\n\\c 1\n\\v 1 b", "does not know, which is left out: 'MAR'"),
        ("John\n[1:1] a\n# [1:2] b", "input:3"),
        (json.dumps({"John": {"1": {"1": "a"}}, "Mark": {"one": "b"}}), "'Mark'"),
    ],
)
def test_other_text_that_would_be_lost(content, doubt):
    assert doubt in doubts(save(content))


def test_a_verse_outside_any_book_is_refused():
    with pytest.raises(InputError, match="outside any book"):
        read(save(zefania("a").replace("</XMLBIBLE>", '<VERS vnumber="2">b</VERS></XMLBIBLE>')))


def test_a_column_that_is_not_read_is_named():
    assert "(column remarks)" in findings(save("ref,text,remarks\nJohn 1:1,a,b"))
    assert "(column remarks)" in findings(save('[{"ref": "John 1:1", "text": "a", "remarks": "b"}]'))


def test_each_file_of_a_folder_or_zip_is_read_or_named():
    Path("bible/.old").mkdir(parents=True)
    save(USFM + "\\v 1 a\n\\id ENO\n\\c 1\n\\v 1 b", "bible/john.usfm")
    for name in ("README.txt", ".old/mark.usfm", ".luke.usfm"):
        save("About", f"bible/{name}")
    save('<map><verse ours="Gen.32.1" theirs="Gen.31.55"/></map>', "bible/Map.xml")
    save('{"index": [{"id": "GEN", "verses": [31, 25]}]}', "bible/Counts.json")
    for path in ("bible", shutil.make_archive("bible", "zip", "bible")):
        assert "README.txt, .luke.usfm, .old" in findings(path)
        assert not doubts(path)
    save("\\c 1\n\\v 1 b", "bible/41.txt")
    save('{"one": "In the beginning"}', "bible/Luke.json")
    assert "not read: bible/41.txt, bible/Luke.json" in doubts("bible").replace(os.sep, "/")


@pytest.mark.parametrize("section", ['<div type="section">{}</div>', '<div type="majorSection" sID="a"/>{}'])
def test_a_heading_may_stand_before_a_books_first_chapter(section):
    verse = '<chapter sID="John.1"/><verse osisID="John.1.1">a</verse>'
    introduction = '<div type="section" subType="x-introduction"><title>Outline</title></div>'
    body = f"<title>John</title>{introduction}{section.format(f'<title>The Word</title>{verse}')}"
    edition = read(save(f'<osis><osisText><div type="book" osisID="John">{body}</div></osisText></osis>'))
    assert rows(edition) == [("jn.1.1.heading", "The Word"), ("jn.1.1", "a")]


def test_json_names_the_books_and_titles_that_it_does_not_read():
    def book(name):
        return {"name": name, "chapters": [{"title": "T", "verses": [{"text": "a", "heading": "H"}]}]}

    document = {"books": [book("Genesis")], "new_testament": [book("Matthew")], "rights": {"text": "Free"}}
    file = save(json.dumps(document), "bible.json")
    assert "the key 'new_testament'" in doubts(file) and "rights" not in doubts(file)
    assert "(column title)" in findings(file) and "(column heading)" in findings(file)


def test_an_empty_folder_is_no_source(corpus):
    Path("empty").mkdir()
    assert "Name one source's folder" in harness("ingest", "test", "empty", "--format", "source", status=1)
