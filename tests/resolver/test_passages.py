import random
import re
from pathlib import Path

import pytest

from generator.model import merkle
from generator.model.canon import BOOKS
from tests import outside
from tests.resolver.asking import in_both_engines, in_quickjs, searching, typed
from tests.resolver.test_references import CASES as SINGLE_CASES
from tests.resolver.test_references import outcome
from tests.sites import load

CASES = [line.split("\t") for line in (Path(__file__).parent / "passages.tsv").read_text().splitlines()[1:]]


def cited(text):
    return typed(text, "passages")


def verses_of(reply):
    return [verse for passage in reply.json["passages"] for verse in passage["verses"]]


def test_the_table_of_cases(whole_site):
    replies = in_quickjs(whole_site, [cited(text) for text, _ in CASES])
    assert [[text, outcome(reply)] for (text, _), reply in zip(CASES, replies, strict=True)] == CASES
    assert max(len(reply.reads) for reply in replies) <= 48
    found = [reply for reply in replies if reply.status == 200]
    again = in_quickjs(whole_site, [cited(reply.json["ref"]) for reply in found])
    assert [reply.body for reply in again] == [reply.body for reply in found]


def test_a_span_holds_its_chapters_verse_objects(whole_site):
    (reply,) = in_quickjs(whole_site, [cited("Isaiah 52:13-53:12; Psalm 117")])
    first, second, psalm = (
        load(whole_site / "api/v1/chapters" / ref)["verses"] for ref in ("is.52", "is.53", "ps.117")
    )
    assert reply.json == {
        "ref": "is.52.13-53.12,ps.117",
        "display": "Isaiah 52:13-53:12; Psalm 117",
        "source": "kjv-1769",
        "count": 17,
        "passages": [
            {"ref": "is.52.13-53.12", "display": "Isaiah 52:13-53:12", "verses": first[12:] + second},
            {"ref": "ps.117", "display": "Psalms 117", "verses": psalm},
        ],
    }
    assert "immutable" in reply.headers["cache-control"]


def test_a_list_has_a_short_display_that_reads_back(whole_site):
    labels = ["Psalm 72:1-7, 18-19", "Psalms 23; 100", "John 3:16; 4:1-3, 7; John 5; Mark 1:1", "Luke 1:5-2:7, 15"]
    assert [reply.json["display"] for reply in in_quickjs(whole_site, list(map(cited, labels)))] == labels


def test_it_takes_what_verses_takes(whole_site):
    cases = [(text, ref) for route, text, ref in SINGLE_CASES if route == "verses" and "." in ref and " " not in ref]
    cases = [(text, ref) for text, ref in cases if "/" not in text]
    replies = in_quickjs(whole_site, [cited(text) for text, _ in cases])
    assert [(text, outcome(reply)) for (text, _), reply in zip(cases, replies, strict=True)] == cases


def test_verses_points_to_passages(whole_site):
    texts = ["John 3:16,18", "John 3-4", "John 3:16; Mark 1:1", "John 3:16ff", "Genesis 1:1, Genesis 2"]
    for reply in in_quickjs(whole_site, list(map(typed, texts))):
        assert reply.status == 400
        assert "/api/v1/passages/" in reply.json["detail"]


def test_skipped_verses_are_listed(layouts):
    for site in layouts:
        (reply,) = in_quickjs(site, [f"/sources/muestra{cited('Salmos 3:1-5; 3:1')}"])
        assert [passage.get("missing") for passage in reply.json["passages"]] == [[3, 4], None]


def test_a_named_translation_picks_its_edition(layouts):
    (reply, search) = in_quickjs(layouts[0], [cited("Psalm 3:1 (Muestra)"), searching("Psalm 3:1 muestra")])
    assert reply.json["source"] == reply.headers["x-harness-corpus"] == verses_of(reply)[0]["source"] == "muestra"
    assert "immutable" not in reply.headers["cache-control"]
    assert search.json["source"] == search.json["hits"][0]["source"] == search.headers["x-harness-corpus"] == "muestra"


