"""harness export, and the `downloads` setting."""

import io
import random
import sqlite3
import subprocess
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
import usfmtc

from generator.features.downloads import FORMATS, archive, epub, sqlite, usfm
from generator.ingest import pipeline
from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from generator.model.layer_types import with_layer
from generator.model.markup import MARKUP as MARKUP_LAYER
from generator.model.markup import Mark
from generator.output import workers
from generator.progress import Progress
from generator.store.registry import Entry
from tests import outside
from tests.layers.marked import marked
from tests.sites import MARKUP, add_source, configure, excerpt, harness, load

BIBLES = ("web.usfm.zip", "bsb.usfm.zip", "brenton-greek.usfm.zip", "web.usx.zip", "oeb.osis.xml.gz")
BIBLES += ("ylt.zefania.xml.gz", "cherokee.usfx.xml.gz")
SIGNS = rf"{MARKUP} \v 9 \f* a|b c~d e//f https://example.org/a//b"
PAGES = {
    "preface": "# To *you*\n\n## Why\n\nA **bold _plan_** [here](/x) ![it](a.png)\n\n- one\n",
    "glossary": "# G\n\nA.\n",
}


def ingested(path):
    return pipeline.ingest(Entry("x"), [str(path)], pipeline.Choices(books="all"), Progress())[0]


def again(edition, name):
    Path(f"again.{name}").write_bytes(FORMATS[name].write(edition))
    return ingested(f"again.{name}")


def marks(edition):
    return edition.layers["markup"].chapters if "markup" in edition.layers else {}


def awkward(direction="ltr"):
    """Markup's own signs are in each place where text can be."""
    metadata = Metadata(SIGNS, "he" if direction == "rtl" else "en", direction, SIGNS, SIGNS, {"ps": "תהלים"})
    chapter = Chapter(BY_ID["ps"], 3, {1: SIGNS, 2: "בְּרֵאשִׁית בָּרָא", 5: "Last"}, SIGNS, ((2, SIGNS),), {2: 3})
    rows = [Mark(1, "line", level=2), Mark(1, "note", len(SIGNS), text=SIGNS, anchor="a|b", targets="jn.3.16-18")]
    rows += [Mark(2, "heading", level=1), Mark(5, "jesus", 0, 4)]
    return with_layer(Edition(metadata, (chapter,), pages=PAGES), MARKUP_LAYER, {"ps.3": rows})


def assert_usfmtc_reads(content):
    books = zipfile.ZipFile(io.BytesIO(content))
    for name in (name for name in books.namelist() if name.endswith(".usfm")):
        document = usfmtc.USX.fromUsfm(books.read(name).decode())
        assert not document.errors, name
        yield document


@pytest.mark.parametrize("make", [marked, awkward])
def test_usfm_and_sqlite_ingest_again(make):
    edition = make()
    copy = again(edition, "usfm")
    assert (copy.pin, marks(copy), list(copy.pages)) == (edition.pin, marks(edition), list(edition.pages))
    assert copy.metadata.book_names == edition.metadata.book_names and copy.metadata.license == edition.metadata.license
    assert again(edition, "sqlite").root == edition.root


def test_no_placing_of_marks_changes_the_text():
    chance, plain = random.Random(27), excerpt("jn.3")
    rows = []
    for n, text in plain.chapters[0].verses.items():
        for _ in range(6):
            start, end = sorted(chance.sample(range(len(text) + 1), 2))
            kind = chance.choice(
                ["jesus", "divine", "supplied", "paragraph", "line", "stanza", "note", "inner_heading"]
            )
            is_span = kind in ("jesus", "divine", "supplied")
            rows.append(
                Mark(n, kind, start or 1, (end + (end == 1)) if is_span else None, text="" if is_span else "Words")
            )
    assert again(with_layer(plain, MARKUP_LAYER, {"jn.3": rows}), "usfm").root == plain.root


