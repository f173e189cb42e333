import random
import re
import zipfile
from pathlib import Path

import pytest

from generator.model import usual_names
from generator.model.canon import ALL_BOOKS, BOOKS, BY_ID
from generator.model.edition import Metadata
from generator.protocol.references import source_names
from generator.protocol.references.grammar import canon_table
from tests import outside
from tests.engine.calling import call
from tests.names.conftest import SOURCES
from tests.resolver.asking import in_quickjs, searching, typed
from tests.resolver.test_references import outcome

CASES = [line.split("\t") for line in (Path(__file__).parent / "cases.tsv").read_text("utf-8").splitlines()[1:]]
CANON = canon_table()


def outline(language):
    books = {book.id: {"name": book.name} for book in ALL_BOOKS}
    chapters = {f"{book}.1": {"last": 9} for book in books}
    return {**source_names.table(Metadata("", language), books), "books": books, "chapters": chapters}


def books_called(names, table):
    """Each book, or the name of the problem."""
    return call("booksOf", [f"{name} 1:1" for name in names], CANON, table)


def test_the_table_of_cases(ask, languages):
    replies = ask(languages, [f"/sources/{source}{typed(text)}" for source, text, _ in CASES])
    assert [[source, text, outcome(reply)] for (source, text, _), reply in zip(CASES, replies, strict=True)] == CASES


def test_a_problem_offers_both_books_or_says_which_is_lacking(ask, languages):
    either, sirach, baruch = ask(languages, map(typed, ["Jud 9", "Sirach 1:1", "Baruch 3:9"]))
    assert "Judges (jg.9) or Jude (jd.1.9)" in either.json["detail"]
    assert "lacks the book Sirach" in sirach.json["detail"]
    assert "lacks the book Baruch" in baruch.json["detail"]


LISTS = [
    ("de", "Lk 2,7; Mt 5,3-12", "lk.2.7,mt.5.3-12"),
    ("de", "Lk 2,15-3,2; Ps 23,1-3.6", "lk.2.15-3.2,ps.23.1-3,ps.23.6"),
    ("de", "Ps 23 und 1. Kor 13,4f", "ps.23,1co.13.4-5"),
    ("en", "Luke 2,3", "lk.2,lk.3"),
    ("en", "Luke ii. 7; Jud 4:4, 6", "lk.2.7,jg.4.4,jg.4.6"),
    ("zh", "約3：14、16；林前13章", "jn.3.14,jn.3.16,1co.13"),
    ("zh", "創一1；約一14、16；三16", "gn.1.1,jn.1.14,jn.1.16,jn.3.16"),
    ("es", "Jn 3,14s; Lc 2,15ss", "jn.3.14-15,lk.2.15-16"),
    ("zh", "诗23约3:16", "ref_unparseable"),
    ("de", "Ps 23,1+3 oder Lk 2,1-7 (8-14)", "ps.23.1,ps.23.3,lk.2.1-14"),
    ("ar", "يو ٣:١٤، ١٦؛ ١ كو ١٣", "jn.3.14,jn.3.16,1co.13"),
]


def test_lists_of_passages(ask, languages):
    replies = ask(languages, [f"/sources/{source}{typed(text, 'passages')}" for source, text, _ in LISTS])
    assert list(map(outcome, replies)) == [ref for _, _, ref in LISTS]


def test_a_search_finds_the_passage(ask, languages):
    cases = [case for case in CASES if case[0] in ("ar", "hi", "zh") and re.fullmatch(r"\w+\.\d+\.\d+", case[2])]
    replies = ask(languages, [f"/sources/{source}{searching(text)}" for source, text, _ in cases])
    assert [[hit["ref"] for hit in reply.json["hits"]] for reply in replies] == [[ref] for _, _, ref in cases]


