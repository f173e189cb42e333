"""Which words the embed takes for references."""

import csv
import json
import subprocess
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from generator.build.pages import embed
from generator.model import usual_names
from generator.protocol.references import source_names
from tests import outside
from tests.sites import kjv

LINES = Path(__file__).with_name("sentences.tsv").read_text("utf-8").splitlines()
SENTENCES = [(*line.split("\t"), "")[:3] for line in LINES if not line.startswith("#")]


@cache
def last_verses():
    return {chapter.ref: chapter.last for chapter in kjv().chapters}


def found(texts, language="en", without=()):
    """In an edition with the KJV's verses, and the language's usual names."""
    names = {book: name for name, book in reversed(usual_names.of(language))}
    metadata = replace(kjv().metadata, language=language, book_names=names)
    books = {book.id: {"lastChapter": held[-1].n} for book, held in kjv().books.items() if book.id not in without}
    chapters = {ref: {"last": last} for ref, last in last_verses().items()}
    outline = {**source_names.table(metadata, books), "books": books, "chapters": chapters}
    given = embed.vocabulary(metadata, outline)
    command = [outside.node(), outside.NODE_HOME / "embed-detect.js"]
    return json.loads(subprocess.check_output(command, input=json.dumps(given | {"texts": texts}).encode()))


@pytest.mark.parametrize("language", dict.fromkeys(language for language, _, _ in SENTENCES))
def test_the_labelled_sentences(language):
    expected = {text: refs.split() for each, text, refs in SENTENCES if each == language}
    assert dict(zip(expected, found(list(expected), language), strict=True)) == expected


def test_a_book_that_the_edition_lacks_is_not_taken_for_another():
    assert found(["1 John 1:9", "Romans 8:1", "John 1:9"], without=("1jn", "rm")) == [[], [], ["jn.1.9"]]


def ends(refs):
    """The first and last verse of what was linked."""
    if len(refs) > 1:
        return ends(refs[:1])[0], ends(refs[-1:])[1]
    start, _, end = refs[0].partition("-")
    if start.count(".") == 1:
        return f"{start}.1", f"{start}.{last_verses()[start]}"
    return start, f"{start.rpartition('.')[0]}.{end}" if end else start


@pytest.mark.slow
def test_references_as_people_typed_them():
    with outside.data("references.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    links = found([f"I like {row['input']} very much." for row in rows])
    mentions = {"right": 0, "missed": 0, "other": 0}
    for row, refs in zip(rows, links, strict=True):
        verdict = "missed" if not refs else "right" if ends(refs) == (row["first"], row["last"]) else "other"
        mentions[verdict] += int(row["mentions"])
    total = sum(mentions.values())
    assert mentions["right"] / total > 0.93, mentions
    assert mentions["other"] / total < 0.002, mentions
