"""Reading plans."""

import datetime
import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import icalendar
import pytest

import harness as public
from generator.errors import InputError
from generator.features.plans import days, dividing, table
from generator.features.plans.layer import Day
from generator.features.plans.readings import InEdition, Readings
from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from generator.protocol import numbering_tables
from generator.resolver.binding import Resolver
from generator.resolver.folder import SiteFolder
from generator.resolver.messages import Request
from tests.sites import BASE, MARKUP, add_source, edit, harness, kjv, load, small_corpus, snapshot, write

TITLE = f"=Light, at last; \\ {'é' * 60} {MARKUP}"
CLEAN = 'day,ref,title\n12-24,"John 1:1-5, 14",Light\n12-25,Psalm 3; Ruth 1,\n'
DAYS = [Day("12-24", ["jn.1.1-5", "jn.1.14"], "Light"), Day("12-25", ["ps.3.0-8", "rt.1.0-22"])]


def hebrew_psalm():
    """Its title is verse 1, so each later verse is one on from the English."""
    return Edition(
        Metadata("H", "en", numbering="org"), (Chapter(BY_ID["ps"], 3, {n: f"V{n}." for n in range(1, 10)}),)
    )


def fill(home):
    corpus = small_corpus(home / "corpus", ["ps.3", "jn.1", "jn.3"])
    add_source(corpus, "hebrew", hebrew_psalm())
    write(home / "advent.csv", CLEAN.replace("Light", '"{}"'.format(TITLE.replace('"', '""'))))
    write(home / "daily.csv", "day,ref\n02-28,Psalm 3:5\n03-01,John 3:16\n")
    for plan in (["advent", home / "advent.csv", "--title", TITLE], ["daily", home / "daily.csv"]):
        harness("plan", "add", *plan, "--corpus", corpus)
    harness("plan", "add", "john", "--read", "John", "--days", 3, "--corpus", corpus)
    harness("build", "--corpus", corpus, "--out", home / "dist", "--base-url", BASE)


@pytest.fixture(scope="module")
def site(build_once):
    return build_once("plans", fill) / "dist"


@pytest.fixture(scope="module")
def readings():
    return Readings(kjv(), None)


def test_the_calls(site):
    client = public.Client(site)
    assert [(plan.name, plan.count) for plan in client.plans().plans] == [("advent", 2), ("daily", 2), ("john", 3)]
    assert [day.json() for day in client.plan("advent").days] == [
        {"day": "12-24", "title": TITLE, "ref": "jn.1.1-5,jn.1.14", "display": "John 1:1-5; John 1:14"},
        {"day": "12-25", "ref": "ps.3", "display": "Psalm 3", "missing": "Ruth"},
    ]
    reading = client.reading("john", 3)
    assert (reading.day, reading.verified, reading.passages[-1].verses[-1].ref) == (3, False, "jn.3.36")
    assert reading.root == load(site / "api/v1/corpus")["merkleRoot"]
    for name, day, message in (("lent", 1, "no plan 'lent'"), ("john", 4, "no day '4'"), ("daily", "13-01", "no day")):
        with pytest.raises(public.Error, match=message):
            client.reading(name, day)


def test_references_follow_each_editions_numbers(site):
    client = public.Client(site, source="hebrew")
    assert client.reading("daily", "02-28").passages[0].verses[0].ref == "ps.3.6"
    assert len(client.reading("advent", "12-25").passages[0].verses) == 9
    lacking = client.reading("advent", "12-24")
    assert (lacking.ref, lacking.missing, lacking.passages) == ("", "John", ())


def test_a_whole_chapter_has_all_of_an_editions_verses(readings):
    longer = Edition(Metadata("W", numbering="eng"), (Chapter(BY_ID["rm"], 14, dict.fromkeys(range(1, 27), "A.")),))
    assert InEdition(numbering_tables.of_edition(longer), "eng").shown(readings.of_cell("Romans 14")).ref == "rm.14"


@pytest.mark.parametrize(("asked", "day"), [("02-29", "02-28"), ("2028-02-29", "02-28"), ("2027-03-01", "03-01")])
def test_a_day_of_each_year_by_any_date(site, asked, day):
    answer = Resolver(SiteFolder(site)).respond(Request("GET", f"/api/v1/plans/daily/{asked}"))
    assert answer.body.startswith(b'{"day":"%b"' % day.encode())


