"""/api/v1/words, from the corpus onward."""

import shutil
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest

from generator import __version__
from generator.model.layer_types import with_layer
from generator.model.words import WORDS, Reading, TaggedWord, tagged_verse
from generator.store import folder
from tests import servers
from tests.numbering.conftest import shaped
from tests.resolver.asking import in_quickjs
from tests.sites import add_source, edit, excerpt, harness, load, sign, small_corpus, stamps
from tests.study import tagged

KJV_CHAPTERS = ("gn.1", "1sm.20", "ne.1", "ps.3", "ps.13", "ps.23", "ps.51", "ml.4", "mt.17", "jn.3", "jd.1")


def with_one_word_a_verse(edition):
    rows = {
        chapter.ref: [tagged_verse(n, [TaggedWord(text, ("H1",))]) for n, text in chapter.verses.items()]
        for chapter in edition.chapters
    }
    return with_layer(edition, WORDS, rows)


def tagged_english():
    rows = {
        "ps.3": [
            tagged_verse(0, [TaggedWord("A Psalm", ("H4210",))]),
            tagged_verse(1, [TaggedWord("LORD", ("H3068",))]),
        ],
        "jd.1": [
            tagged_verse(
                1, [TaggedWord("Jude", ("G2455",)), TaggedWord("the")], [Reading(0, 0, "I"), Reading(1, 1, "am")]
            )
        ],
    }
    return with_layer(replace(excerpt("ps.3", "jn.3", "jd.1"), layers={}), WORDS, rows)


@pytest.fixture(scope="session")
def site(build_once):
    def fill(home):
        corpus = small_corpus(home / "corpus", KJV_CHAPTERS)
        add_source(corpus, "english", tagged_english())
        add_source(corpus, "sample", tagged.hebrew(), layout="full")
        add_source(corpus, "a-lemmas", tagged.greek(), layout="full")
        add_source(corpus, "byzantine", tagged.byzantine())
        lasts = {"1sm.20": 42, "1sm.21": 16, "ne.1": 11, "ps.3": 9, "ps.13": 6, "ps.23": 5, "ps.51": 21, "ml.3": 24}
        add_source(corpus, "hebrew", with_one_word_a_verse(shaped(lasts, language="he", numbering="org")))
        greek = shaped({"ezr.11": 11, "ps.22": 6}, language="grc", numbering="lxx")
        add_source(corpus, "a-septuagint", with_one_word_a_verse(greek))
        add_source(corpus, "slavonic", replace(greek, metadata=replace(greek.metadata, language="cu")))
        matthew = shaped({"mt.17": 27}, skipped=("mt.17.21", "mt.17.3"), bridges={"mt.17": {2: 3}}, language="grc")
        add_source(corpus, "matthew", with_one_word_a_verse(matthew), layout="full")
        sign(corpus, "sample")
        harness("build", "--corpus", corpus, "--out", home / "dist", "--layout", "compact")

    return build_once("words", fill) / "dist"


def ask(site, *targets):
    """Each is a source and what follows /api/v1/words/, with a space between."""
    return in_quickjs(site, ["/sources/{}/api/v1/words/{}".format(*target.split(" ")) for target in targets])


def test_a_word_has_the_keys_of_its_source(site):
    replies = ask(site, "kjv-small Genesis%201:1", "kjv-small jn.3.16/from/a-lemmas", "kjv-small jn.3.17")
    hebrew, lemmas, numbers = (reply.json for reply in replies)
    (verse,) = hebrew["verses"]
    plain = load(site / "sources/sample/api/v1/verses/gn.1.1")
    assert (hebrew["ref"], hebrew["edition"], hebrew["source"], hebrew["count"]) == ("gn.1.1", "kjv-small", "sample", 1)
    assert (verse["text"], verse["sha256"], verse["language"]) == (plain["text"], plain["sha256"], "hbo")
    assert len(verse["words"]) == 7
    assert verse["words"][2] == {"p": 3, "w": tagged.GOD.text, "s": "H430", "m": "HNcmpa"}
    assert verse["words"][0]["cuts"] == [3]
    assert (hebrew["attribution"], list(hebrew["fields"])) == (tagged.HEBREW_CREDIT, ["p", "w", "s", "m", "cuts"])
    assert lemmas["verses"][0]["words"][1] == {"p": 2, "w": "γὰρ", "l": "γάρ", "m": "--------", "pos": "C-"}
    assert numbers["verses"][0]["words"][0] == {
        "p": 1,
        "w": "πρωτον",
        "s": "G4412",
        "also": ["G4413"],
        "m": "ADV-S A-ASN-S",
    }
    assert replies[0].headers["cache-control"] == "public, max-age=300"