@pytest.mark.parametrize(
    ("language", "text", "plain"),
    [
        ("de", "lk 2,7; mt 5,3-12", "lk 2:7; mt 5:3-12"),
        ("de", "jes 52,13-53,12", "jes 52:13-53:12"),
        ("de", "ps 22,1-11.19-21; 23,1", "ps 22:1-11,19-21; 23:1"),
        ("de", "lk 2,7, 1. kor 3,4 und 6", "lk 2:7, 1. kor 3:4 and 6"),
        ("de", "ps 23, 1 kor 13", "ps 23, 1 kor 13"),
        ("de", "ps.22.1-11,ps.23.1", "ps.22.1-11,ps.23.1"),
        ("de", "ps 23 und lk 2,7", "ps 23 and lk 2:7"),
        ("de", "joh 3:16 und lk 2,7", "joh 3:16 and lk 2:7"),
        ("de", "luke 2 v 7,8 and 9,10", "luke 2 v 7,8 and 9,10"),
        ("pt", "lc 2,7, jo 3.16", "lc 2:7, jo 3.16"),
        ("fr", "lc 2,7ss", "lc 2:7ff"),
        ("en", "lk 2,7; mt 5,3-12", "lk 2,7; mt 5,3-12"),
        ("en", "luke ii. 7; iii. 4; lv 3; i john iv. 8", "luke 2:7; 3:4; lv 3; i john 4:8"),
        ("en", "gen 1 and lv 3", "gen 1 and lv 3"),
        ("zh", "詩一百一十九篇;約3章16、18節", "詩119;約3:16,18"),
    ],
)
def test_a_whole_list(language, text, plain):
    assert call("plainForm", text, CANON, outline(language)) == plain


@pytest.mark.parametrize(("scheme", "plain"), [("eng", "psalm 46:2,5"), ("vul", "psalm 45:2,5")])
def test_of_a_psalms_two_numbers_the_editions_own_is_kept(scheme, plain):
    table = outline("en") | {"numbering": {"ps": scheme}}
    assert call("plainForm", "psalm 46(45):2.5", CANON, table) == plain
    # The Greek Psalm 9 holds the Hebrew 10 from its verse 22 on.
    assert ("(" in call("plainForm", "psalm 10(9):1", CANON, table)) == (scheme == "vul")


@pytest.mark.slow
@pytest.mark.parametrize("language", usual_names.LANGUAGES)
def test_each_shipped_name_gives_its_book_and_english_names_keep_theirs(language):
    table = outline(language)
    assert {book for _, book in usual_names.of(language)} >= {book.id for book in BOOKS}
    names, books = zip(*usual_names.of(language), strict=True)
    found = zip(names, books_called(names, table), books, strict=True)
    assert not [name for name, given, meant in found if given not in (meant, "either_book")]
    assert books_called([book.name for book in BOOKS], table) == [book.id for book in BOOKS]


@pytest.mark.slow
@pytest.mark.parametrize("language", usual_names.LANGUAGES)
def test_the_preferred_names_of_another_parser(language):
    ids = {book.osis: book.id for book in ALL_BOOKS} | {"GkEsth": "esg", "AddEsth": "esg", "SgThree": "aza"}
    with zipfile.ZipFile(outside.data("book-names.zip")) as archive:
        lines = archive.read(f"src/{language}/data.txt").decode().splitlines()
    rows, table = [line[1:].split("\t") for line in lines if line.startswith("*")], outline(language)
    names, books = zip(*((name, ids[osis]) for osis, *names in rows for name in set(names) if name), strict=True)
    found = list(zip(books_called(names, table), books, strict=True))
    assert sum(given == meant for given, meant in found) >= 0.95 * len(found)
    assert not [(given, meant) for given, meant in found if given in BY_ID and given != meant]


@pytest.mark.slow
def test_both_engines_agree_on_random_input(languages):
    pick = random.Random(1534)
    pieces = [
        *"0123456789" * 2,
        *" ,,..;:-٣१𝟙３章節篇第十百三、،ivxlc",
        " ii. ",
        " v. ",
        " und ",
        " Vers ",
        " глава ",
        "ss",
    ]
    requests = []
    for source in SOURCES:
        names = [name for name, _ in usual_names.of(source)] + ["Jud", "Jn", "Luke", "Jude", "Jhon", "__proto__"] * 30
        for _ in range(150):
            parts = [pick.choice(names) + " " + "".join(pick.choices(pieces, k=pick.randrange(6))) for _ in range(2)]
            text = "; ".join(parts[: pick.choice((1, 1, 2))])
            requests.append(f"/sources/{source}{typed(text, pick.choice(['verses', 'verses', 'passages', 'books']))}")
    assert {reply.status for reply in in_quickjs(languages, requests)} == {200, 400, 404, 501}
