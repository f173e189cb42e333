"""No cell that we write is a formula, and each reads back as the text that it was."""

import csv
import re
import tomllib
from pathlib import Path

import pytest

from generator.errors import InputError
from generator.features.lexicon import LEXICON
from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from generator.model.layers import Layer
from generator.model.markup import Mark
from generator.model.site_layers import SiteLayer
from generator.store import changes, folder, registry, site_layers
from generator.store.corpus import open_source
from tests.sites import REPO, harness

FORMULAS = ["=1+1", "+1", "-Go, he said.", "@SUM(A1)", '"=1"+1', '"=1"']
LOOKALIKES = ["'=1", "' -Go", "''@", "1=1"]
TEXTS = FORMULAS + LOOKALIKES


def edition():
    chapter = Chapter(BY_ID["jn"], 1, dict(enumerate(TEXTS, 1)), title="=2", headings=((1, "@3"),))
    notes = [Mark(n, "note", 0, text=text, anchor="+") for n, text in enumerate(TEXTS, 1)]
    return Edition(Metadata("A text"), (chapter,), layers={"markup": Layer({"jn.1": notes}, attribution="=4")})


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, "excel-tab"))


def formulas(home):
    cells = [cell for path in home.rglob("*.tsv") for row in rows(path) for cell in row]
    return [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def stated_format(path):
    return tomllib.loads(path.read_text())["format"]


@pytest.mark.parametrize("keeps_the_apostrophe", [True, False])
def test_verses_titles_headings_and_notes_stay_text_through_a_spreadsheet(corpus, keeps_the_apostrophe):
    changes.add(corpus, "mine", written := edition(), {}, pinned=True, default=False)
    assert formulas(corpus) == []
    assert folder.read_edition(corpus / "mine") == written
    assert stated_format(corpus / "sources.toml") == stated_format(corpus / "mine/source.toml") == 3
    for path in (corpus / "mine").rglob("*.tsv"):
        shown = [
            [cell if keeps_the_apostrophe else re.sub("^'(?=\xa0)", "", cell) for cell in row] for row in rows(path)
        ]
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, "excel-tab", quoting=csv.QUOTE_ALL).writerows(shown)
    assert folder.read_edition(corpus / "mine") == written


def test_a_book_as_the_earlier_releases_wrote_it_keeps_its_apostrophes(tmp_path):
    texts = ["=1+1", *LOOKALIKES]
    Path("source.toml").write_text("format = 1")
    Path("43-jn.tsv").write_text("".join(f"jn.1.{n}\t{text}\n" for n, text in enumerate(texts, 1)))
    assert list(folder.read_edition(tmp_path).chapters[0].verses.values()) == texts


def test_one_of_our_books_is_ingested_without_its_guards(corpus):
    written = Edition(Metadata("A text"), (Chapter(BY_ID["jn"], 1, {1: "-Go, he said.", 2: "And he went."}),))
    Path("43-jn.tsv").write_bytes(folder.files(written, pinned=False)["43-jn.tsv"])
    assert written.root in harness("ingest", "mine", "43-jn.tsv")


def test_a_layer_of_the_site_stays_text_and_keeps_its_sealed_hash(corpus):
    layer = SiteLayer(LEXICON, [f"G{n}\tλ\t{text}\t\t\t\t\t{text}" for n, text in enumerate(TEXTS, 1)], "A credit")
    path = changes.add_site_layer(corpus, layer)
    assert formulas(corpus) == []
    assert site_layers.read("lexicon", path).digest == layer.digest
    assert stated_format(corpus / "sources.toml") == 3


def test_the_frozen_corpus_of_format_3_opens_whole():
    assert open_source(registry.read(REPO / "tests/frozen/format-3"), "guarded") == edition()


@pytest.mark.parametrize("delimiter", "\t;")
def test_a_verse_whose_label_was_lost_is_no_remark(tmp_path, delimiter):
    book = tmp_path / "43-jn.tsv"
    book.write_text(f"jn.1.1{delimiter}a\n#TODO! ask\n#WHY?{delimiter}\n", "utf-8")
    assert folder.read_verses(tmp_path, [BY_ID["jn"]]) == {"jn.1.1": "a"}
    book.write_text(f"jn.1.1{delimiter}a\n#¡REF!{delimiter}b\n", "utf-8")
    with pytest.raises(InputError, match=r"43-jn\.tsv:2: .*REF!"):
        folder.read_verses(tmp_path, [BY_ID["jn"]])
