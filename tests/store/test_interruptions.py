"""Each command that changes a corpus is stopped at every file operation that it makes."""

import itertools
import os
import re
import shutil
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner
from nacl.signing import SigningKey

from generator import bundled
from generator.cli import main
from generator.ingest import pipeline
from generator.scaffold import wheel
from generator.store import registry
from tests.sites import SEED, add_source, edit, excerpt, harness, kjv, small_corpus, snapshot
from tests.store.interrupting import WAYS, interrupt

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]
CHAPTERS = ("ps.117", "ps.134")


@pytest.fixture(autouse=True)
def tiny_program(tmp_path, monkeypatch):
    """A small bundled corpus and wheel, so that there are tens of operations and not thousands."""
    model = excerpt(*CHAPTERS, "jn.1")
    # Both are cached, and must read the real corpus before it is replaced.
    kjv()
    pipeline.kjv()
    monkeypatch.setattr(bundled, "CORPUS", small_corpus(tmp_path / "bundled", CHAPTERS))
    monkeypatch.setattr(bundled, "EDGE", tmp_path / "edge")
    monkeypatch.setattr(wheel, "pack", lambda: wheel.Wheel("vendor/harness_talk-9-py3-none-any.whl", b"wheel"))
    monkeypatch.setattr(pipeline, "kjv", lambda: model)
    monkeypatch.setattr(SigningKey, "generate", lambda: SigningKey(bytes.fromhex(SEED)))
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    (tmp_path / "edge").mkdir()
    (tmp_path / "edge/main.js").write_text("export {};")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    Path("john.txt").write_text("John 1:1 A word.")
    Path("my.key").write_text(SEED)


def nothing():
    pass


def a_draft():
    add_source(small_corpus(Path("corpus"), CHAPTERS), "mine", excerpt(*CHAPTERS), pinned=False)


def an_edit():
    a_draft()
    edit("corpus/kjv-small/19-ps.tsv", "praise", "thank")


def other_signatures():
    a_draft()
    Path("other.key").write_text("07" * 32)
    harness("sign", "kjv-small", "--key", "other.key")


def a_folder():
    Path("site").mkdir()
    Path("site/README").write_text("Mine.")


def an_old_site():
    harness("init", "site", "--empty")
    edit("site/requirements.txt", "talk-9", "talk-8")
    next(Path("site/vendor").glob("*.whl")).rename("site/vendor/harness_talk-8-py3-none-any.whl")
    Path("site/edge/main.js").unlink()


COMMANDS = [
    (a_draft, "ingest new john.txt --default"),
    (a_draft, "ingest mine john.txt --draft"),
    (an_edit, "revise kjv-small next"),
    (a_draft, "pin mine --default"),
    (other_signatures, "sign kjv-small --key my.key"),
    (nothing, "ingest new john.txt"),
    (nothing, "keygen new.key"),
    (nothing, "init site"),
    (a_folder, "init site --host github-pages --empty"),
    (an_old_site, "upgrade site"),
]


def visible():
    return {name: content for name, content in snapshot(".").items() if ".harness-" not in name}


def restore(state):
    for path in Path().iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for name, content in sorted(state.items()):
        Path(name).mkdir() if content is False else Path(name).write_bytes(content)


@pytest.mark.parametrize(
    ("prepare", "command", "way"),
    [
        # The commands share one transaction, so the quick run tries only one of them.
        pytest.param(prepare, command, way, marks=[] if "pin" in command else [pytest.mark.slow])
        for prepare, command in COMMANDS
        for way in WAYS
    ],
)
def test_a_command_happens_whole_or_not_at_all(prepare, command, way):
    prepare()
    arguments, before = command.split(), snapshot(".")
    harness(*arguments)
    after = snapshot(".")
    outcomes, seen = set(), []
    for step in itertools.count(1):
        restore(before)
        run = interrupt(arguments, way, step)
        if not run.interrupted:
            break
        if way == "SIGKILL":
            assert run.status == -signal.SIGKILL
        elif way == "SIGINT":
            assert (run.status, run.output.strip()) == (1, "Aborted!")
            assert visible() in (before, after), step
        elif run.status:
            assert re.match(r"Error: (?!None)\S+: No space left on device\.", run.output), run.output
        else:
            assert visible() == after, step  # Only the tidying up failed.
        if (left := snapshot(".")) in seen:
            continue
        seen.append(left)

        # Any command that reads the corpus finds all of the change or none. Only a rerun finishes `init` or `upgrade`.
        if Path("corpus").exists():
            registry.read(Path("corpus"))
            assert snapshot(".") in (before, after), step
        elif not Path("site/.harness-committed").exists():
            assert visible() in (before, after), step
        happened = visible() != before or Path("site/.harness-committed").exists()
        outcomes.add(happened)

        restore(left)
        again = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert again.exit_code == 0 or (happened and re.search("already|never replaced", again.output)), again.output
        assert snapshot(".") == after, step
    assert (run.status, snapshot("."), outcomes) == (0, after, {False, True})


def kill_once_committed(command):
    before = snapshot(".")
    for step in itertools.count(1):
        assert interrupt(command.split(), "SIGKILL", step).interrupted
        if Path("corpus/.harness-committed").exists():
            return
        restore(before)


def test_recovery_may_itself_be_killed():
    an_edit()
    kill_once_committed("revise kjv-small next")
    left, command = snapshot("."), ["diff", "kjv-small", "next"]
    assert re.match(r"(?s)Finished a change to corpus.*\[-praise-\] \{\+thank\+\}", harness(*command))
    after = snapshot(".")
    for step in itertools.count(1):
        restore(left)
        run = interrupt(command, "SIGKILL", step)
        harness(*command)
        assert snapshot(".") == after
        if not run.interrupted:
            break
    assert step > 5


def test_an_edit_made_before_recovery_is_kept():
    a_draft()
    kill_once_committed("ingest mine john.txt --draft")
    edit("corpus/mine/19-ps.tsv", "praise", "thank")
    edit("corpus/sources.toml", "format", "# My remark\nformat")
    assert "The edited file is now corpus/sources.toml.edited-" in harness("diff", "mine", "kjv-small")
    assert "My remark" in next(Path("corpus").glob("sources.toml.edited-*")).read_text()
    assert "thank" in next(Path("corpus/mine").glob("19-ps.tsv.edited-*")).read_text()
