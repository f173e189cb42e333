"""The words layer's rows, in memory, in the corpus and in an export."""

import csv
import io
from dataclasses import replace
from pathlib import Path

import orjson
import pytest

from generator.model.layer_types import with_exported_layers
from generator.model.words import WORDS, TaggedVerse, readings_of, words_of
from generator.records import seal
from generator.store import folder, layers
from tests.study import tagged


def test_a_row_is_a_verse_with_a_cell_for_each_kind_of_tag():
    row = tagged.hebrew().layers["words"].chapters["gn.1"][1]
    assert (row.words, row.strongs) == ("הוצא|מבן|ימין|נא|לוֹ", "H3318|H1121|H3225|H4994|")
    assert (row.lemmas, row.cuts, row.read_at) == ("", "|1|||1", "1|2-3|4|5+")
    assert words_of(row) == tagged.HEBREW["gn.1.2"]
    assert readings_of(row) == tagged.READINGS["gn.1.2"]


@pytest.mark.parametrize("delimiter", ["\t", ";", ","])
@pytest.mark.parametrize("sample", [tagged.hebrew, tagged.greek, tagged.byzantine])
def test_rows_and_attribution_survive_the_corpus_and_a_spreadsheet(tmp_path, sample, delimiter):
    edition = sample()
    rows = csv.reader(io.StringIO(layers.files(edition)["layers/words.tsv"].decode()), "excel-tab")
    (tmp_path / "layers").mkdir()
    with (tmp_path / "layers/words.tsv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([*cells, *[""] * (12 - len(cells))] for cells in rows)
    assert layers.read_layers(tmp_path, edition) == edition.layers


def test_the_frozen_layer_opens_whole():
    frozen = Path(__file__).parents[1] / "frozen/study-layers/hebrew"
    edition = folder.read_edition(frozen)
    layer = edition.layers["words"]
    assert (layer.count, layer.stale, layer.attribution) == (5, (), 'Hebrew tags by "a sample", CC BY 4.0 <b>')
    assert [word.strongs for word in words_of(layer.chapters["ps.51"][2])] == [("H2603",), ("H430",)]
    assert [reading[:2] for reading in readings_of(layer.chapters["gn.1"][1])] == [(0, 1), (1, 3), (3, 4), (5, 5)]
    assert layers.files(edition) == {"layers/words.tsv": (frozen / "layers/words.tsv").read_bytes()}


def test_an_export_carries_the_attribution_and_the_seal_covers_it():
    edition = tagged.hebrew()
    exported = orjson.loads(orjson.dumps({"words": edition.layers["words"].to_json()}))
    assert with_exported_layers(replace(edition, layers={}), exported) == edition
    exported["words"]["attribution"] = "Somebody else"
    assert seal.parts_of(with_exported_layers(edition, exported)) != seal.parts_of(edition)


@pytest.mark.parametrize(
    ("cells", "named"),
    [
        ({"words": "a||b"}, "words must"),
        ({"morphs": "N|N|N"}, "each of the 2 words"),
        *(({"strongs": f"H1|{bad}"}, "H430") for bad in ("430", "H0430", "H1H2", "H1 ", "H123456")),
        ({"cuts": "|x"}, "cuts must"),
        ({"read": "c"}, "each place"),
        *(({"read_at": bad}, "read_at must") for bad in ("0", "3", "3+", "2|1", "x")),
    ],
)
def test_a_row_that_does_not_add_up_is_refused(cells, named):
    assert named in WORDS.fault(TaggedVerse(1, **{"words": "a|b", **cells}), "a b")
