import csv
import gzip
import io
import json
from pathlib import Path

import pytest

from generator.store import folder
from tests import servers
from tests.layers.marked import MARKS, marked, plain
from tests.resolver.asking import in_quickjs
from tests.sites import add_source, edit, harness, load, snapshot

LAYER = "corpus/marked/layers/markup.tsv"


def corpus_of(edition, *, pinned=True):
    Path("corpus").mkdir()
    Path("corpus/sources.toml").write_text('format = 1\ndefault = "marked"\n')
    add_source(Path("corpus"), "marked", edition, pinned=pinned)


@pytest.mark.parametrize("layout", ["full", "compact"])
def test_a_layer_is_served_by_chapter_verse_and_range(layout):
    corpus_of(marked())
    add_source(Path("corpus"), "plain", plain())
    harness("build", "--layout", layout)
    harness("verify", "--strict")
    paths = ["markup/ps.23", "markup/Psalm 23:1", "annotations/ps.23", "annotations/ps.23.2-3", "markup/jd.1"]
    paths += ["markup/ps.23?source=plain", "annotations/ps.23.9", "markup/127.19.0.0"]
    chapter, verse, notes, some, none, *refused = in_quickjs(Path("dist"), [f"/api/v1/{path}" for path in paths])
    assert chapter.body == Path("dist/api/v1/markup/ps.23").read_text()
    assert chapter.headers["cache-control"] == "public, max-age=300"
    assert verse.json == {
        "ref": "ps.23.1",
        "source": "marked",
        "marks": [
            {"verse": 1, "kind": "line", "start": 0, "level": 1},
            {"verse": 1, "kind": "divine", "start": 4, "end": 8},
            {"verse": 1, "kind": "line", "start": 25, "level": 2},
        ],
    }
    assert layout == "compact" or notes.body == Path("dist/api/v1/annotations/ps.23").read_text()
    assert [note["id"] for note in notes.json["annotations"]] == [f"marked:ps.23{n}" for n in (":1", ".2:1", ".2:2")]
    assert (some.json["count"], some.json["annotations"][1]["targets"]) == (2, ["re.7.17", "ez.34.14"])
    assert none.json["marks"] == []
    assert [reply.json["title"] for reply in refused] == [
        "source_not_ingested",
        "verse_out_of_range",
        "ref_unparseable",
    ]
    assert "harness layer add markup" in refused[0].json["detail"]


def test_check_covers_the_layer():
    corpus_of(marked())
    harness("build")
    with servers.harnessd(Path("dist").absolute()) as url:
        report = harness("check", url)
        assert "pass  A chapter's markup" in report
        assert "pass  A verse's markup" in report
        Path("dist/api/v1/markup/jn.3").unlink()
        assert "FAIL  A chapter's markup" in harness("check", url, status=1)


@pytest.mark.parametrize("given", ["dist/exports/marked.jsonl.gz", "corpus/marked"])
def test_a_mirror_has_the_layer(given):
    corpus_of(marked())
    harness("build")
    harness("ingest", "mirror", given)
    assert Path("corpus/mirror/layers/markup.tsv").read_bytes() == Path(LAYER).read_bytes()


def test_adding_a_layer_changes_no_pin_and_no_immutable_document():
    add_from = Path("given")
    add_from.mkdir()
    add_source(add_from, "marked", marked())
    corpus_of(plain())
    harness("build")
    corpus, site = snapshot("corpus"), snapshot("dist")
    assert "7 rows" in harness("layer", "add", "markup", "given/marked", "--source", "marked")
    assert harness("layer", "list") == "marked\tmarkup\t7 rows\n"
    harness("build")
    harness("verify", "--strict")
    for name in ("sources.toml", "marked/source.toml"):
        corpus[name] = corpus[name].replace(b"format = 1", b"format = 2")
    assert corpus.items() <= snapshot("corpus").items()
    lasting = tuple(f"api/v1/{name}/" for name in ("verses", "chapters", "books", "proofs", "resolve"))
    assert {item for item in site.items() if item[0].startswith(lasting)} <= snapshot("dist").items()
    assert load("dist/api/v1/markup/jn.3")["marks"][0]["kind"] == "jesus"

    assert "kept in" in harness("layer", "remove", "markup")
    harness("build")
    assert snapshot("dist") == site
    assert "has no markup layer" in harness("layer", "remove", "markup", status=1)


