import csv
import shutil
from pathlib import Path

import pytest

from generator import bundled
from generator.errors import InputError
from generator.model.collector import Collector
from generator.store import books, registry
from generator.store import corpus as store
from tests.sites import REPO, ROOT_1769, edit, harness, load, snapshot

FROZEN = REPO / "tests/frozen/format-1"


def test_format_1_opens_whole_and_keeps_its_root():
    edition = store.open_source(registry.read(FROZEN), "sample")
    assert edition.root == "775536f159611a503436655a636b0cd28748c5ea571558f017684f4c11165880"
    assert edition.pin.digest == "8845545a57158f8530b2747981c1fd35f0dd4a606b7b86dd848a68ad18a74472"
    psalm = edition.chapters[0]
    assert psalm.verses == {1: "¶ Uno, señor.", 2: "Dos y tres.", 5: '"Cinco."'}
    assert (psalm.title, psalm.headings, psalm.bridges) == ("Un título.", ((2, "BET"),), {2: 3})
    harness("build", "--corpus", FROZEN)
    harness("verify")
    assert load("dist/api/v1/verses/ps.3")["missing"] == [3, 4]
    assert load("dist/api/v1/verses/ps.3.1")["display"] == "Salmos 3:1"
    assert load("dist/sources/scratch/api/v1/chapters/jd.1")["verses"][0]["text"] == "A draft."


def test_the_bundled_text_is_whole():
    edition = store.open_source(registry.read(bundled.CORPUS), "kjv-1769")
    assert (edition.root, edition.count) == (ROOT_1769, 31102)
    assert sum(bool(chapter.title) for chapter in edition.chapters) == 116
    assert sum(len(chapter.headings) for chapter in edition.chapters) == 22


JOHN = "kjv-small/43-jn.tsv"


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (JOHN, "Jesus wept", "Jesus slept", "its text has changed in John 11."),
        ("kjv-small/19-ps.tsv", "A Psalm of David,", "A Song of David,", "has changed in Psalms 3."),
        ("kjv-small/19-ps.tsv", "BETH.", "BET.", "has changed in Psalms 119."),
        (JOHN, "jn.1.2\t", "jn.1.1\t", "43-jn.tsv:2: jn.1.1 appears twice (first on line 1). Remove one."),
        (JOHN, "jn.1.2\t", "", "43-jn.tsv:2: 'The same was in the beginning with God.' is not a reference"),
        (JOHN, "jn.1.2\t", "zz.1.2\t", "'zz' is not a book id"),
        (JOHN, "jn.1.2\t", "jn.1.256\t", "at most 255"),
        (JOHN, "The same", "The\0same", "control character U+0000"),
        (JOHN, "The same was in the beginning with God.", '"The same."', "straight quotes"),
        ("sources.toml", "format = 1", "format = 4", "Upgrade harness"),
        ("sources.toml", "format = 1", "format = ", "not valid TOML"),
        ("sources.toml", "default", "defualt", "'defualt' is not a setting"),
        ("sources.toml", '"kjv-small"', '"other"', "has no source 'other'"),
        ("sources.toml", '"kjv-small"', '"geneva-1599"', "registered but has no text"),
        ("sources.toml", '"pinned"', '"draft"', "A pin is for ever"),
        ("sources.toml", "sources.geneva-1599", 'sources."../x"', "cannot be a source id"),
        ("kjv-small/source.toml", '"en"', '"en\\"><b>"', "language tag"),
        ("kjv-small/pin.json", "{", "", "pin.json is damaged"),
    ],
)
def test_a_broken_corpus_is_refused_before_anything_is_written(corpus, file, old, new, message):
    edit(corpus / file, old, new)
    assert message in harness("build", status=1)
    assert not Path("dist").exists()


