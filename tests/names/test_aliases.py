import json
import shutil
from dataclasses import replace

import pytest

from generator.errors import InputError
from generator.model.edition import Metadata
from generator.protocol.references import source_names
from generator.store import folder
from tests.names.conftest import SOURCES
from tests.sites import BASE, edit, harness, load


def metadata_with(tmp_path, table, language="en"):
    (tmp_path / "source.toml").write_text(f'format = 2\nlanguage = "{language}"\n[aliases]\n{table}\n', "utf-8")
    return folder.read_metadata(tmp_path)


def ingested(corpus, *arguments):
    report = harness("ingest", "new", *arguments, "--corpus", corpus)
    return folder.read_metadata(corpus / "new"), report


@pytest.mark.parametrize("table", ['jn = ["Evang"]', 'jn = "Evang"', 'Evang = "jn"', 'John = [" Evang ", "Evang"]'])
def test_the_ways_to_write_an_alias(tmp_path, table):
    assert metadata_with(tmp_path, table).aliases == {"jn": ("Evang",)}


@pytest.mark.parametrize(
    ("language", "table", "message"),
    [
        ("en", 'xx = ["Evang"]', "'xx' is not a book"),
        ("en", "jn = 3", "not a list of names"),
        ("en", 'jn = ["3"]', "'3' is not a name"),
        ("en", 'rt = ["Matt"]', "'Matt' is a name of Matthew"),
        ("de", 'rt = ["John"]', "'John' is a name of John"),
        ("de", 'rt = ["Gospel of John"]', "is a name of John"),
        ("de", 'rt = ["Johannes"]', "is a name of John"),
        ("it", 'rt = ["Jn"]', "is a name of John"),
        ("en", 'rt = ["John 3"]', "a book and a chapter"),
    ],
)
def test_a_bad_alias_is_refused(tmp_path, language, table, message):
    with pytest.raises(InputError, match=rf"source.toml \[aliases\].*{message}"):
        metadata_with(tmp_path, table, language)


def test_a_sources_names_beat_the_shipped_ones_and_a_shared_one_is_ambiguous():
    own = Metadata("", "pt", book_names={"jnh": "Jonas"}, aliases={"jnh": ("Jn", "Jx"), "jl": ("Jx",)})
    assert source_names.first_fault(own) is None
    table = source_names.table(own, ())
    assert (table["names"]["jn"], table["ambiguous"]["jx"]) == ("jnh", ["jl", "jnh"])


def test_ingest_keeps_the_names_of_headers_and_notes(tmp_path, corpus):
    (tmp_path / "a.usfm").write_text(
        "\\id JHN\n\\h Giovanni\n\\toc1 Vangelo di Giovanni\n\\toc2 Giovanni\n\\toc3 Gv\n\\toca3 Ruth\n\\c 1\n\\p\n"
        "\\v 1 Nel principio\\x - \\xt Giov 1:2; Giob 1:1; Gio 9:9\\x*\n\\v 2 Essa era\n"
    )
    metadata, report = ingested(corpus, tmp_path / "a.usfm", "--language", "it")
    assert metadata.aliases == {"jn": ("Vangelo di Giovanni", "Gv", "Giov")}
    assert "'Ruth' is left out" in report
    assert "format = 2" in (corpus / "new/source.toml").read_text()


def test_ingest_knows_the_shipped_names(tmp_path, corpus):
    (tmp_path / "a.tsv").write_text(
        "5. Mose\t1\t1\tDies\nОт Иоанна\t1\t1\tВ начале\n使徒行傳\t1\t1\t提阿非羅\n", "utf-8"
    )
    metadata, _ = ingested(corpus, tmp_path / "a.tsv")
    assert metadata.book_names == {"dt": "5. Mose", "jn": "От Иоанна", "ac": "使徒行傳"}


def test_a_mirror_keeps_the_aliases(german, corpus):
    harness("ingest", "de", german / "dist/exports/de.jsonl.gz", "--corpus", corpus)
    assert folder.read_metadata(corpus / "de") == SOURCES["de"]


@pytest.mark.slow
def test_the_seal_covers_aliases(german, tmp_path):
    publisher = (german / "publisher").read_text()
    assert "the aliases" in harness("verify", german / "dist", "--publisher", publisher)
    corpus = shutil.copytree(german / "corpus", tmp_path / "changed")
    edit(corpus / "de/source.toml", "Jhs", "Jhx")
    harness("build", "--corpus", corpus, "--out", tmp_path / "out", "--base-url", BASE)
    assert "another version of the aliases" in harness("verify", tmp_path / "out", "--publisher", publisher, status=1)


def with_table(german, tmp_path, change):
    dist = shutil.copytree(german / "dist", tmp_path / "out")
    table = load(dist / "tables/source.json")
    change(table)
    (dist / "tables/source.json").write_text(json.dumps(table))
    return dist


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda table: table["names"].update(joh="lk"), "'joh' leads to 'lk'"),
        (lambda table: table["names"].pop("jud"), "lacks the name 'jud'"),
        (lambda table: table.update(ambiguous={"john": ["lk"]}), "'john' leads to"),
        (lambda table: table.pop("verseComma"), "wrong verseComma"),
    ],
)
@pytest.mark.slow
def test_verify_finds_a_changed_table_without_a_rebuild(german, tmp_path, change, fault):
    dist = with_table(german, tmp_path, change)
    (dist / "tables/build.json").write_text(json.dumps(load(dist / "tables/build.json") | {"version": "9.0.0"}))
    assert fault in harness("verify", dist, status=1)


@pytest.mark.slow
def test_verify_finds_a_site_built_with_a_false_alias(german, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        false = replace(SOURCES["de"], aliases={"lk": ("Joh",)})
        patch.setattr(folder, "with_aliases", lambda *_: false)
        harness("build", "--corpus", german / "corpus", "--out", tmp_path / "out", "--base-url", BASE)
    assert "'Joh' is a name of John" in harness("verify", tmp_path / "out", status=1)


def test_get_keeps_english_names_to_their_books(german, languages, tmp_path):
    def mislead(table):
        table["names"] |= {"john": "lk", "john3": "lk", "gospelofjohn": "lk", "jn": "lk"}
        table["ambiguous"] = {"jhn": ["lk"]}

    dist = with_table(german, tmp_path, mislead)
    for given in ("John 3:16", "Gospel of John 3:16", "Jn 3:16", "Jhn 3:16", "Jhs 3,16"):
        assert "jn.3.16" in harness("get", given, "--from", dist)
    assert "mk.1.1" in harness("get", "Mc 1,1", "--from", languages, "--source", "es")