def test_a_calendar_library_reads_the_calendar(site):
    content = (site / "plans/advent.ics").read_bytes()
    calendar = icalendar.Calendar.from_ical(content)
    first, second = calendar.walk("VEVENT")
    assert first["SUMMARY"] == f"{TITLE}: John 1:1-5; John 1:14"
    assert (second.start, second["RRULE"]["FREQ"]) == (datetime.date(2024, 12, 25), ["YEARLY"])
    assert first["UID"] != second["UID"] and max(map(len, content.split(b"\r\n"))) == 75
    assert not (site / "plans/john.ics").exists()
    assert "<img src=x" not in (site / "plans/advent.html").read_text("utf-8") + (site / "index.html").read_text(
        "utf-8"
    )


def test_verify_a_mirror_and_removal():
    fill(Path.cwd())
    harness("verify", "--strict")
    write("mirror/corpus/sources.toml", "format = 1\n")
    harness("ingest", "kjv-small", "dist/exports/kjv-small.jsonl.gz", "--corpus", "mirror/corpus")
    assert snapshot("mirror/corpus/_layers") == snapshot("corpus/_layers")
    edit("dist/sources/hebrew/api/v1/plans/daily", "ps.3.6", "ps.3.5")
    assert "plans/daily: not what this version writes" in harness("verify", status=1)
    harness("plan", "remove", "Advent")
    assert harness("plan", "list") == "daily\t2 days, 02-28 to 03-01\tDaily\njohn\t3 days, 1 to 3\tJohn\n"
    assert any("Light, at last" in path.read_text("utf-8") for path in Path("corpus/_replaced-layers").iterdir())
    harness("build")
    assert sorted(path.name for path in Path("dist/api/v1/plans").iterdir()) == ["daily", "john"]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.partition("\n")[2],
        "# A remark, of two cells\n" + CLEAN.translate(str.maketrans("12345", "١٢٣٤٥")),
        "Month,Day,Family 1,Secret 1,Title\nDecember,24,John 1:1-5,John 1:14,Light\n,25,Psalm 3,Ruth 1,\n",
        "Advent\n\nDate;Weekday;Readings;Theme\n"
        "24 Dec;Fri;John 1:1-5;Light\n;;jn.1.14;\n;;;\n25-Dec;Sat;Ps 3 & RUT 1;\n",
        "Day\tDate\tReading 1\tReading 2\tTitle\n1\t24/12\tJohn 1:1–5\tJohn 1:14\tLight\n2\t25/12\tPsalm 3\tRuth 1\n",
    ],
)
def test_a_table_as_people_save_it(readings, saved):
    assert table.read("t.csv", saved, readings)[0] == DAYS