def test_markup_for_other_words_is_left_out_or_refused():
    Path("given").mkdir()
    add_source(Path("given"), "marked", marked())
    corpus_of(plain(), pinned=False)
    edit("corpus/marked/43-jn.tsv", "For God so", "God so")
    assert "other words: John 3:16" in harness("layer", "add", "markup", "given/marked")
    assert "jn.3" not in folder.read_edition(Path("corpus/marked")).layers["markup"].chapters
    Path("other.txt").write_text("Psalm 23:1 Jehová es mi pastor.\n")
    harness("ingest", "other", "other.txt")
    assert "not the text of other" in harness("layer", "add", "markup", "given/marked", "--source", "other", status=1)
    assert "has no markup" in harness("layer", "add", "markup", "other.txt", "--source", "other", status=1)


def test_an_edit_to_a_draft_never_moves_a_mark_to_other_words():
    corpus_of(marked(), pinned=False)
    edit("corpus/marked/19-ps.tsv", "The LORD is my shepherd", "Truly the LORD is my shepherd")
    for _ in range(2):
        assert "was made for other words in Psalms 23:1" in harness("build")
    assert [mark for mark in load("dist/api/v1/markup/ps.23")["marks"] if mark["verse"] == 1] == [
        {"verse": 1, "kind": "line", "start": 0, "level": 1}
    ]
    harness("verify", "--strict")
    edit("corpus/marked/19-ps.tsv", "Truly the LORD", "The LORD")
    assert "Warning" not in harness("build")


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_layer_may_be_saved_by_a_spreadsheet(separator):
    corpus_of(marked())
    header, *rows = csv.reader(io.StringIO(Path(LAYER).read_text()), "excel-tab")
    with Path(LAYER).open("w", encoding="utf-8-sig", newline="") as file:
        padded = [row + [""] * (len(header) - len(row)) for row in (["My notes"], [], *rows, [])]
        csv.writer(file, delimiter=separator).writerows([*padded[:2], map(str.title, header), *padded[2:]])
    assert folder.read_edition(Path("corpus/marked")).layers["markup"].chapters == MARKS


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("divine\t4\t8", "divine\t4\t800", "markup.tsv:4: end must be after start"),
        ("divine\t4\t8", 'divine" onclick="\t4\t8', "markup.tsv:4: 'divine\" onclick=\"' is not a kind of mark"),
        ("divine\t4", "divine\tfour", "markup.tsv:4: this is not a row"),
        ("start\tend", "end\tstart", "markup.tsv:1: the columns must be"),
    ],
)
def test_a_broken_row_is_named(old, new, message):
    corpus_of(marked())
    edit(LAYER, old, new)
    assert message in harness("build", status=1)


@pytest.mark.parametrize("path", ["api/v1/markup/ps.23", "api/v1/annotations/ps.23"])
def test_verify_finds_an_altered_note(path):
    corpus_of(marked())
    harness("build")
    edit("dist/tables/build.json", '"version":"', '"version":"9')
    edit(f"dist/{path}", "a song", "a lie")
    assert f"{path}: wrong" in harness("verify", status=1)


def test_an_export_with_a_mark_outside_its_verse_is_refused():
    corpus_of(marked())
    harness("build")
    header, _, verses = gzip.decompress(Path("dist/exports/marked.jsonl.gz").read_bytes()).decode().partition("\n")
    document = json.loads(header)
    document["layers"]["markup"]["jn.3"][0]["end"] = 9000
    Path("export.jsonl").write_text(f"{json.dumps(document)}\n{verses}")
    assert "the markup of jn.3.16: end must be" in harness("ingest", "mirror", "export.jsonl", status=1)
