"""What differs on Windows, against stand-ins. tools/try_windows.py runs Windows' own Python under Wine."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from generator import windows
from generator.output import publish
from tests import outside
from tests.sites import BASE, COMMAND, REPO, add_source, excerpt, harness, sign, snapshot

SCRIPT = """
import multiprocessing, harness
from generator.output import workers

multiprocessing.set_start_method("spawn")
workers.FEW_VERSES, workers.cores = 0, lambda: 2
print(harness.build().sources[0]["id"])
"""


@pytest.fixture
def scanner(monkeypatch):
    """It holds each path open for the first `tries` attempts to move or remove it."""
    attempts = {}

    def held(operation):
        def attempt(path, *others, **options):
            attempts[path] = attempts.get(path, 0) + 1
            if attempts[path] <= start.tries and not options:
                error = PermissionError(13, "It is being used by another process", os.fspath(path))
                error.winerror = 32
                raise error
            return operation(path, *others, **options)

        return attempt

    def start(tries):
        start.tries = tries
        for name in ("replace", "rename", "unlink"):
            monkeypatch.setattr(os, name, held(getattr(os, name)))

    monkeypatch.setattr(windows.time, "sleep", lambda seconds: None)
    return start


def test_a_file_that_a_scanner_holds_is_tried_again(corpus, scanner):
    Path("john.txt").write_text("John 1:1 A word.")
    harness("build")
    scanner(2)
    harness("ingest", "new", "john.txt", "--default")
    harness("build")
    assert "A word." in Path("dist/api/v1/verses/jn.1.1").read_text()
    assert not Path("dist/api/v1/verses/jn.3.16").exists()


def test_a_file_that_stays_held_is_named(corpus, scanner):
    scanner(100)
    assert "used by another process" in harness("build", status=1)


def test_the_site_is_staged_in_a_folder_with_the_usual_permissions():
    Path("dist/.harness/usual").mkdir(parents=True)
    with publish._staging(Path("dist")) as staging:
        assert staging.stat().st_mode == Path("dist/.harness/usual").stat().st_mode


def test_redirected_output_is_utf_8_whatever_the_code_page(layouts):
    command = [*COMMAND, "search", "cantico", "--from", layouts[0], "--source", "muestra"]
    env = os.environ | {"PYTHONIOENCODING": "cp1251"}
    assert "cántico" in json.loads(subprocess.check_output([*command, "--json"], env=env))["hits"][0]["text"]
    assert "cántico" in subprocess.check_output(command, env=env).decode()


def test_a_script_with_no_main_guard_builds_once(corpus):
    Path("script.py").write_text(SCRIPT)
    assert subprocess.check_output([sys.executable, "script.py"], text=True).split() == ["kjv-small"]


def test_no_file_of_a_site_has_a_name_that_windows_refuses(corpus):
    edition = excerpt("jd.1")
    add_source(corpus, "cofan", replace(edition, metadata=replace(edition.metadata, language="con")))
    sign(corpus, "cofan")
    harness("build", "--base-url", BASE)
    paths = list(snapshot("dist"))
    refused = re.compile(r'[<>:"|?*\\]|[. ]$|(^|/)(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)
    assert [path for path in paths if refused.search(path)] == []
    assert len({path.lower() for path in paths}) == len(paths)


@pytest.mark.parametrize(
    ("folder", "long"),
    [(r"C:\site", r"\\?\C:\site"), (r"\\server\share\site", r"\\?\UNC\server\share\site"), (r"\\?\C:\a", r"\\?\C:\a")],
)
def test_a_folder_is_named_in_the_form_that_has_no_limit(monkeypatch, folder, long):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(os.path, "realpath", lambda path: folder)
        found = windows.long_path(Path("site"))
    assert str(found) == long


def test_actionlint_accepts_our_own_workflow():
    subprocess.run([outside.program("actionlint"), REPO / ".github/workflows/test.yml"], check=True)
