"""The topics layer. `pytest tests/study/test_topics.py -m slow -s` prints the figure for OpenBible.info's table."""

import random
import shutil
import zipfile
from pathlib import Path

import pytest

import harness as public
from generator import bundled
from generator.errors import InputError
from generator.features.topics import reader
from generator.ingest.inputs import File
from generator.ingest.table_passages import PassageReader
from generator.model.schemes import places_of
from tests import outside
from tests.resolver import asking
from tests.resolver.asking import searching, typed
from tests.search.test_near import reworded
from tests.sites import add_source, edit, harness, small_corpus
from tests.study import topics

CLEAN = "topic,ref,score\nHope,Romans 15:13,7\nHope,Psalm 42:5,9\nJoy,John 15:11,1\n"


@pytest.fixture(scope="module")
def site(build_once):
    def fill(home):
        corpus = small_corpus(home / "corpus", ["ps.3", "ps.23", "jn.3"])
        add_source(corpus, "hebrew", reworded("dozed"))
        topics.add(corpus)
        harness("build", "--corpus", corpus, "--out", home / "dist")

    return build_once("topics", fill) / "dist"


def rows(text):
    return list(reader.read([File("t.csv", text.encode(), True)], "utf-8", "")[0].lines)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";").replace("\n", "\r\n\r\n"),
        "Our topics\n\n" + CLEAN.replace(",", "\t").replace("topic\tref\tscore", "SUBJECT\tVerses\tVotes"),
        CLEAN.partition("\n")[2],
        CLEAN.replace("7", "７").replace("5", "٥"),
        "Score,Passage,Topic\n7,Rom 15:13,Hope\n9.0,Ps.42.5,\n1,John 15:11,Joy\n2,Rom 15:13,HOPE",
        "| Topic | Ref | Score |\n|---|---|---|\n|Hope|Rom 15:13|7|\n|Hope|Ps 42:5|9|\n|Joy|John 15:11|1|",
    ],
)
def test_a_table_as_people_save_it(saved):
    assert rows(saved) == rows(CLEAN) == ["hope\tHope\tps.42.5=9 rm.15.13=7", "joy\tJoy\tjn.15.11=1"]


def test_a_stored_layer_of_format_1_opens():
    stored = (Path(__file__).parents[1] / "frozen/topics-format-1.tsv").read_text("utf-8")
    assert rows(stored) == ["being-alone\tBeing alone\tps.23.4=9 is.52.13-15,is.53.1-12=3"]


def test_a_cell_may_list_passages_and_the_order_stands_without_scores():
    assert rows("topic,ref\nFe y ánimo,Rom 15:13; Ps 42:5") == ["fe-y-ánimo\tFe y ánimo\trm.15.13=0 ps.42.5=0"]
    assert rows('topic,ref\nA,"1 John 1:1, 3; 2:5\nPsalm 3:1"') == ["a\tA\t1jn.1.1=0 1jn.1.3=0 1jn.2.5=0 ps.3.1=0"]


def test_no_column_or_row_is_passed_over_in_silence():
    table = "Topic,Verse 1,Verse 2,Why\n# A remark\n#blessed,Ps 1:1,Matt 5:3,A tag"
    layer, findings = reader.read([File("t.csv", table.encode(), True), File("README.txt", b"Hi", False)], "utf-8", "")
    assert list(layer.lines) == ["blessed\t#blessed\tps.1.1=0 mt.5.3=0"]
    assert dict(findings)["skipped"] == "the column 'Why', README.txt"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "Joy,Hezekiah 1:1,1", "t.csv:5: no one book is called"),
        (CLEAN + "Joy,John 1:1,many", "t.csv:5: 'many' is not a score"),
        (CLEAN + "Joy, gladness,John 1:1,1", "t.csv:5: this row has over 3 cells"),
        ("topic,ref\n?,John 1:1", "t.csv:2: '\\?' is not a topic's name"),
        (CLEAN + "Total,,17", "t.csv:5: this row has no passage"),
        (CLEAN + "#REF!,John 1:1,1", "t.csv:5: '#REF!' is not a topic's name"),
        ("Hope,Jhon 3:16\n", "t.csv:1: no one book"),
        ("topic,ref\nAll,Psalms 1-150", "too long for a page"),
        ("topic,ref\nA,John 3:16; 18", "t.csv:2: 'John 3:16; 18' is not clear"),
        ("Nothing here", "t.csv: no table was found"),
    ],
)
def test_a_bad_table_names_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        rows(text)


def test_a_topic_has_the_passages_that_the_edition_has_in_its_numbers(ask, site):
    targets = [typed("being-alone", "topics"), "/sources/hebrew" + typed("God’s <b>Sleep</b>", "topics")]
    alone, sleep, unknown = ask(site, [*targets, typed("constructor", "topics")])
    assert alone.json == {
        "slug": "being-alone",
        "name": "Being alone",
        "source": "kjv-small",
        "attribution": "Our list. Licence: CC0.",
        "passages": [
            {"ref": "jn.3.16-17", "display": "John 3:16-17", "score": 9},
            {"ref": "ps.23.4", "display": "Psalm 23:4", "score": 3},
        ],
    }
    assert [each["ref"] for each in sleep.json["passages"]] == ["ps.3.6"]
    assert (unknown.status, unknown.json["title"]) == (404, "not_found")
    assert public.Client(site).topic("Being alone").passages[0].ref == "jn.3.16-17"


def test_a_search_gives_a_topic_first_with_its_credit(site, small_site):
    question = searching("What does the Bible say about being alone?")
    (found,), (plain, lacking) = (
        asking.in_quickjs(site, [question]),
        asking.in_quickjs(small_site, [question, typed("a", "topics")]),
    )
    assert [each["ref"] for each in found.json["passages"]][:2] == ["jn.3.16-17", "ps.23.4"]
    assert found.json["attribution"] == "Our list. Licence: CC0." and "attribution" not in plain.json
    assert "harness layer add topics" in lacking.json["detail"]


@pytest.mark.slow
@pytest.mark.parametrize("file", ["0.json", "list.json", "names-entries.json"])
def test_verify_notices_a_changed_topic(site, file):
    shutil.copytree(site, "dist")
    edit(Path("dist/tables/topics") / file, "Being alone", "Being rich")
    assert f"tables/topics/{file}" in harness("verify", "dist", status=1)


@pytest.mark.slow
def test_openbibles_topics_asked_as_questions():
    table = outside.data("study/openbible-topics.zip")
    shutil.copytree(bundled.CORPUS, "corpus")
    assert "Topics from OpenBible.info" in harness("layer", "add", "topics", table)
    harness("build", "--layout", "compact")
    best = {}
    for line in zipfile.ZipFile(table).read("topic-scores.txt").decode().splitlines()[1:]:
        name, osis, score = line.split("\t")
        best[name] = max(best.get(name, (-1, "")), (int(score), osis), key=lambda each: each[0])
    names, passages = random.Random(1611).sample(sorted(best), 200), PassageReader("eng", 50_000)
    replies = asking.in_node(Path("dist"), [searching(f"What does the Bible say about {name}?") for name in names])

    def is_found(name, reply):
        given = [places_of(",".join(map(passages.runs, each["ref"].split(",")))) for each in reply.json["passages"][:5]]
        return places_of(passages.runs(best[name][1])) in given

    found = sum(map(is_found, names, replies))
    print(f"{found} of 200 have their top-voted passage in the first five")
    assert found >= 180
