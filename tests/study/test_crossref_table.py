"""Tables of cross references as people save them."""

from pathlib import Path

import pytest

from generator.errors import InputError
from generator.features.crossrefs import CROSSREFS
from generator.features.crossrefs import reader as crossref_table
from generator.ingest import site_layers
from generator.ingest.inputs import File
from generator.progress import Progress

CLEAN = "From Verse\tTo Verse\tVotes\nGen.1.1\tPs.89.11-Ps.89.12\t6\nGen.1.1\tJude.1.3\t20\n"
STORED = ["gn.1.1\tjd.1.3=20 ps.89.11-12=6"]


def read(text, numbering=""):
    return crossref_table.read([File("refs.csv", text.encode(), named=True)], "utf-8", numbering)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.upper().replace("\t", ";").replace("\n", ";;\r\n"),
        "\ufeffMy references, 2020\n\n" + f"{CLEAN}\n\t\t\n{CLEAN}".replace("\t", " | "),
        "Version 1.2\tUpdated 3.4\n" + CLEAN,
        CLEAN.partition("\n")[2],
        'votes,note,to,from\n6.0,"a, b","Psalm 89:11–12",Genesis 1:1\n+20,,Jude 3,gn.1.1\n1,,JUD 1:3,Gen 1.1\n',
        "verse,from,to,votes,source,score\nIn the,Gen.1.1,Ps.89.11-12,6,Ps 23:1,1\nIn the,Gen.1.1,Jude.1.3,20,TSK,1\n",
        "From Verse,To Verse Start,To Verse End,Votes\nGen.1.1,Ps.89.11,Ps.89.12,6\nGen.1.1,Jude.1.3,,20\n",
    ],
)
def test_each_form_gives_the_same_layer(text):
    assert read(text)[0].lines == STORED


def test_with_no_votes_the_tables_order_is_kept():
    assert read("Gen 1:1-2,Ps 117\nGen 1:1,Ex 1:1\n")[0].lines == [
        "gn.1.1\tps.117.1-2=0 ex.1.1=0",
        "gn.1.2\tps.117.1-2=0",
    ]


def test_negative_votes_are_counted_and_only_openbibles_own_file_has_its_credit():
    layer, findings = read(
        CLEAN.replace("Votes", "Votes\t#www.openbible.info CC-BY 2026-03-02") + "Gen.1.2\tJob.1.1\t-1"
    )
    assert (layer.lines, layer.license) == (STORED, "CC BY")
    assert layer.credit == "Cross references from OpenBible.info, 2026-03-02"
    assert ("dropped", "1 with negative votes") in findings
    assert read(CLEAN)[0].attribution == "Licence: unspecified."


@pytest.mark.parametrize("form", ["table", "export"])
def test_combined_tables_keep_each_credit(form):
    theirs = CLEAN.replace("Votes", "Votes\t#www.openbible.info CC-BY")
    Path("theirs.txt").write_bytes(theirs.encode() if form == "table" else read(theirs)[0].content)
    Path("ours.csv").write_text("from,to,votes\nGen 1:1,John 1:1,9\n")
    told = {"credit": "Our group", "license": "CC0"}
    layer, findings = site_layers.read(CROSSREFS, ["."], "utf-8", told, Progress())
    assert findings[-1][0] == "credit" and findings[-1][1].endswith("ours.csv")
    Path("combined.tsv").write_bytes(layer.content)
    assert site_layers.read(CROSSREFS, ["combined.tsv", "ours.csv"], "utf-8", told, Progress())[0] == layer
    assert layer.lines == ["gn.1.1\tjd.1.3=20 jn.1.1=9 ps.89.11-12=6"]
    assert layer.attribution.startswith("Cross references from OpenBible.info; Our group. Licence: CC BY; CC0. https")


def test_an_export_is_not_combined_with_tables_in_another_numbering():
    with pytest.raises(InputError, match="--numbering org"):
        read(read(CLEAN, "org")[0].content.decode())


def test_another_numbering_has_its_own_chapters():
    table = "from,to\nJoel 4:1,Mal 3:23-Matt 1:1\n"
    assert read(table, "org")[0].lines == ["jl.4.1\tml.3.23-24,mt.1.1=0"]
    with pytest.raises(InputError, match=r"refs\.csv:2: Joel has no chapter 4.*--numbering"):
        read(table)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Gen.1.1\tHezekiah 3:1\t1", "no one book is called 'Hezekiah'"),
        ("Gen.1.1\t\t1", "'' is not a reference"),
        ("Gen.1.1\tPs 1:1, 3\t1", "is not a reference"),
        ("Gen.1.1\tPs.2.1-Ps.1.1\t1", "runs backwards"),
        ("Gen.1.1\tGen.1.1-Rev.22.21\t1", "over 500 verses"),
        ("Gen.1.1\tPs.1.1\t1.200", "not a count of votes"),
        ("Gen.1.1\tPs.1.1\t1\t2", "over 3 cells"),
        ('Gen.1.1\t"Ps.1.1\t1', "unexpected end"),
        ("#REF!\tPs.1.1\t1", "spreadsheet's error"),
    ],
)
def test_a_bad_row_is_named(row, cause):
    with pytest.raises(InputError, match=rf"refs\.csv:4: .*{cause}"):
        read(CLEAN + row)


def test_no_column_or_first_row_is_lost_in_silence():
    with pytest.raises(InputError, match=r"refs\.csv:1: the columns 'to', 'To' may each be `to`"):
        read("from,to,To\nJohn 3:16,Romans 5:8,Gen 22:2\n")
    assert ("skipped", "the column 'to 2'") in read("from,to,to 2\nJohn 3:16,Romans 5:8,Gen 22:2\n")[1]
    with pytest.raises(InputError, match=r"refs\.csv:1: .*Romnas"):
        read("Jonh 3:16,Romnas 5:8,3\nJohn 3:17,Romans 5:9,3\n")


@pytest.mark.parametrize("text", ["", "Some words.\n", "from,to,votes\n"])
def test_a_file_with_no_references_is_refused(text):
    with pytest.raises(InputError, match="cross reference"):
        read(text)
