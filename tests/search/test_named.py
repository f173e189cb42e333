"""Named passages and subjects. `pytest tests/search/test_named.py -m slow -s` prints the figures."""

import gzip
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import harness as public
from generator.features.search.passages import english
from generator.ingest.table_passages import PassageReader
from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition
from generator.model.schemes import places_of
from tests.resolver import asking
from tests.resolver.asking import searching
from tests.sites import add_source, edit, harness, kjv, small_corpus
from tools import write_passage_names

FIRST = {
    "prodigal son": "lk.15.11-32",
    "the Lord's prayer": "mt.6.9-13",
    "sermon on the mount": "mt.5-7",
    "golden rule": "mt.7.12",
    "beatitudes": "mt.5.3-12",
    "10 commandments": "ex.20.1-17",
    "Jesus heals the man lowered through the roof": "mk.2.1-12",
    "do unto others": "mt.7.12",
    "don't worry about tomorrow": "mt.6.34",
}


def passages(site, *queries, **narrowing):
    return [reply.json["passages"] for reply in asking.in_quickjs(site, [searching(q, **narrowing) for q in queries])]


def refs(found):
    return [each["ref"] for each in found]


def test_a_passage_is_found_by_its_name(whole_site):
    assert [found[0]["ref"] for found in passages(whole_site, *FIRST)] == list(FIRST.values())
    assert passages(whole_site, "the shepherd psalm")[0][0] | {"name": ""} == {
        "ref": "ps.23",
        "display": "Psalm 23",
        "name": "",
        "text": " ".join(kjv().by_ref["ps.23"].verses[n] for n in (1, 2, 3)),
    }


def test_a_subject_gives_its_best_known_passages(whole_site):
    for found in passages(whole_site, "verses about anxiety", "what does the Bible say about anxiety", "worrying"):
        assert refs(found)[:3] == ["ph.4.6-7", "1pe.5.7", "mt.6.25-34"]
    assert passages(whole_site, "ivory")[0][0]["name"] == "Ivory"


def test_words_that_name_nothing_give_no_passage(whole_site):
    assert passages(whole_site, "the", "xyzzy", "Moses", "king house unto", "John 3:16") == [[]] * 5


def test_passages_obey_the_filters_and_are_only_on_the_first_page(whole_site):
    found = refs(passages(whole_site, "the Lord's prayer", book="Luke")[0])
    assert found[0] == "lk.11.2-4" and all(ref.startswith("lk.") for ref in found)
    assert passages(whole_site, "love", offset=20) == [[]]


def test_remembered_wording_finds_the_famous_verse(whole_site):
    cases = {"I know the plans I have for you": "jr.29.11", "do not be anxious about anything": "ph.4.6"}
    *replies, worry = asking.in_quickjs(whole_site, list(map(searching, [*cases, "don't worry about tomorrow"])))
    assert [reply.json["hits"][0]["ref"] for reply in replies] == list(cases.values())
    assert worry.json["near"][0]["ref"] == "mt.6.34"


def headed(language, *headings):
    chapter = Chapter(
        BY_ID["lk"], 15, dict.fromkeys(range(1, 33), "Texto."), headings=tuple(zip((1, 11), headings, strict=True))
    )
    return Edition(replace(kjv().metadata, language=language), (chapter,))


@pytest.fixture(scope="module")
def site(build_once):
    def fill(home):
        corpus = small_corpus(home / "corpus", ["mt.5", "lk.15"])
        add_source(corpus, "es", headed("es", "La oveja perdida", "Parábola del hijo pródigo"))
        add_source(corpus, "zh", headed("zh", "迷羊的比喻", "浪子的比喻"))
        psalm = Chapter(BY_ID["ps"], 50, dict.fromkeys(range(1, 22), "Have mercy."))
        add_source(corpus, "vulgate", Edition(replace(kjv().metadata, numbering="vul"), (psalm,)))
        harness("build", "--corpus", corpus, "--out", home / "dist", "--layout", "compact")

    return build_once("named", fill) / "dist"


def test_an_editions_own_headings_are_names(ask, site):
    cases = [("es", "el hijo prodigo"), ("es", "ovejas perdidas"), ("zh", "浪子"), ("es", "lost sheep")]
    replies = ask(site, [searching(query, source=source) for source, query in cases])
    assert [refs(reply.json["passages"]) for reply in replies] == [["lk.15.11-32"], ["lk.15.1-10"], ["lk.15.11-32"], []]


def test_passages_follow_the_edition(site):
    assert refs(passages(site, "Miserere", source="vulgate")[0])[0].startswith("ps.50")
    assert list(map(refs, passages(site, "sermon on the mount", "David and Goliath"))) == [["mt.5"], []]


def test_the_client_proves_a_preview_and_the_command_shows_it_first(site):
    assert public.Client(site).search("prodigal son").passages[0].ref == "lk.15.11-32"
    assert harness("search", "prodigal son", "--from", site).startswith("Passages:\n  lk.15.11-32\tThe parable of the")
    shutil.copytree(site, "dist")
    edit(Path("dist/api/v1/chapters/mt.5"), "Blessed are the meek", "Blessed are the rich")
    with pytest.raises(public.Error, match="does not lead to the root"):
        public.Client("dist").search("beatitudes")


@pytest.mark.slow
def test_the_table_is_what_its_script_writes():
    assert gzip.decompress(english.TABLE.read_bytes()) == write_passage_names.content()


@pytest.mark.slow
@pytest.mark.parametrize(("file", "first", "least"), [("names.tsv", 3, 0.9), ("subjects.tsv", 5, 0.85)])
def test_queries_that_were_written_blind(whole_site, file, first, least):
    """A passage is right if it shares a verse with an answer, and neither is over ten times as long as the other."""
    rows = [line.split("\t") for line in Path(__file__).with_name(file).read_text("utf-8").splitlines()[1:]]
    reader = PassageReader("eng", 2000)

    def is_right(given, answer):
        one, other = (
            {place for part in ref.split(",") for place in places_of(reader.runs(part))} for ref in (given, answer)
        )
        return one & other and max(len(one), len(other)) <= 10 * min(len(one), len(other))

    replies = asking.in_both_engines(whole_site, [searching(query) for query, _ in rows])
    missed = [
        query
        for (query, answers), reply in zip(rows, replies, strict=True)
        if not any(is_right(ref, each) for ref in refs(reply.json["passages"])[:first] for each in answers.split())
    ]
    print(f"{file}: {len(rows) - len(missed)} of {len(rows)} are in the first {first}. Missed: {missed}")
    assert len(missed) <= (1 - least) * len(rows) + 1e-9