@pytest.mark.parametrize(
    ("cells", "keys"),
    [
        (["Day 1", "02", "3.0"], ["1", "2", "3"]),
        (["01-02", "02-01"], ["01-02", "02-01"]),
        (["1/2/2027", "1/13/27"], ["2027-01-02", "2027-01-13"]),
        (["01.02.2027", "13.02.2027"], ["2027-02-01", "2027-02-13"]),
        (["2027/2/1", "2027-02-02 00:00:00", "Wed, Feb 3rd, 2027"], ["2027-02-01", "2027-02-02", "2027-02-03"]),
        (["29 February", "1st of March", "Sept. 2"], ["02-29", "03-01", "09-02"]),
    ],
)
def test_days_as_spreadsheets_write_them(cells, keys):
    assert days.read_column([("t", cell) for cell in cells]) == keys


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1/1/2027,John 1\n1/2/2027,John 2", "in '1/2/2027', the day or the month may come first"),
        ("13/1,John 1\n1/14,John 2", "another order"),
        ("2027-02-28,John 1\n2027-02-29,John 2", "'2027-02-29' is not a day"),
        ("1,John 1\n#REF!,John 2", "'#REF!' is not a day"),
        ("1,John 1\n#¡REF!,John 2", "'#¡REF!' is not a day"),
        ("1,John 1\n####,John 2", "'####' is not a day"),
        ("1,John 1\n46388,John 2", "'46388' is not a day"),
        ("1,John 1\n12-25,John 2", "is not a number, as the first day is"),
        ("1,John 1\n2,John 3:99", "John 3 has no verse 99"),
        ("1,John 1\n2,Jhon 2", "no one book is called 'Jhon'"),
        ("1,John 1\n2,", "this day has no reading"),
        ("1,John 1\n2,Psalms", "a day has at most"),
        ("1,John 1\n2,John 2, John 3", "over 2 cells"),
    ],
)
def test_a_bad_row_is_named(readings, rows, message):
    with pytest.raises(InputError, match=f"^t.csv:3: .*{re.escape(message)}"):
        table.read("t.csv", f"day,ref\n{rows}", readings)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Date,Law,Prophets\n1 Jan,Genesis 1,Isaiah 1", "t.csv:1: no column is headed ref"),
        ("1,Genesis 1,Isaiah 1", "t.csv:1: it is not clear what each column is"),
        ("Week,Day,Ref\n1,1,John 1\n1,2,John 2\n2,1,John 3", "t.csv:4: day 1 is here again"),
    ],
)
def test_no_reading_is_taken_for_something_else(readings, text, message):
    with pytest.raises(InputError, match=message):
        table.read("t.csv", text, readings)


def test_an_editions_own_names_and_whole_books():
    spanish = Readings(replace(kjv(), metadata=replace(kjv().metadata, language="es")), None)
    assert spanish.of_cell("Juan 3:16; Judas; 2 Pedro 1; 2") == ["jn.3.16", "jd.1.0-25", "2pe.1.0-21", "2pe.2.0-22"]


def test_the_only_chapter_of_a_book_is_all_of_it(readings):
    assert readings.of_cell("Jude 1; 2 John 1-3 John 1") == ["jd.1.0-25", "2jn.1.0-13,3jn.1.0-15"]
    assert readings.of_cell("Jude 1-4; Jude 3; Jude 1:1") == ["jd.1.1-4", "jd.1.3", "jd.1.1"]


def test_a_division_reads_a_list_within_one_book(readings):
    (day,) = dividing.divide("John 3:16, 18; Ruth 1; 4, 3 John", 1, readings)
    assert readings.in_edition.shown(day.readings).display == "John 3:16; John 3:18; Ruth 1; Ruth 4; 3 John 1"


@pytest.mark.parametrize(("what", "count"), [("Matthew-Revelation", 260), ("Bible", 365), ("the whole Bible", 90)])
def test_a_division_has_each_verse_once_in_days_of_even_length(readings, what, count):
    texts = dict(kjv().verses())
    divided = dividing.divide(what, count, readings)
    read = [
        [".".join(map(str, v)) for each in day.readings for v in readings.in_edition.verses(each)] for day in divided
    ]
    wanted = list(texts)[list(texts).index("mt.1.1") if what.startswith("M") else 0 :]
    assert ([ref for day in read for ref in day], len(read)) == (wanted, count)
    lengths = [sum(len(texts[ref]) for ref in day) for day in read]
    assert max(lengths) < 2 * min(lengths)
    assert sum(day[0].endswith(".1") for day in read) > count / 3


def test_a_start_gives_dates_across_a_leap_day(corpus):
    assert [days.after(start, 1) for start in ("2028-02-28", "02-28", "12-31")] == ["2028-02-29", "03-01", "01-01"]
    harness("plan", "add", "p", "--read", "Psalm 23; John 1", "--days", 40, "--start", "2028-02-01")
    keys = [line.split("\t")[1] for line in Path("corpus/_layers/plans.tsv").read_text().splitlines()[3:]]
    assert {(days.as_date(b) - days.as_date(a)).days for a, b in pairwise(keys)} == {1} and keys[-1] == "2028-03-11"
    before = snapshot(corpus)
    assert "too few for 900 days" in harness("plan", "add", "p", "--read", "John", "--days", 900, status=1)
    assert "is not a book or a run" in harness("plan", "add", "p", "--read", "John-Genesis", "--days", 2, status=1)
    assert snapshot(corpus) == before
