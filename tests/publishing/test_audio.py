"""The audio layer."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import harness as public
from generator.errors import InputError
from generator.features.audio import adding
from generator.model.audio import AudioRow
from generator.resolver.binding import Resolver
from generator.resolver.folder import SiteFolder
from generator.resolver.messages import Request
from tests.publishing.sounds import silence
from tests.sites import BASE, MARKUP, add_source, edit, excerpt, harness, kjv, load, small_corpus, snapshot, write

URL = "https://example.com/3.mp3"
CLEAN = f"ref,url,reader,start\nJohn 3,{URL},Alto,\nJohn 3:1,,,0\nJohn 3:2,,,75.5\n"
ROWS = {"jn.3": [AudioRow(1, "Alto", URL), AudioRow(1, "Alto", "", 0), AudioRow(2, "Alto", "", 75500)]}


def read(*given, edition=None):
    return adding.read(given, "utf-8", Path("corpus").absolute(), edition or kjv())[0]


def of_table(text):
    write("t.csv", text)
    return read("t.csv")


def fill(home):
    corpus = small_corpus(home / "corpus", ["jn.1", "jn.2", "jn.3"])
    add_source(corpus, "silent", excerpt("jn.3"))
    silence(home / "in/one.wav")
    reader = MARKUP.replace('"', '""')
    write(home / "in/t.csv", f'{CLEAN}John 1,one.wav,"{reader}",\nJohn 3,http://EXAMPLE.net:81/a b.mp3,=Bass,\n')
    harness("layer", "add", "audio", home / "in/t.csv", "--credit", "The Society", "--corpus", corpus)
    harness("build", "--corpus", corpus, "--out", home / "dist", "--base-url", BASE)


@pytest.fixture(scope="module")
def site(build_once):
    return build_once("audio", fill) / "dist"


def test_a_chapters_recordings(site):
    assert load(site / "api/v1/audio/jn.3") == {
        "ref": "jn.3",
        "source": "kjv-small",
        "attribution": "The Society",
        "recordings": [
            {"url": URL, "reader": "Alto", "timings": {"1": 0, "2": 75.5}},
            {"url": "http://example.net:81/a%20b.mp3", "reader": "=Bass"},
        ],
    }
    client = public.Client(site)
    assert client.audio("John 3:16").recordings[0].timings == {"1": 0, "2": 75.5}
    assert client.audio("John 2").recordings == ()
    with pytest.raises(public.Error, match="has no audio layer"):
        client.audio("John 3", source="silent")


def test_a_local_file_is_served_with_ranges_and_only_named_origins_are_allowed(site):
    resolver, url = Resolver(SiteFolder(site)), load(site / "api/v1/audio/jn.1")["recordings"][0]["url"]
    part = resolver.respond(Request("GET", url.removeprefix(BASE), headers={"range": "bytes=0-3"}))
    assert (part.status, part.body, part.headers["Content-Type"]) == (206, b"RIFF", "audio/wav")
    page = resolver.respond(Request("GET", "/foundation/jn/1"))
    assert "media-src 'self' http://example.net:81 https://example.com;" in page.headers["Content-Security-Policy"]
    assert b'preload="none"' in page.body and b"<img src=x" not in page.body
    assert "media-src" not in (site / "sources/silent/foundation/jn/3.html").read_text("utf-8")
    assert "<audio" not in (site / "foundation/jn/2.html").read_text("utf-8")


def test_verify_finds_another_url_and_a_mirror_has_the_files():
    fill(Path.cwd())
    harness("verify", "--strict")
    write("mirror/corpus/sources.toml", "format = 1\n")
    harness("ingest", "kjv-small", "dist/exports/kjv-small.jsonl.gz", "--corpus", "mirror/corpus")
    assert snapshot("mirror/static") == snapshot("static") != {}
    assert snapshot("mirror/corpus/kjv-small/layers") == snapshot("corpus/kjv-small/layers")
    Path("dist/exports/kjv-small.jsonl.gz").replace("alone.jsonl.gz")
    write("other/corpus/sources.toml", "format = 1\n")
    assert "audio layer is left out" in harness("ingest", "kjv-small", "alone.jsonl.gz", "--corpus", "other/corpus")
    harness("build", "--base-url", BASE)
    edit("dist/api/v1/audio/jn.3", "3.mp3", "4.mp3")
    assert "api/v1/audio/jn.3: wrong recordings[0].url" in harness("verify", status=1)
    next(Path("static").rglob("*.wav")).unlink()
    assert "The audio layer of kjv-small needs static/recordings/wav/jn.1." in harness("build", status=1)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("75.5", "75,5").replace("\n", "\r\n\r\n"),
        "Our recordings\n\n" + CLEAN.replace("ref,url,reader,start", "Reference,Audio URL,Narrator,Start time"),
        CLEAN.partition("\n")[2].replace("75.5", "1:15.5").replace("John 3", "JHN.3"),
        f"Reader\tRef\tStart\tURL\tNotes\nAlto\tjn.3.1\t0:00:00\t{URL}\tx\nalto\tjn.3.2\t75.5\t{URL}\n",
    ],
)
def test_a_table_as_people_save_it(saved):
    assert of_table(saved) == ROWS


@pytest.mark.parametrize(
    ("row", "message"),
    [
        *((f"John 4,{url},,", "not the address") for url in ("javascript:alert(1)", "//a.org/a.mp3", "file:///a.mp3")),
        *((f"John 4,{url},,", "not the address") for url in ("https://u:p@a.org/a", "https://a.org;script-src/a")),
        ("John 4,/etc/passwd,,", "not an http or https address, or a file"),
        ("John 4,lost.mp3,,", "there is no file 'lost.mp3'"),
        (f"John 22,{URL},,", "has no 'John 22'"),
        (f"John 4-5,{URL},,", "not one chapter"),
        (f"John,{URL},,", "a whole book"),
        (f"Jhon 4,{URL},,", "no one book is called 'Jhon'"),
        (f"John 3,{URL}4,Alto,", "t.csv:2 has another recording"),
        ("John 3:3,,,70", "starts no later"),
        ("John 3:3,,,soon", "is not a time"),
        ("John 3:99,,,80", "has no verse 99"),
        ("John 4:1,,,0", "has no url"),
        (f"John 4,{URL},A,,B", "over 4 cells"),
    ],
)
def test_a_bad_row_is_named_and_changes_nothing(row, message):
    silence("good.wav")
    with pytest.raises(InputError, match=f"^t.csv:5: .*{re.escape(message)}"):
        of_table(f"{CLEAN}{row}\nJohn 5,good.wav,,\n")
    assert not Path("static").exists()


@pytest.mark.parametrize(
    ("name", "ref"),
    [
        *((name, "jn.3") for name in ("John 3", "JHN_003", "43-John-03", "jn.3", "John/03", "01 John Chapter 3")),
        *((name, "jn.3") for name in ("B04___03_John________ENGWEBN2DA", "eng-web_073_JHN_03_read")),
        *((name, "1jn.3") for name in ("1 John 3", "62_1John_03", "1JN03", "NT/1 John/3")),
        ("Jude", "jd.1"),
        ("22 Song of Solomon 08", "so.8"),
    ],
)
def test_a_files_name_gives_its_chapter(name, ref):
    silence(f"in/{name}.wav")
    assert list(read("in")) == [ref]


def test_a_folder_with_readers_labels_and_the_editions_own_names():
    silence("in/Alto/Juan 3.wav")
    silence("in/Bass/Juan 3.wav", 2)
    write("in/Alto/Juan 3.txt", "0\t1\ts1\n1.5\t2\t1a\n2\t3\t1b\n3.25\t4\tJuan 3:2\n")
    rows = read("in", edition=replace(kjv(), metadata=replace(kjv().metadata, book_names={"jn": "Juan"})))["jn.3"]
    assert [(row.reader, row.verse, row.milliseconds) for row in rows] == [
        ("Alto", 1, None),
        ("Alto", 1, 1500),
        ("Alto", 2, 3250),
        ("Bass", 1, None),
    ]
    assert Path("static", rows[3].url).read_bytes() == Path("in/Bass/Juan 3.wav").read_bytes()


@pytest.mark.parametrize("name", ["7 track", "John 6-7", "John 3_16-21", "John 9 part 1", "John"])
def test_a_file_that_is_not_one_chapter_is_refused(name):
    silence(f"in/{name}.wav")
    with pytest.raises(InputError, match=f"{name}.wav: its name does not give one chapter"):
        read("in")
