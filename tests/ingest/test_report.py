"""The report speaks as a translator does."""

import pytest

from generator.ingest.running_text import found_markup
from generator.model import markup
from generator.model.naming import counted, in_words
from tests.ingest.reading import findings, save


@pytest.mark.parametrize(
    ("place", "words"),
    [
        ("1jn.3", "1 John 3"),
        ("jn.1.1-2", "John 1:1-2"),
        ("jn.1.4 (jn.1.5)", "John 1:4 (jn.1.5)"),
        ("ps.3.title", "the title of Psalms 3"),
        ("ps.119.9.heading (<i>)", "the heading before Psalms 119:9 (<i>)"),
        ("jn.3.txt:4", "jn.3.txt:4"),
        ("part.3", "part.3"),
    ],
)
def test_a_place_has_its_books_name(place, words):
    assert in_words(place) == words


def test_every_kind_of_mark_has_words():
    assert found_markup._KINDS_IN_WORDS.keys() == markup.KINDS
    assert [counted(n, "lines of poetry") for n in (1, 2000)] == ["1 line of poetry", "2,000 lines of poetry"]


def test_a_book_in_another_scheme_is_named():
    report = findings(save("Malachi 4:6 a\nJoel 3:21 b\nRomans 14:26 c\nRomans 16:24 d\nPsalms 3:8 e\nPsalms 10:18 f"))
    assert "scheme: the verses have the usual English numbers (eng), judging by" in report
    assert "scheme: the Russian Protestant numbers (rsc) are used to match Romans with" in report


def test_one_of_a_kind_is_in_the_singular():
    assert [counted(1, each) for each in ("cross references", "lines of poetry")] == [
        "1 cross reference",
        "1 line of poetry",
    ]