def test_search_gives_the_passage(whole_site):
    queries = ["Isaiah 52:13-53:12", "John 3:16 KJV", "John 3:16 (NIV)"]
    found = [reply.json for reply in in_quickjs(whole_site, list(map(searching, queries)))]
    assert [(each["mode"], each["ref"], each["total"], each["unmatched"]) for each in found] == [
        ("reference", "is.52.13-53.12", 15, []),
        ("reference", "jn.3.16", 1, []),
        ("reference", "jn.3.16", 1, ["NIV"]),
    ]


def test_quartet_spans(whole_site):
    refused = {
        "127.19.1.1-39.1": "range_too_large",
        "127.43.3.16-2": "quartet_invalid",
        "127.43.3.0-4": "quartet_invalid",
        "127.43.3.16-256": "quartet_invalid",
        "127.43.3.16-37": "verse_out_of_range 36",
    }
    addresses = ["127.43.3.16-21", "127.43.3.16-4.2", *refused]
    within, across, *problems = in_quickjs(whole_site, [typed(address, "resolve") for address in addresses])
    assert list(map(outcome, problems)) == list(refused.values())
    assert (within.json["address"], within.json["count"]) == ("127.43.3.16-21", 6)
    span = across.json
    assert (span["address"], span["scope"], span["display"]) == ("127.43.3.16-4.2", "span", "John 3:16-4:2")
    assert span["end"] == {"chapter": 4, "verse": 2, "address": "127.43.4.2"}
    assert span["count"] == len(span["verses"]) == 23
    assert span["merkleRoot"] == merkle.root([merkle.leaf(verse["ref"], verse["text"]) for verse in span["verses"]])


@pytest.mark.parametrize("count", [300, pytest.param(3000, marks=pytest.mark.slow)])
def test_both_engines_agree_on_random_input(whole_site, count):
    pick = random.Random(count)
    names = [name for book in BOOKS for name in (book.id, book.name)] + ["Kings", "Jhon", "127.43.3", "__proto__", "ΟΣ"]
    marks = [
        *":::,,;;--.. ",
        ", ",
        "f",
        "ff",
        "a",
        " and ",
        " ch ",
        "v",
        " to ",
        "/",
        "#",
        "(",
        " KJV",
        " niv",
        "\n",
        "😀",
    ]

    def piece():
        numbers = (pick.choice("0111222334") + pick.choice(["", "", "", "1"]) for _ in range(pick.randrange(1, 5)))
        return pick.choice(names) + pick.choice(" .") + "".join(n + pick.choice(marks) for n in numbers)

    texts = ["".join(piece() for _ in range(pick.randrange(1, 3))) + pick.choice(["", "4"]) for _ in range(count)]
    replies = in_both_engines(
        whole_site, [typed(text, pick.choice(["passages"] * 8 + ["verses", "resolve"])) for text in texts]
    )
    assert {reply.status for reply in replies} == {200, 400, 404}


@pytest.mark.slow
def test_passages_that_people_typed(whole_site):
    rows = [line.split("\t") for line in outside.data("passages.tsv").read_text().splitlines()[1:]]
    chapters = load(whole_site / "tables/source.json")["chapters"]
    refs = [f"{ref}.{n}" for ref, chapter in chapters.items() for n in range(1, chapter["last"] + 1)]
    place = {ref: n for n, ref in enumerate(refs)}
    # The other parser misreads a lectionary's forms: it takes "Psalms 1:1-2.3.4.6" to run from 1:1 to 2:3.
    # It also drops the psalm from "Ps. 33:6, 9; 104".
    misread = re.compile(r"; 104;|\d ?\(\d+\w?\)|:[-\d a-g,]*\d[a-g]*\. ?\d")
    right = wrong = 0
    for start in range(0, len(rows), 1000):
        batch = rows[start : start + 1000]
        for (text, spans, mentions), reply in zip(
            batch, in_quickjs(whole_site, [cited(row[0]) for row in batch]), strict=True
        ):
            if reply.status == 200:
                ends = [span.split("-") for span in spans.split()]
                wanted = [ref for first, last in ends for ref in refs[place[first] : place[last] + 1]]
                matches = [verse["ref"] for verse in verses_of(reply)] == wanted
                right += matches * int(mentions)
                wrong += (not matches and not misread.search(text)) * int(mentions)
    total = sum(int(row[2]) for row in rows)
    print(f"right {right / total:.3%}, other verses {wrong / total:.4%}")
    assert right / total >= 0.939
    assert wrong / total <= 0.002