def test_what_is_read_stands_beside_what_is_written(site):
    hebrew, english = (reply.json["verses"][0]["words"] for reply in ask(site, "sample gn.1.2", "english jd.1.1"))
    first, joined, _, unwritten = (reading.text for reading in tagged.READINGS["gn.1.2"])
    assert [word["w"] for word in hebrew] == [word.text for word in tagged.HEBREW["gn.1.2"]]
    assert [[form["w"] for form in word["q"]] for word in hebrew] == [
        [first],
        [joined],
        [],
        [],
        [hebrew[4]["w"], unwritten],
    ]
    assert hebrew[1]["q"][0]["s"] == "H1144"
    assert [form["w"] for form in english[0]["q"]] == ["I", "Jude", "am"]


# The source that answers, its first and last verse, and the missing verses. A ~ marks an approximate answer.
CASES = {
    "kjv-small ps.51.1": ("hebrew", "ps.51.3", "ps.51.3", []),
    "kjv-small ps.51": ("hebrew", "ps.51.1", "ps.51.21", []),
    "kjv-small ml.4.1": ("hebrew", "ml.3.19", "ml.3.19", []),
    "kjv-small 1sm.20": ("hebrew", "1sm.20.1", "1sm.21.1", []),
    "kjv-small ps.13.5": ("~hebrew", "ps.13.6", "ps.13.6", []),
    "kjv-small ps.13.5-6": ("hebrew", "ps.13.6", "ps.13.6", []),
    "kjv-small ps.23.5-6": ("~hebrew", "ps.23.5", "ps.23.5", [6]),
    "kjv-small ps.23.2/from/a-septuagint": ("a-septuagint", "ps.22.2", "ps.22.2", []),
    "kjv-small mt.17.20-22": ("matthew", "mt.17.20", "mt.17.22", [21]),
    "kjv-small mt.17.3": ("matthew", "mt.17.2", "mt.17.2", []),
    "kjv-small mt.17.21": ("matthew", None, None, [21]),
    "matthew mt.17": ("matthew", "mt.17.1", "mt.17.27", [21]),
    "a-lemmas jn.3.16": ("a-lemmas", "jn.3.16", "jn.3.16", []),
    "a-septuagint ezr.11.2": ("a-septuagint", "ezr.11.2", "ezr.11.2", []),
    "slavonic ezr.11.2": ("hebrew", "ne.1.2", "ne.1.2", []),
    "english ps.3.1": ("hebrew", "ps.3.2", "ps.3.2", []),
    "english ps.3/from/english": ("english", "ps.3.1", "ps.3.8", []),
    "english jd.1.2": ("english", "jd.1.2", "jd.1.2", []),
}


def test_a_passage_of_any_edition_leads_to_the_verses_behind_it(site):
    replies = ask(site, *CASES)
    for (target, expected), reply in zip(CASES.items(), replies, strict=True):
        answer = reply.json
        refs = [verse["ref"] for verse in answer["verses"]] or [None]
        source = "~" * answer.get("approximate", False) + answer["source"]
        assert (source, refs[0], refs[-1], answer.get("missing", [])) == expected, target
        assert len(reply.reads) <= 8
    components = load(site / "openapi.json")["components"]
    schema = {"items": components["schemas"]["Words"], "components": components}
    jsonschema.validate([reply.json for reply in replies], schema)


def test_a_tagged_title_comes_with_its_whole_chapter(site):
    chapter, verse = (reply.json for reply in ask(site, "english ps.3/from/english", "english ps.3.1/from/english"))
    assert chapter["title"]["words"] == [{"p": 1, "w": "A Psalm", "s": "H4210"}]
    assert [len(each["words"]) for each in chapter["verses"][:2]] == [1, 0]
    assert chapter["attribution"].startswith(tagged_english().metadata.name)
    assert "title" not in verse


def test_an_originals_file_is_what_the_resolver_answers(site):
    files = [f"sources/{each}" for each in ("sample/api/v1/words/gn.1", "matthew/api/v1/words/mt.17")]
    for file, reply in zip(files, in_quickjs(site, [f"/{file}" for file in files]), strict=True):
        assert (site / file).read_text(encoding="utf-8") == reply.body
    assert not (site / "sources/hebrew/api/v1/words").exists()


