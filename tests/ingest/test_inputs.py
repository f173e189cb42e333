import gzip
import shutil
import struct
import tracemalloc
import zipfile
import zlib
from pathlib import Path

import pytest

from generator import bundled
from generator.errors import InputError
from generator.ingest import inputs
from generator.store import folder
from tests import outside, servers
from tests.ingest.reading import USFM, doubts, read, rows, save
from tests.sites import REPO, edit, harness, snapshot

ROOT_1611 = "e33985722301b534baa052a9c9f74db965abbee4deb8b2f70c96cd7bd693f2be"


@pytest.mark.parametrize("content", [bytes(range(256)), b"<html><p>Please sign in.</p></html>"])
def test_a_failed_download_is_no_zip(content):
    save(content, "bible.ZIP")
    with pytest.raises(InputError, match="not a zip archive"):
        read("bible.ZIP")


def test_folders_and_archives():
    with zipfile.ZipFile("bible.zip", "w") as archive:
        archive.writestr("b/43.usfm.gz", gzip.compress((USFM + "\\v 1 a").encode()))
        archive.writestr("b/README.txt", "About this text")
        archive.writestr("b/cover.png", b"\x89\xff")
        archive.writestr("__MACOSX/b/._43.usfm", b"\xff")
    shutil.unpack_archive("bible.zip", "unpacked")
    assert rows(read("bible.zip")) == rows(read("unpacked")) == [("jn.1.1", "a")]


def test_limits(monkeypatch):
    monkeypatch.setattr(inputs, "MAX_BYTES", 2**20)
    with zipfile.ZipFile("big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in "abc":
            archive.writestr(name, bytes(2**19))
    for path in ("big.zip", save(gzip.compress(bytes(2**21)), "big.gz"), save(bytes(2**21), "big")):
        assert "over 1 MB once unpacked" in harness("ingest", "test", path, status=1)
    nested = b"John 1:1 a"
    for _ in range(4):
        nested = gzip.compress(nested)
    assert "nested over 3 deep" in harness("ingest", "test", save(nested), status=1)


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_member_is_unpacked_no_further_than_the_size_that_it_states(method, monkeypatch):
    monkeypatch.setattr(inputs, "MAX_BYTES", 2**20)
    verse = b"John 1:1 a\n"
    for name, content in (("honest.zip", verse), ("false.zip", verse + bytes(2**24 if method else 1))):
        with zipfile.ZipFile(name, "w", method) as archive:
            archive.writestr("john.txt", content)
            archive.filelist[0].file_size, archive.filelist[0].CRC = len(verse), zlib.crc32(verse)
    assert rows(read("honest.zip")) == [("jn.1.1", "a")]
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="does not have the size"):
            read("false.zip")
        assert tracemalloc.get_traced_memory()[1] < 2**24
    finally:
        tracemalloc.stop()


def test_a_sword_block_is_measured_and_a_damaged_one_is_refused():
    verse, home = b"In the beginning.", Path("module/modules/t")
    home.mkdir(parents=True)
    Path("module/mods.d").mkdir()
    save("[T]\nModDrv=zText\nDataPath=./modules/t/\nSourceType=OSIS\n", "module/mods.d/t.conf")
    save(bytes(40) + struct.pack("<IIH", 0, 0, len(verse)), home / "ot.bzv")

    def with_block(block):
        save(block, home / "ot.bzz")
        save(struct.pack("<III", 0, len(block), len(verse)), home / "ot.bzs")
        return "module"

    assert rows(read(with_block(zlib.compress(verse)))) == [("gn.1.1", verse.decode())]
    assert "in a file that was not read: more" in doubts("module", save("John 1:1 a", "more"))
    for block in (zlib.compress(verse + bytes(2**20)), zlib.compress(verse)[:9]):
        with pytest.raises(InputError, match="does not have the size"):
            read(with_block(block))


@pytest.mark.parametrize("source", ["../x", "a b", "Web", "a\r\nX: y", "con", "aux.1", "a" * 41, ".", "sources.toml"])
def test_unsafe_ids(source):
    assert "cannot be a source id" in harness("ingest", source, save("John 1:1 a"), status=1)


def test_an_export_and_a_source_folder_restore_a_source_whole():
    frozen = REPO / "tests/frozen/format-1"
    harness("build", "--corpus", frozen)
    original = folder.read_edition(frozen / "sample")
    assert read("dist/exports/sample.jsonl.gz") == read(frozen / "sample") == original
    assert list(read("dist/exports/sample.txt").verses()) == list(original.verses())
    export = gzip.decompress(Path("dist/exports/sample.jsonl.gz").read_bytes()).decode()
    for word, message in (("Uno", "first line says"), ("BET", "not the ones that were pinned")):
        assert message in harness("ingest", "copy", save(export.replace(word, "X")), status=1)
    edit(shutil.copytree(frozen / "sample", Path("copy")) / "19-ps.tsv", "Uno", "X")
    assert "since it was pinned, in Psalms 3" in harness("ingest", "copy", "copy", status=1)


@pytest.mark.slow
def test_the_1611_text_by_download_and_by_export():
    shutil.copy(outside.data("kjv-1611-upstream.zip"), "upstream.zip")
    port = servers.free_port()
    for home in ("a", "b"):
        harness("init", home, "--empty")
    registered = (bundled.CORPUS / "sources.toml").read_text().partition("[sources.kjv-1611]")
    Path("a/corpus/sources.toml").write_text("format = 1\n" + "".join(registered[1:]))
    edit("a/corpus/sources.toml", "https://github.com/", f"http://127.0.0.1:{port}/upstream.zip?")
    before = snapshot("a")
    assert f"Cannot download http://127.0.0.1:{port}/" in harness(
        "ingest", "kjv-1611", "--corpus", "a/corpus", status=1
    )
    assert snapshot("a") == before
    with servers.plain(".", port):
        assert ROOT_1611 in harness("ingest", "kjv-1611", "--default", "--corpus", "a/corpus")
    assert ROOT_1611 in harness("ingest", "kjv-1611", outside.data("kjv-1611.jsonl.gz"), "--corpus", "b/corpus")
    assert snapshot("a/corpus/kjv-1611") == snapshot("b/corpus/kjv-1611")
    assert "ps.23.title\tA Psalm of David." in Path("b/corpus/kjv-1611/19-ps.tsv").read_text()


def test_another_text_cannot_be_kjv_1611():
    assert f"must have {ROOT_1611}" in harness("ingest", "kjv-1611", save("John 1:1 a"), status=1)
