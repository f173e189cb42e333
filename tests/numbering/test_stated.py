"""The numbering layer, from Paratext's custom.vrs and from a table."""

import shutil
from pathlib import Path

import pytest

from generator.errors import InputError
from generator.features.parallel import adding
from tests.numbering.conftest import shaped
from tests.resolver.asking import in_quickjs
from tests.sites import edit, harness, small_corpus

PROJECT = Path(__file__).parents[1] / "ingest/cases/custom-vrs"
EDITION = shaped({"ex.20": 26, "ezr.11": 11, "ml.3": 24, "dn.3": 97})


def stated(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    rows, findings = adding.read([name], "utf-8", Path(), EDITION)
    return [f"{ref}.{row.verse}={row.original}" for ref in rows for row in rows[ref]], str(findings)


@pytest.mark.parametrize(
    "table",
    [
        "ref,english\nMalachi 3:22-23,Malachi 4:5-6\nMalachi 3:24,Malachi 4:4\nEx 20:26,none\n",
        "\ufeffOurs\r\n\r\nKJV;This edition\r\nMAL 4:5-6;MAL 3:22–23\r\n;\r\nmal 4.4;mal 3.24\r\n-;Exodus 20:26\r\n",
        "| ref | english |\n|---|---|\n| Mal 3:22-24 | Mal 4:5-6, 4 |\n| Ex 20:26 | none |\n",
        "ml.3.22-24\tml.4.5-6, 4\nex.20.26\t—\n",
    ],
)
def test_a_table_is_stored_in_the_original_numbers(table):
    assert stated("table.csv", table)[0] == ["ex.20.26=", "ml.3.22=ml.3.23", "ml.3.23=ml.3.24", "ml.3.24=ml.3.22"]


def test_half_a_swap_is_reported():
    assert "answers to the English Malachi 4:5'" in stated("a.csv", "ref,english\nMal 3:22,Mal 4:4")[1]
    assert "warning" not in stated("a.csv", "ref,english\nMal 3:22,Mal 4:4\nMal 3:24,Mal 4:5")[1]


def test_each_kind_of_line_in_a_vrs_file():
    lines = [
        "# Versification \xe9",
        "EXO 1:22 20:26 END",
        "-EXO 25:6",
        "*EXO 28:29,-,a",
        "#! &EXO 20:1-2 = EXO 20:1",
        "exo 20:3a=EXO 20:2-3  # joined",
        "EZR 11:1 = NEH 1:1",
        "DAN 3:24 = S3Y 1:1",
        "EXO 21:1 = EXO 21:2",
        "EXO 20:9 = GEN 1:1",
    ]
    rows, report = stated("custom.vrs", "\r\n".join(lines).encode("latin-1"))
    joined = ["ex.20.1=ex.20.1", "ex.20.2=ex.20.1", "ex.20.3=ex.20.2", "ex.20.3=ex.20.3"]
    assert rows == ["dn.3.24=dag.3.24", *joined, "ezr.11.1=ne.1.1"]
    assert "Exodus 21:1, Exodus 20:9" in report


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "ref,english\nEx 20:1-3,Ex 20:1-2", "a.csv:2: it pairs 3 verses with 2"),
        ("a.csv", "ref,english\nEx 20:27,Ex 20:1", "Exodus 20 has no verse 27 in this edition"),
        ("a.csv", "ref,english\nMal 3:24,Mal 3:24", "Malachi 3 has no verse 24 in the numbering eng"),
        ("a.csv", "ref,english\nEx 21:1,Ex 20:1", "Exodus has no chapter 21 in this edition"),
        ("a.csv", "ref,english\nEx 20:1,", "or the word none"),
        ("a.vrs", "EXO 20:1 = 20:2", "a.vrs:1: 'EXO 20:1 = 20:2' cannot be read"),
        ("a.vrs", "EXO 20:26", "places no verse"),
    ],
)
def test_a_fault_is_named(name, content, cause):
    with pytest.raises(InputError, match=cause):
        stated(name, content)


def test_a_project_is_honoured_corrected_mirrored_and_verified():
    small_corpus(Path("corpus"), ("ex.20",))

    def found(*refs):
        harness("build", "--layout", "compact")
        replies = in_quickjs(Path("dist").absolute(), [f"/api/v1/parallel/{ref}?editions=trial" for ref in refs])
        return [reply.json["editions"][1]["ref"] for reply in replies]

    report = harness("ingest", "trial", PROJECT)
    assert "custom.vrs places 2 verses" in report
    assert "passed over" not in report
    assert found("ex.20.13", "ex.20.14", "ex.20.15") == ["ex.20.14", "ex.20.13", "ex.20.15"]
    Path("table.csv").write_text("ref,english\nExodus 20:13-14,Exodus 20:14-15\nExodus 20:15,Exodus 20:13\n")
    assert "in place of the earlier layer" in harness("layer", "add", "numbering", "table.csv", "--source", "trial")
    assert found("ex.20.13", "ex.20.14", "ex.20.15") == ["ex.20.15", "ex.20.13", "ex.20.14"]
    harness("verify", "dist", "--strict")
    harness("ingest", "mirror", "dist/exports/trial.jsonl.gz")
    layers = [Path(f"corpus/{source}/layers/numbering.tsv").read_text() for source in ("trial", "mirror")]
    assert layers[0] == layers[1]
    forged = shutil.copytree("dist", Path("forged"))
    edit(forged / "sources/trial/tables/source.json", '"toFirst":14', '"toFirst":16')
    assert "tables/source.json: wrong shifts" in harness("verify", forged, status=1)