def test_a_refusal_says_what_is_lacking(site):
    refusals = {
        "kjv-small jd.1.1": (501, "`harness ingest sblgnt-morphgnt`"),
        "kjv-small jn.3.16/from/english": (501, "english has no tagged words in John"),
        "kjv-small jn.3.16/from/geneva-1599": (501, "registered"),
        "kjv-small jn.3.16/from/constructor": (404, "no such source"),
        "kjv-small jn": (400, "no chapter"),
        "kjv-small jn.3.16-4.2": (400, "chapter at a time"),
        "kjv-small jn.3.99": (404, "run from 1 to 36"),
    }
    for (status, words), reply in zip(refusals.values(), ask(site, *refusals), strict=True):
        assert (reply.status, words in reply.json["detail"]) == (status, True), reply.body
    assert in_quickjs(site, [{"target": "/api/v1/words/gn.1.1", "failing": "tables/words/"}])[0].status == 503


def test_adding_an_original_rebuilds_no_other_sources_pages_or_verses():
    corpus = small_corpus(Path("corpus"), ("gn.1",))
    add_source(corpus, "other", excerpt("gn.1"))
    harness("build", "--layout", "compact")
    (refusal,) = in_quickjs(Path("dist"), ["/api/v1/words/gn.1.1"])
    assert (refusal.status, "`harness ingest wlc-oshb`" in refusal.json["detail"]) == (501, True)
    assert "getWords" not in Path("dist/sources/other/openapi.json").read_text(encoding="utf-8")
    before = stamps("dist")
    add_source(corpus, "hebrew", tagged.hebrew())
    harness("build", "--layout", "compact")
    changed = [path.as_posix() for path, stamp in stamps("dist").items() if before.get(path, stamp) != stamp]
    assert not [path for path in changed if "/foundation/" in path or "/chapters/" in path]
    assert "getWords" in Path("dist/sources/other/openapi.json").read_text(encoding="utf-8")
    edit("corpus/hebrew/layers/words.tsv", "H7225", "H7226")
    harness("build", "--layout", "compact")
    assert in_quickjs(Path("dist"), ["/api/v1/words/gn.1.1"])[0].json["verses"][0]["words"][0]["s"] == "H7226"


def test_a_mirror_has_the_same_words_and_credit(site):
    small_corpus(Path("corpus"), ("jd.1",))
    harness("ingest", "sample", site / "exports/sample.jsonl.gz")
    assert folder.read_edition(Path("corpus/sample")).layers == tagged.hebrew().layers


@pytest.mark.slow
def test_the_site_verifies_and_passes_its_checks(site):
    harness("verify", site, "--strict")
    harness("verify", site, "--source", "a-lemmas")
    with servers.harnessd(site) as url:
        assert "pass  /from/ chooses" in harness("check", url)


@pytest.mark.slow
def test_check_reads_an_originals_own_files():
    Path("corpus").mkdir()
    Path("corpus/sources.toml").write_text('format = 1\ndefault = "greek"\n')
    john = replace(excerpt("jn.3"), layers={})
    add_source(Path("corpus"), "greek", with_one_word_a_verse(replace(john, metadata=tagged.greek().metadata)))
    harness("build")
    with servers.harnessd(Path("dist")) as url:
        assert "pass  In the full layout, an original's" in harness("check", url)
        edit("dist/api/v1/chapters/jn.3", "so loved", "so liked")
        assert "jn.3.16 has the wrong sha256" in harness("check", url, status=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("sources/hebrew/tables/words/ps-8.json", '"H1"', '"H2"'),
        ("sources/sample/api/v1/words/gn.1", '"H1144"', '"H1145"'),
        ("sources/sample/api/v1/words/gn.1", "CC BY 4.0", "CC0"),
        ("tables/editions/jn.json", "CC BY-SA 3.0", "CC0"),
        ("tables/editions/jn.json", '"original":1', '"original":3'),
        ("tables/editions/jd.json", '"original":0', '"original":1'),
        ("tables/editions/ml.json", '"id":"kjv-small"', '"id":"kjv-small","words":{"attribution":"","original":1}'),
    ],
)
def test_the_audit_alone_finds_altered_words(site, path, old, new):
    dist = shutil.copytree(site, "dist")
    # A site of another version is not rebuilt.
    edit("dist/tables/build.json", f'"version":"{__version__}', '"version":"99.0')
    edit(f"dist/{path}", old, new)
    assert f"{path}: wrong" in harness("verify", dist, status=1)
