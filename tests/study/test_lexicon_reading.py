import zipfile
from pathlib import Path

import pytest

from generator.features.lexicon import glosses
from tests.sites import harness, snapshot
from tests.study import dictionaries

STORED = Path("corpus/_layers/lexicon.tsv")
FROZEN = Path(__file__).parent.parent / "frozen/study-layers/lexicon.tsv"

pytestmark = pytest.mark.usefixtures("corpus")


def add(*inputs, status=0):
    return harness("layer", "add", "lexicon", *inputs, status=status)


def rows():
    return {line.split("\t")[0]: line.split("\t")[1:] for line in STORED.read_text("utf-8").splitlines()}


def test_entries_are_plain_text_that_names_other_entries_by_id():
    report = add(*dictionaries.write())
    assert rows()["H430"][1:] == [
        "elohim",
        "el-o-HEEM",
        "God",
        "powers of any kind; most often the one God <b>",
        "the plural of H433",
        "× great, God.",
    ]
    assert rows()["G26"][3:] == [
        "love",
        "properly, a welcome (of a guest), i.e. good will; love. Like H160.",
        "or ἀγάπα; a noun of G25",
        "charity, love(-d).",
    ]
    assert [rows()[word_id][3] for word_id in ("H853", "H1004", "H5416")] == ["(object marker)", "house", "Nathan"]
    assert "G27" not in rows()
    assert "3 Greek entries" in report
    assert "5 Hebrew entries" in report


def test_the_result_is_the_same_in_any_order_and_from_a_whole_archive():
    hebrew, greek = dictionaries.write()
    assert "CC BY" not in add(greek)
    assert "CC BY 4.0 for the Hebrew; CC0 for the Greek" in add(hebrew)
    one_by_one = STORED.read_bytes()
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.write(hebrew, "repo/HebrewStrong.xml")
        archive.writestr("repo/BrownDriverBriggs.xml", '<lexicon><entry id="a.aa.aa"><w>א</w></entry></lexicon>')
        archive.writestr("repo/guide.pdf", b"%PDF\xff")
    for inputs in ([greek], ["all.zip"], [greek, "all.zip"]):
        add(*inputs)
        assert STORED.read_bytes() == one_by_one


def test_the_frozen_layer_is_read_whole():
    add(FROZEN)
    assert STORED.read_bytes() == FROZEN.read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<!ELEMENT", '<!ENTITY secret "text"><!ELEMENT', "XML entities are not accepted"),
        ("</entries>", "", "not well-formed XML"),
        ('"00025"', '"00026"', "G26 has two entries"),
        ('"00025"', '"twenty"', "'twenty' is not a Strong's number"),
        ("strongsdictionary", "recipes", "No dictionary of Strong's was found in bad.xml"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(old, new, message):
    before = snapshot("corpus")
    Path("bad.xml").write_text(dictionaries.GREEK.replace(old, new), encoding="utf-8")
    assert message in add("bad.xml", status=1)
    assert snapshot("corpus") == before


@pytest.mark.parametrize(
    ("meaning", "usage", "gloss"),
    [
        ("tidy array; by implication, the world (at large)", "adorning, world.", "the world"),
        ("face-like, i.e. a person; others", "man.", "a person"),
        ("and G12; to arm", "equip.", "to arm"),
        ("a word " * 10, "", "a word a word a word a word a word a…"),
    ],
)
def test_a_gloss_is_the_plain_sense(meaning, usage, gloss):
    assert glosses.from_prose(meaning, usage) == gloss
