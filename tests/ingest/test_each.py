"""harness ingest --each, and harness remove. The Bibles and the catalogue are made up."""

import shutil
from pathlib import Path

import pytest

from generator.ingest.collection import finding, terms
from generator.model.edition import Metadata
from generator.store import folder, registry
from tests.ingest.reading import CASES, USFM
from tests.sites import edit, harness, sign, snapshot, write

CATALOGUE = """\
languageCode,translationId,languageName,languageNameInEnglish,title,Redistributable,Copyright,textDirection
aai,aaiNT,Miniafia,Arifama-Miniafia,Tur Gewasin,True,© 2009 A. All rights reserved.,ltr
spa,spaX,Español,Spanish,Cerrada,False,© 2020 B,ltr
"""


def results(output):
    rows = [line.split() for line in output.splitlines()]
    return {row[1]: row[0] for row in rows if row[0] in ("pinned", "draft", "kept", "removed", "withheld", "refused")}


@pytest.fixture
def bibles():
    write("corpus/sources.toml", "format = 1\n")
    write("bibles/translations.csv", CATALOGUE)
    write("bibles/aaiNT_usfm/44JHN.usfm", USFM + "\\v 1 Tur.")
    write("bibles/spaX.txt", "John 1:1 Verbo.")
    write("bibles/A Doubtful Text.txt", "John 1:1 The <b>Word.")
    write("bibles/broken.usfm", USFM + "\\v 1 a\n\\v 1 b")
    write("bibles/closed.usfm", "\\id JHN\n\\rem © C. All rights reserved.\n\\c 1\n\\p\n\\v 1 Word.")
    write("bibles/README.md", "About these.")
    shutil.copy(CASES / "mybible-tags.SQLite3", "bibles")
    return "bibles"


def test_each_bible_has_its_own_outcome(bibles):
    output = harness("ingest", "--each", bibles, status=1)
    assert results(output) == {
        "aaint": "pinned",
        "mybible-tags": "pinned",
        "a-doubtful-text": "draft",
        "closed": "withheld",
        "spax": "withheld",
        "broken": "refused",
    }
    assert all(why in output for why in ("leftover markup", "appears twice", "'All rights reserved'", "README.md"))
    listed = registry.read(Path("corpus"))
    assert (listed.default, listed.with_text) == ("aaint", ["a-doubtful-text", "aaint", "mybible-tags"])
    assert listed.settings.language_names == (("aai", "Miniafia"),)
    assert folder.read_metadata(Path("corpus/aaint")) == Metadata(
        "Tur Gewasin", "aai", "ltr", "© 2009 A. All rights reserved."
    )


def test_a_file_that_the_catalogue_names_must_be_there(bibles):
    write("bibles/translations.csv", "id,file\nghost,Ghost.usfm\n")
    assert "Ghost.usfm: The catalogue names it, but it is not there" in harness("ingest", "--each", bibles, status=1)


def test_another_run_does_only_what_is_new(bibles):
    harness("ingest", "--each", bibles, status=1)
    before = snapshot("corpus")
    assert results(harness("ingest", "--each", bibles, status=1))["aaint"] == "kept" and snapshot("corpus") == before
    edit("bibles/broken.usfm", "1 b", "2 b")
    edit("bibles/A Doubtful Text.txt", "<b>", "")
    found = results(harness("ingest", "--each", bibles, "--restricted"))
    assert {source for source, result in found.items() if result == "pinned"} == {
        "broken",
        "a-doubtful-text",
        "closed",
        "spax",
    }


def test_no_pinned_source_and_no_edited_draft_is_replaced(bibles):
    harness("ingest", "--each", bibles, status=1)
    edit("corpus/a-doubtful-text/43-jn.tsv", "<b>", "mended ")
    before = snapshot("corpus")
    edit("bibles/A Doubtful Text.txt", "<b>", "")
    edit("bibles/aaiNT_usfm/44JHN.usfm", "Tur", "Other")
    output = harness("ingest", "--each", bibles, status=1)
    assert "aaint is pinned and stays" in output and "so has the draft" in output and snapshot("corpus") == before


def test_ids_and_the_files_that_go_together():
    names = ["KJV+.SQLite3", "KJV+.commentaries.SQLite3", "vref.txt", "eng-engwebp.txt", "Almeida São v1.2.osis.xml.gz"]
    names += ["a.zip", "A.bbl.mybible", "圣经.json", "logo.png", "mods.d/ylt.conf", "modules/texts/ylt/ot"]
    for name in names:
        write(f"bibles/{name}", "")
    write("bibles/catalogue.csv", "My Bibles\n\nID;File;Title\nengwebp;;WEB\n")
    bibles, others = finding.bibles_in(Path("bibles"))
    usable = {bible.id: [path.name for path in bible.inputs] for bible in bibles if not bible.fault}
    assert usable == {"kjv": names[:2], "engwebp": names[3:1:-1], "almeida-sao-v1.2": [names[4]], "ylt": ["ylt.conf"]}
    assert ([bible.name for bible in bibles if bible.fault], others) == (
        ["A.bbl.mybible", "a.zip", "圣经.json"],
        ["logo.png"],
    )


@pytest.mark.parametrize(
    ("license", "is_forbidden"),
    [
        ("Copyrighted; Permission to distribute granted to CrossWire", True),
        ("Copyrighted", True),
        ("This text may not be redistributed.", True),
        ("© 2001 A. Todos los derechos reservados.", True),
        ("Copyrighted; Free non-commercial distribution", False),
        ("© A. All rights reserved; CC BY-NC-ND 4.0", False),
        ("The text is in the public domain, and is not copyrighted.", False),
        ("unspecified", False),
    ],
)
def test_terms(license, is_forbidden):
    assert bool(terms.forbidding_words(license)) == is_forbidden


def test_a_removed_source_is_kept_and_can_come_back(bibles):
    harness("ingest", "--each", bibles, status=1)
    sign(Path("corpus").resolve(), "mybible-tags")
    whole, before = snapshot("corpus"), snapshot("corpus/mybible-tags")
    said = harness("remove", "mybible-tags", "--dry-run")
    assert "/sources/mybible-tags/" in said and "/dht/" in said and snapshot("corpus") == whole
    assert "is served at /" in harness("remove", "aaint", status=1)
    harness("remove", "mybible-tags")
    assert snapshot("corpus/_removed/mybible-tags/1") == before and not Path("corpus/mybible-tags").exists()
    assert "mybible-tags" not in harness("build")
    assert results(harness("ingest", "--each", bibles, status=1))["mybible-tags"] == "removed"
    assert "must have" in harness("ingest", "mybible-tags", "bibles/spaX.txt", status=1)
    harness("ingest", "mybible-tags", "corpus/_removed/mybible-tags/1")
    assert snapshot("corpus/mybible-tags") == before


def test_the_bundled_text_can_be_removed_from_a_copy():
    harness("remove", "kjv-1769")
    assert not registry.read(Path("corpus")).default and not Path("corpus/kjv-1769").exists()
    assert Path("corpus/_removed/kjv-1769/1/43-jn.tsv").exists()
