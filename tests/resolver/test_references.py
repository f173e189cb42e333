import random
import unicodedata
from pathlib import Path

import pytest

from generator.model.canon import BOOKS
from tests import outside
from tests.resolver.asking import in_quickjs, typed

CASES = [line.split("\t") for line in (Path(__file__).parent / "cases.tsv").read_text().splitlines()[1:]]


def outcome(reply):
    document = reply.json
    if reply.status == 200:
        return document.get("ref") or document["id"]
    assert document["status"] == reply.status
    return " ".join(str(document[key]) for key in ("title", "max", "suggestion") if key in document)


def test_the_table_of_cases(ask, whole_site):
    replies = ask(whole_site, [typed(text, route) for route, text, _ in CASES])
    assert [[route, text, outcome(reply)] for (route, text, _), reply in zip(CASES, replies, strict=True)] == CASES


def test_every_books_names(ask, whole_site):
    names = [(name, book.id) for book in BOOKS for name in (book.id, book.name, book.osis, book.name.upper())]
    replies = ask(whole_site, [typed(f"{name} 1:2") for name, _ in names])
    assert list(map(outcome, replies)) == [f"{book}.1.2" for _, book in names]


def test_a_sources_own_names(ask, layouts):
    names = ["Cânticos 1", unicodedata.normalize("NFD", "Cânticos 1"), "canticos 1", "Salmos 3:1", "요한1서 1:1"]
    replies = ask(layouts[0], [f"/sources/muestra{typed(name)}" for name in names])
    assert list(map(outcome, replies)) == ["so.1", "so.1", "so.1", "ps.3.1", "jn.1.1"]


@pytest.mark.slow
def test_references_that_people_typed(whole_site):
    rows = [line.split("\t") for line in outside.data("references.tsv").read_text().splitlines()[1:]]
    right = wrong = 0
    for (_, first, last, mentions), reply in zip(
        rows, in_quickjs(whole_site, [typed(row[0]) for row in rows]), strict=True
    ):
        if reply.status == 200:
            verses = reply.json.get("verses") or [reply.json]
            matches = (verses[0]["ref"], verses[-1]["ref"]) == (first, last)
            right, wrong = right + matches * int(mentions), wrong + (not matches) * int(mentions)
    total = sum(int(row[3]) for row in rows)
    print(f"right {right / total:.3%}, other verses {wrong / total:.4%}")
    assert right / total >= 0.995
    assert wrong / total <= 0.0002


@pytest.mark.slow
def test_both_engines_agree_on_random_input(whole_site):
    pick = random.Random(1611)
    names = [name for book in BOOKS for name in (book.id, book.name)] + ["Kings", "Jhon", "127", "__proto__", "ΟΣ", ""]
    pieces = [*"0123456789" * 4, *" :.-,;/vab&+%–\n\t\0é𝟙²İ\u200b\u2028😀{$", "ch", "verse", " and ", "to", "ii", "st"]
    texts = [pick.choice(names) + "".join(pick.choices(pieces, k=pick.randrange(9))) for _ in range(6000)]
    routes = ["verses"] * 6 + ["chapters", "books", "resolve", "proofs"]
    raw = [f"/api/v1/verses/John%{pick.randrange(256):02x}%{pick.randrange(256):02x}3%" for _ in range(200)]
    replies = in_quickjs(whole_site, [typed(text, pick.choice(routes)) for text in texts] + raw)
    assert {reply.status for reply in replies} == {200, 400, 404}