@pytest.mark.parametrize(
    ("lost", "message"),
    [
        ("kjv-small", "is missing"),
        (JOHN, "has changed in John 1, John 2"),
        ("kjv-small/pin.json", "pin.json is missing"),
    ],
)
def test_losing_part_of_a_pinned_source_stops_the_build(corpus, lost, message):
    shutil.move(corpus / lost, "elsewhere")
    assert message in harness("build", status=1)


def test_what_windows_editors_do_changes_nothing(corpus):
    harness("build", "--out", "clean")
    for path in corpus.rglob("*.*"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b" \r\n\r\n"))
    (corpus / JOHN).rename(corpus / "kjv-small/43-JN.TSV")
    harness("build")
    assert snapshot("dist") == snapshot("clean")


def test_what_a_spreadsheet_does_changes_nothing(corpus):
    path = corpus / JOHN
    rows = [line.split("\t") for line in path.read_text().splitlines()]
    path.write_text("".join(f'{ref}\t"{text}"\n' if "," in text else f"{ref}\t{text}\n" for ref, text in rows))
    assert "pinned" in harness("build")


@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(
    ("top", "cells"),
    [
        ([["# A remark, with a comma"]], lambda ref, text: [ref, text]),
        ([], lambda ref, text: [text, ref]),
        ([["John, revised", ""], ["", ""], ["Ref", "Text"]], lambda ref, text: [ref, text]),
        ([["TEXT", "Note", "Reference"]], lambda ref, text: [text, "checked", ref]),
    ],
)
def test_a_book_saved_in_another_shape_reads_the_same(delimiter, quoting, top, cells):
    verses = {1: "One, two; three.", 2: '"Follow me."', 3: 'He said, "Go."', 4: "#4 ends in a comma,", 5: "Plain"}
    with open("43-jn.tsv", "w", newline="") as file:
        rows = [cells(f"jn.1.{n}", text) for n, text in verses.items()]
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([*top, *rows, [""] * len(rows[0])])
    collector = Collector()
    books.read_book(Path("43-jn.tsv"), collector)
    assert [chapter.verses for chapter in collector.chapters()] == [verses]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("jn.1.1,One, two", ":1: 'jn.1.1,One, two' is not 2 cells"),
        ("jn.1.1;One\njn.1.2;Two;", ":2: .* quote a text that holds ';'"),
        ('jn.1.1,"Go," he said', ":1: a quoted cell is malformed"),
        ("It lost its label\njn.1.2,Two", ":1: 'It lost its label' is not 2 cells"),
        ("It lost its label\njn.1.2\tTwo", ":1: 'It lost its label' is not a reference"),
        ("jn.1.1\tOne\nref\ttext\njn.1.2\tTwo", ":2: .* is not a reference"),
        ("John\nref\ttext\njn.1.1\tOne\n\tTwo", ":4: .* with a reference in column 1"),
        ("John\nref,text\njn.1.1,One\njn.1.1,Two", ":4: jn.1.1 appears twice .first on line 3"),
    ],
)
def test_a_row_that_could_be_misread_is_refused_with_its_line(content, message):
    Path("43-jn.tsv").write_text(content)
    with pytest.raises(InputError, match=message):
        books.read_book(Path("43-jn.tsv"), Collector())


@pytest.mark.parametrize("name", ["43-jn.csv", "43-jn.tsv.txt", "43-JN.xlsx", "John.tsv"])
def test_a_draft_book_saved_under_another_name_is_not_left_out(corpus, name):
    harness("revise", "kjv-small", "next")
    (corpus / "next/43-jn.tsv").rename(corpus / "next" / name)
    for command in (["build"], ["pin", "next"]):
        assert f"{name} looks like John, which is read only from 43-jn.tsv" in harness(*command, status=1)


def test_notes_and_an_editors_own_files_are_passed_over(corpus):
    for name in ("notes.txt", "01-todo.txt", "43-jn.tsv~", "43-jn.tsv.bak", ".~lock.43-jn.tsv#", "._43-jn.tsv"):
        (corpus / "kjv-small" / name).write_text("jn.1.1\tNot the text")
    assert "pinned" in harness("build")
