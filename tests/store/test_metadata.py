"""What is said about a text stays on one line, and a language tag may be in any case."""

import json
from pathlib import Path

import pytest

from generator.model.edition import Metadata
from generator.store import folder, registry
from tests.ingest.reading import save
from tests.sites import SEED, configure, edit, harness

BREAKS = ["\n", " \r\n\t", "\x1b", "\x85", "\u2028"]


@pytest.mark.parametrize("gap", BREAKS)
def test_control_characters_in_flags_become_a_space(corpus, gap):
    flags = [f"--{flag}=One{gap}# Two{gap}" for flag in ("name", "license", "provenance")]
    harness("ingest", "mine", save("John 1:1 a"), *flags, f"--book-name=jn=One{gap}# Two")
    assert (corpus / "mine/source.toml").read_text().count('= "One # Two"\n') == 4


@pytest.mark.parametrize("gap", BREAKS)
def test_control_characters_in_toml_become_a_space(corpus, gap):
    value = json.dumps(f"One{gap}# Two")
    configure(corpus, f"title = {value}")
    edit(corpus / "sources.toml", "1599]", f"1599]\nname = {value}\nlicense = {value}")
    facts = "".join(f"{key} = {value}\n" for key in ("name", "license", "provenance"))
    (corpus / "kjv-small/source.toml").write_text(f"format = 1\n{facts}")
    listed, metadata = registry.read(corpus), folder.read_metadata(corpus / "kjv-small")
    geneva = listed.entry("geneva-1599")
    found = {listed.settings.title, geneva.name, geneva.license, metadata.name, metadata.license, metadata.provenance}
    assert found == {"One # Two"}


def test_a_name_adds_no_line_to_llms_txt(corpus):
    harness("ingest", "mine", save("John 1:1 a"), "--default")
    edit(corpus / "mine/source.toml", '"mine"', '"One\\n# Two"')
    harness("build", "--layout", "compact")
    guide = Path("dist/llms.txt").read_text()
    assert "One # Two" in guide
    assert "\n# Two" not in guide


@pytest.mark.parametrize("flag", ["--name=", "--license=", "--provenance=", "--book-name=jn="])
def test_a_flag_that_is_not_utf_8_is_refused(corpus, flag):
    assert "is not UTF-8" in harness("ingest", "mine", save("John 1:1 a"), f"{flag}B\udcedblia", status=2)


def test_english_is_known_by_its_tag():
    tags = ["en", "EN", "En-gb", "ENG", "enm", "enq", "es", "und"]
    assert [tag for tag in tags if Metadata("", tag).is_english] == tags[:5]


def test_old_spellings_are_learnt_whatever_the_case_of_the_tag(corpus):
    harness("ingest", "old", save("John 11:34 And said, Where haue ye layd him?"), "--language", "EN")
    assert "haue\thave\n" in (corpus / "old/spelling.tsv").read_text()


def test_all_that_sign_writes_ends_in_a_newline(corpus):
    Path("my.key").write_text(SEED)
    assert harness("sign", "kjv-small", "--key", "my.key").endswith("`\n")
    assert (corpus / "kjv-small/signatures.json").read_text().endswith("}\n")