def test_a_database_has_what_is_beside_the_text():
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(sqlite.write(awkward()))
        asked = ("name FROM books", "words FROM titles", "words FROM headings", "value FROM info WHERE key = 'license'")
        assert [database.execute(f"SELECT {each}").fetchone()[0] for each in asked] == ["תהלים", SIGNS, SIGNS, SIGNS]
        assert database.execute("SELECT verse, last FROM bridges").fetchall() == [(2, 3)]
        assert database.execute("SELECT words FROM marks WHERE kind = 'note'").fetchall() == [(SIGNS,)]


def test_text_stays_text_in_a_book():
    book = zipfile.ZipFile(io.BytesIO(epub.write(awkward())))
    trees = {
        name: ElementTree.fromstring(book.read(name)) for name in book.namelist() if name.endswith(("html", "opf"))
    }
    assert not [each for tree in trees.values() for each in tree.iter() if each.tag.endswith(("script", "img"))]
    assert "".join(trees["EPUB/book-ps.xhtml"].itertext()).count(SIGNS) == 4


def test_export_and_the_site_give_the_same_bytes_and_verify_takes_another_zlibs(corpus, monkeypatch):
    monkeypatch.setattr(workers, "FEW_VERSES", 0)  # A whole Bible is rebuilt in another process.
    add_source(corpus, "other", awkward())
    configure(corpus, 'downloads = ["EPUB", "usfm", "sqlite"]')
    harness("build")
    for name, form in FORMATS.items():
        harness("export", "other", "--format", name, "--out", "out/file")
        copies = [Path(home, form.path("other")).read_bytes() for home in ("dist", "dist/sources/other")]
        assert copies == [Path("out/file").read_bytes()] * 2
    assert "/exports/kjv-small.usfm.zip" in load("dist/openapi.json")["paths"]
    path = Path("dist/exports/kjv-small.epub")
    honest = zipfile.ZipFile(io.BytesIO(path.read_bytes()))

    def pack(change):
        path.unlink()
        with zipfile.ZipFile(path, "w") as packed:
            for entry in zipfile.ZipFile(io.BytesIO(honest.fp.getvalue())).infolist():
                packed.writestr(entry, change(honest.read(entry.filename)), compresslevel=1)

    pack(lambda content: content)
    assert path.read_bytes() != honest.fp.getvalue()
    harness("verify", "--strict")
    pack(lambda content: content.replace(b"loved", b"hated"))
    assert "kjv-small.epub: not what this version writes" in harness("verify", status=1)


def test_only_the_same_content_is_alike():
    ours = usfm.write(awkward())
    assert not any(archive.is_alike(ours, theirs) for theirs in (b"", ours[:-30], b"junk" + ours, ours + b"junk"))
    ours = sqlite.write(awkward())
    assert sqlite.is_alike(ours, ours[:96] + (3_050_000).to_bytes(4) + ours[100:])
    assert not any(sqlite.is_alike(ours, theirs) for theirs in (b"", b"junk", ours.replace(b"Last", b"Lost")))


@pytest.mark.slow
@pytest.mark.parametrize("name", BIBLES)
def test_a_real_bible_ingests_again(name):
    edition = ingested(outside.data(f"formats/{name}"))
    copy = again(edition, "usfm")
    assert (copy.pin, copy.pages, marks(copy)) == (edition.pin, edition.pages, marks(edition))
    assert again(edition, "sqlite").root == edition.root
    # It takes over a minute for a whole Bible.
    some = replace(edition, chapters=edition.chapters[:: len(edition.chapters) // 30])
    assert len(list(assert_usfmtc_reads(usfm.write(some)))) == len(some.books) + len(some.pages)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["right to left", "web.usx.zip"])
def test_epubcheck_finds_no_error(name):
    Path("book.epub").write_bytes(
        epub.write(ingested(outside.data(f"formats/{name}")) if "." in name else awkward("rtl"))
    )
    command = [outside.program("java"), "-jar", outside.program("epubcheck"), "--failonwarnings", "book.epub"]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
