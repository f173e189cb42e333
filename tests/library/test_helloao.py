"""`compatible = ["helloao"]`."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from generator.features.helloao import content
from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from generator.model.layer_types import with_layer
from generator.model.markup import MARKUP, Mark
from generator.store import folder
from tests import outside, servers
from tests.pages import typeset
from tests.resolver.asking import in_quickjs
from tests.sites import BASE, add_source, configure, edit, excerpt, harness, load, sign, small_corpus

COMPATIBLE = 'compatible = ["helloao"]'


def forms(text, *marks):
    chapter = Chapter(BY_ID["ps"], 1, {1: text, 2: "The next."}, "A title.", ((2, "A heading"),))
    edition = with_layer(Edition(Metadata("Test", "en"), (chapter,)), MARKUP, {"ps.1": list(marks)})
    return content.of_chapter(edition, chapter)


def test_poetry_notes_and_red_letters_are_pieces():
    marks = [Mark(1, "line", level=1), Mark(1, "note", 7, text="Or, happy"), Mark(1, "line", 20, level=2)]
    pieces, _ = forms("Blessed is the man, who walks.", *marks, Mark(1, "jesus", 20, 30), Mark(2, "paragraph"))
    words = [
        {"text": "Blessed", "poem": 1},
        {"noteId": 0},
        "is the man,",
        {"text": "who walks.", "poem": 2, "wordsOfJesus": True},
    ]
    assert pieces["content"] == [
        {"type": "hebrew_subtitle", "content": ["A title."]},
        {"type": "verse", "number": 1, "content": words},
        {"type": "heading", "content": ["A heading"]},
        {"type": "verse", "number": 2, "content": ["The next."]},
    ]
    note = {"noteId": 0, "text": "Or, happy", "caller": "+", "reference": {"chapter": 1, "verse": 1}}
    assert pieces["footnotes"] == [note]


def test_the_flat_form_counts_as_javascript_does():
    _, flat = forms("𐤀 one two", Mark(1, "jesus", 2, 5), Mark(1, "line", 6, level=1))
    verse = flat["content"][1]
    assert (verse["text"], verse["wordsOfJesus"]) == ("𐤀 one\ntwo", [{"start": 3, "end": 6}])
    assert verse["poem"] == [{"start": 7, "end": 10, "level": 1}]


@pytest.fixture(scope="module")
def site(build_once):
    def fill(home):
        corpus = home / "corpus"
        corpus.mkdir()
        (corpus / "sources.toml").write_text('format = 1\ndefault = "marked"\n')
        add_source(corpus, "marked", typeset.english())
        add_source(corpus, "heb", typeset.hebrew())
        configure(corpus, COMPATIBLE)
        (home / "audio.csv").write_text("chapter,url,reader\nPs 23,https://example.org/ps23.mp3,david\n")
        harness("layer", "add", "audio", home / "audio.csv", "--source", "marked", "--corpus", corpus)
        harness("build", "--corpus", corpus, "--out", home / "dist", "--base-url", BASE, "--layout", "compact")

    return build_once("helloao", fill) / "dist"


def test_the_lists_and_a_chapters_links(site):
    listed = load(site / "api/available_translations.json")["translations"]
    assert [(each["id"], each["language"], each["textDirection"]) for each in listed] == [
        ("marked", "eng", "ltr"),
        ("heb", "heb", "rtl"),
    ]
    psalm = load(site / "api/marked/PSA/23.json")
    assert psalm["thisChapterAudioLinks"] == {"david": "https://example.org/ps23.mp3"}
    assert psalm["nextChapterApiLink"] == "/api/marked/JHN/3.json"
    assert load(site / "api/heb/PSA/23.json")["nextChapterApiLink"] is None


def test_an_id_may_be_in_capitals_and_what_is_absent_is_404(site):
    found, *absent = in_quickjs(site, ["/api/HEB/psa/23.json", "/api/heb/PSA/24.json", "/api/BSB/books.json"])
    assert found.json == load(site / "api/heb/PSA/23.json")
    assert found.headers["access-control-allow-origin"] == "*"
    assert [each.status for each in absent] == [404, 404]


def test_verify_finds_a_changed_word(site):
    harness("verify", "--strict", site)
    shutil.copytree(site, "dist")
    edit("dist/api/marked/PSA/23.json", "shepherd", "goatherd")
    assert "api/marked/PSA/23.json" in harness("verify", "dist", status=1)


def test_a_source_whose_id_is_taken_is_refused(corpus):
    add_source(corpus, "v1", excerpt("jd.1"))
    configure(corpus, COMPATIBLE)
    assert "/api/v1, which is taken" in harness("build", status=1)


@pytest.mark.slow
def test_check_follows_its_links(site):
    with servers.harnessd(site) as origin:
        assert "pass  An app for HelloAO" in harness("check", origin)


@pytest.mark.slow
def test_helloaos_own_client_reads_the_whole_world_english():
    node, given = outside.node("free-use-bible-api"), outside.data("formats/web.usfm.zip")
    harness("init", ".", "--empty")
    harness("ingest", "web", given)
    edit("corpus/sources.toml", "\n[site]\n", f"\n[site]\n{COMPATIBLE}\n")
    harness("build", "--layout", "compact")
    with servers.plain("dist") as origin:
        read = json.loads(subprocess.check_output([node, outside.NODE_HOME / "helloao.js", origin, "web"]))
    chapters = {f"{each.book.usfm} {each.n}": each for each in folder.read_edition(Path("corpus/web")).chapters}
    assert [each["id"] for each in read["translations"]] == ["web"]
    assert len(read["books"]) == len({each.book for each in chapters.values()})
    assert read["paged"] == read["complete"] and list(read["paged"]) == read["backwards"][::-1]
    # The client starts a new line for each line of poetry.
    texts = {name: {int(n): " ".join(text.split()) for n, text in own.items()} for name, own in read["paged"].items()}
    for name, chapter in chapters.items():
        assert texts[name] == {n: " ".join(text.split()) for n, text in chapter.verses.items()}
    assert next(each for each in read["simple"]["content"] if each.get("number") == 16)["wordsOfJesus"]


@pytest.mark.parametrize(
    ("setting", "cause"),
    [(COMPATIBLE, "the choice of other APIs"), ('language_names = {en = "Anglisc"}', "the name of the language en")],
)
def test_the_seal_covers_a_librarys_settings(tmp_path, setting, cause):
    corpus = small_corpus(tmp_path / "corpus", ("jd.1",))
    publisher = sign(corpus, "kjv-small")
    configure(corpus, setting)
    harness("build")
    assert cause in harness("verify", "dist", "--publisher", publisher, status=1)
