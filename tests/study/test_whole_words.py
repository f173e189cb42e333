"""Every word of the Hebrew and of both Greek texts is served as its publisher's file has it.

The files are read here with code of their own, so that a fault in a reader cannot hide itself.
"""

import csv
import io
import re
import zipfile
from itertools import pairwise
from pathlib import PurePosixPath
from xml.etree import ElementTree

import pytest

from tests import outside
from tests.resolver.asking import in_quickjs
from tests.study.whole import BYZANTINE, GREEK, HEBREW, KJV, TEXTS

pytestmark = pytest.mark.slow

OSIS = "{http://www.bibletechnologies.net/2003/OSIS/namespace}"
BYZANTINE_NAMES = {"MAR": "MRK", "JOH": "JHN", "JAM": "JAS", "1JO": "1JN", "2JO": "2JN", "3JO": "3JN"}


def members(source, pattern):
    with zipfile.ZipFile(outside.data("study") / TEXTS[source]) as archive:
        for name in archive.namelist():
            if re.fullmatch(pattern, name):
                yield PurePosixPath(name).stem, archive.read(name).decode()


def book_ids(column):
    with outside.data("canon.tsv").open(encoding="utf-8") as file:
        return {row[column]: row["id"] for row in csv.DictReader(file, delimiter="\t")}


def served(site, source, refs):
    """Each verse of the chapters that these verses are in, by its ref."""
    chapters = dict.fromkeys(ref.rpartition(".")[0] for ref in refs)
    replies = in_quickjs(site.dist, [f"/sources/{source}/api/v1/words/{chapter}" for chapter in chapters])
    verses = [verse for reply in replies for verse in reply.json["verses"]]
    assert sorted(verse["ref"] for verse in verses) == sorted(refs)
    for verse in verses:
        assert [word["p"] for word in verse["words"]] == list(range(1, len(verse["words"]) + 1))
    return {verse["ref"]: verse for verse in verses}


def numbers(word):
    return [word["s"], *word.get("also", [])] if "s" in word else []


def morphemes(word):
    edges = [0, *word.get("cuts", []), None]
    return "/".join(word["w"][start:end] for start, end in pairwise(edges))


def spelt(element):
    return " ".join("".join(element.itertext()).split())


def hebrew_numbers(element):
    return [f"H{digits}" for digits in re.findall(r"\d+", element.get("lemma"))]


def test_the_hebrew(whole_study):
    ids, written, read = book_ids("osis"), {}, {}
    for book, text in members(HEBREW, r"wlc/(?!VerseMap)\w+\.xml"):
        for verse in ElementTree.fromstring(text).iter(f"{OSIS}verse"):
            ref = verse.get("osisID").replace(book, ids[book])
            written[ref] = [(spelt(w), hebrew_numbers(w), w.get("morph")) for w in verse.findall(f"{OSIS}w")]
            read[ref] = verse.findall(f"{OSIS}note/{OSIS}rdg[@type='x-qere']")
    verses = served(whole_study, HEBREW, list(written))
    assert sum(len(verse["words"]) for verse in verses.values()) == 305_507
    assert sum(map(len, read.values())) == 1260
    for ref, verse in verses.items():
        assert [(morphemes(word), numbers(word), word["m"]) for word in verse["words"]] == written[ref], ref
        assert all(word["w"] in verse["text"] for word in verse["words"]), ref
        forms = [(form["w"], numbers(form), form["m"]) for word in verse["words"] for form in word.get("q", [])]
        assert any("q" in word for word in verse["words"]) == bool(read[ref]), ref
        for reading in filter(len, read[ref]):
            strongs = list(dict.fromkeys(number for w in reading.findall(f"{OSIS}w") for number in hebrew_numbers(w)))
            morph = " ".join(w.get("morph") for w in reading.findall(f"{OSIS}w"))
            found = [(text, list(dict.fromkeys(listed)), code) for text, listed, code in forms]
            assert (spelt(reading).replace("/", ""), strongs, morph) in found, ref


def test_genesis_begins_with_seven_words(whole_study):
    [reply] = in_quickjs(whole_study.dist, [f"/sources/{KJV}/api/v1/words/gn.1.1"])
    [verse] = reply.json["verses"]
    assert [word["s"] for word in verse["words"]] == ["H7225", "H1254", "H430", "H853", "H8064", "H853", "H776"]
    assert "Original work of the Open Scriptures Hebrew Bible available at" in reply.json["attribution"]


def test_the_sbl_greek(whole_study):
    ids, expected = list(book_ids("osis").values())[39:], {}
    for _, text in members(GREEK, r".*morphgnt\.txt"):
        for line in text.splitlines():
            place, pos, parsing, _, word, _, lemma = line.split(" ")
            ref = f"{ids[int(place[:2]) - 1]}.{int(place[2:4])}.{int(place[4:])}"
            expected.setdefault(ref, []).append((word, lemma, parsing, pos))
    verses = served(whole_study, GREEK, list(expected))
    assert sum(map(len, expected.values())) == 137_554
    for ref, verse in verses.items():
        assert [(word["w"], word["l"], word["m"], word["pos"]) for word in verse["words"]] == expected[ref], ref
        assert not re.search(r"[⸀⸁⸂⸃⸄⸅\d]", verse["text"]), ref


def test_the_byzantine_greek(whole_study):
    ids, expected = book_ids("usfm"), {}
    for name, text in members(BYZANTINE, r".*\.csv"):
        for row in csv.DictReader(io.StringIO(text)):
            words = expected[f"{ids[BYZANTINE_NAMES.get(name, name)]}.{row['chapter']}.{row['verse']}"] = []
            for token in row["text"].split():
                if token.isdigit():
                    words[-1][1].add(f"G{token}")
                elif token.startswith("{"):
                    words[-1][2].add(token.strip("{}"))
                else:
                    words.append((token, set(), set()))
    verses = served(whole_study, BYZANTINE, list(expected))
    assert sum(map(len, expected.values())) == 140_149
    for ref, verse in verses.items():
        assert [(word["w"], set(numbers(word)), set(word["m"].split())) for word in verse["words"]] == expected[ref], (
            ref
        )
        assert verse["text"] == " ".join(word for word, _, _ in expected[ref])


@pytest.mark.parametrize("source", TEXTS)
def test_each_text_is_pinned_and_credited_with_no_doubt(whole_study, source):
    report = (whole_study.reports / source).read_text(encoding="utf-8")
    labels = {line.split()[0] for line in report.splitlines()}
    assert f"{source} (pinned)" in report
    assert "credit" in labels and not labels & {"doubt", "warning"}
    assert ("hbo, written right" if source == HEBREW else "grc, written left") in report
    assert source != GREEK or "licence      CC BY 4.0" in report


def test_verses_that_the_originals_have_in_the_other_order_are_approximate(whole_study):
    expected = {f"ph.1.16/from/{GREEK}": True, f"mt.23.14/from/{BYZANTINE}": True, f"ph.1.16-17/from/{GREEK}": None}
    replies = in_quickjs(whole_study.dist, [f"/sources/{KJV}/api/v1/words/{target}" for target in expected])
    assert [reply.json.get("approximate") for reply in replies] == list(expected.values())
