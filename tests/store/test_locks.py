"""One command at a time changes a corpus, whoever runs it."""

import os
import subprocess
from pathlib import Path

from generator.store import changes
from tests.sites import COMMAND, add_source, excerpt, snapshot


def test_a_command_waits_for_one_that_has_another_cache_and_another_path(corpus):
    add_source(corpus, "mine", excerpt("jd.1"), pinned=False)
    Path("mounted").symlink_to(corpus)
    theirs = os.environ | {"XDG_CACHE_HOME": str(Path("their-cache").absolute())}
    before = snapshot(corpus)
    with changes.changing(corpus):
        command = [*COMMAND, "pin", "mine", "--corpus", "mounted"]
        other = subprocess.Popen(command, env=theirs, stderr=subprocess.PIPE, text=True)
        assert "Waiting for another command" in other.stderr.readline()
        # The lock is no file, which git could stage or a build could read.
        assert snapshot(corpus) == before
    other.communicate(timeout=60)
    assert other.returncode == 0
    assert snapshot(corpus).keys() - before.keys() == {"mine/pin.json"}


def test_the_lock_may_be_nested_and_needs_no_cache(corpus, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(corpus / "sources.toml"))
    with changes.changing(corpus), changes.changing(Path("corpus")) as listed:
        assert listed.default == "kjv-small"
