from pathlib import Path

import pytest
from click.testing import CliRunner

from generator.cli import ingesting, main
from generator.store import folder
from tests.books.further import ORDER, ROWS, empty_corpus, table
from tests.sites import edit, harness


@pytest.fixture(autouse=True)
def empty(own_folder):
    empty_corpus()


def held(source):
    return folder.read_edition(Path("corpus", source))


def order_of(source):
    return tuple(book.id for book in held(source).reading_order)


def usfm(*names):
    Path("usfm").mkdir()
    for name, code in names:
        Path("usfm", name).write_text(f"\\id {code}\n\\c 1\n\\q1\n\\v 1 Words of {code}.\n")
    return "usfm"


def test_a_script_gets_the_66_in_format_1_and_is_told_of_the_flag():
    assert "--books all" in harness("ingest", "a", table())
    assert "--books all" not in harness("ingest", "b", table(), "--books", "66")
    assert order_of("a") == order_of("b") == ("gn", "ps", "ml", "jn")
    assert all(path.read_text().startswith("format = 1") for path in Path("corpus").rglob("*.toml"))


def test_all_books_are_kept_in_format_2_with_leaves_in_ordinal_order():
    harness("ingest", "a", table(), "--books", "all")
    assert order_of("a") == ORDER
    assert [book.ordinal for book in held("a").books] == [1, 19, 39, 43, 101, 107, 114, 118, 120]
    assert all(path.read_text().startswith("format = 2") for path in Path("corpus").rglob("*.toml"))


@pytest.mark.parametrize(("answer", "books"), [("y\n", 9), ("\nn\n", 4)])
def test_a_terminal_asks(monkeypatch, answer, books):
    monkeypatch.setattr(ingesting, "_is_terminal", lambda: True)
    assert "Keep them?" in CliRunner().invoke(main, ["ingest", "a", table()], input=answer).output
    assert len(held("a").books) == books


def test_an_order_of_the_66_is_taken_only_with_the_flag():
    rows = [("Genesis", 1, 1, "A."), ("Malachi", 1, 1, "B."), ("Psalms", 1, 1, "C.")]
    assert "--books all" in harness("ingest", "a", table(rows))
    assert "Genesis, Malachi, Psalms" in harness("ingest", "b", table(rows), "--books", "all")
    assert (order_of("a"), order_of("b")) == (("gn", "ps", "ml"), ("gn", "ml", "ps"))
    assert held("a").root == held("b").root


@pytest.mark.parametrize("rows", [sorted(ROWS), ROWS[::-1], [*ROWS, ("Tobit", 2, 1, "Again.")]])
def test_sorted_or_scattered_rows_state_no_order(rows):
    harness("ingest", "a", table(rows), "--books", "all")
    assert held("a").own_order == ()


@pytest.mark.parametrize(
    ("names", "order"),
    [
        (("02-GEN.usfm", "41-TOB.usfm", "100-MAT.usfm"), ("gn", "tob", "mt")),
        (("01GEN.SFM", "68TOB.SFM", "41MAT.SFM"), ("gn", "mt", "tob")),
        (("a.usfm", "b.usfm", "c.usfm"), ("gn", "mt", "tob")),
    ],
)
def test_only_numbered_files_state_an_order(names, order):
    harness("ingest", "a", usfm(*zip(names, ("GEN", "TOB", "MAT"), strict=True)), "--books", "all")
    assert order_of("a") == order


def test_a_publication_lists_its_order():
    given = usfm(*((f"{code}.usfm", code) for code in ("GEN", "TOB", "MAT")))
    contents = "".join(f'<content src="x" role="{code}"/>' for code in ("GEN", "TOB", "MAT"))
    Path(given, "metadata.xml").write_text(f"<DBLMetadata><publications>{contents}</publications></DBLMetadata>")
    harness("ingest", "a", given, "--books", "all")
    assert order_of("a") == ("gn", "tob", "mt")


def test_a_pin_covers_the_order_and_revise_moves_a_change_of_it():
    harness("ingest", "a", table(), "--books", "all")
    harness("build", "--layout", "compact")
    edit("corpus/a/source.toml", '"tob", "ps"', '"Psalms", "tob"')
    assert "changed in the reading order" in harness("build", status=1)
    harness("revise", "a", "b")
    assert (order_of("a"), order_of("b")[:3]) == (ORDER, ("gn", "ps", "tob"))
    assert "order\t[-gn tob ps" in harness("diff", "a", "b")
    edit("corpus/b/source.toml", '"tob"', '"ps"')
    assert "order has 'ps', twice" in harness("pin", "b", status=1)


def test_a_correction_keeps_the_books_and_their_order():
    harness("ingest", "a", table(), "--books", "all")
    harness("ingest", "b", table(sorted(ROWS)), "--replaces", "a")
    assert order_of("b") == ORDER


OSIS = '<osis><osisText><verse osisID="Gen.1.1">A.</verse><verse osisID="AddEsth.10.4">B.</verse></osisText></osis>'
ZEFANIA = """<XMLBIBLE>
<BIBLEBOOK bnumber="1"><CHAPTER cnumber="1"><VERS vnumber="1">A.</VERS></CHAPTER></BIBLEBOOK>
<BIBLEBOOK bnumber="69" bname="Tobit"><CHAPTER cnumber="1"><VERS vnumber="1">B.</VERS></CHAPTER></BIBLEBOOK>
</XMLBIBLE>"""
JSON = '[{"book": "Genesis", "chapters": [["A."]]}, {"book": "Ecclesiasticus", "chapters": [["B."]]}]'


@pytest.mark.parametrize(
    ("text", "book"), [(OSIS, "esg"), (ZEFANIA, "tob"), (JSON, "sir")], ids=["osis", "zefania", "json"]
)
def test_each_format_gives_its_further_books(text, book):
    Path("given").write_text(text)
    harness("ingest", "a", "given", "--books", "all")
    assert order_of("a") == ("gn", book)


def test_a_layer_is_added_to_the_further_books():
    harness("ingest", "a", table([("Tobit", 1, 1, "Words of TOB.")]), "--books", "all")
    harness("layer", "add", "markup", usfm(("tob.usfm", "TOB")))
    assert list(held("a").layers["markup"].chapters) == ["tob.1"]
