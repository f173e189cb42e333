"""The tutorial's commands work as written, and so does the walk-through of notes."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests import outside, servers
from tests.docs.blocks import PAGES, is_printed
from tests.docs.exceptions import NOTES_WALK_THROUGH, TUTORIAL
from tests.sites import REPO, add_source, excerpt

STEP = re.compile(r"```sh\n(.*?)```(?:\n\n```text\n(.*?)```)?", re.DOTALL)
END_OF_STEP = "--- end of step ---"


def installed_checkout(folder, installed):
    """What `make` needs, with pip's work already done, as a test has no network."""
    scripts = folder / ".venv/bin"
    scripts.mkdir(parents=True)
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy2(REPO / name, folder)
    shutil.copytree(REPO / "corpus", folder / "corpus")
    (scripts / "python").symlink_to(sys.executable)
    (scripts / "harness").symlink_to(shutil.which("harness", path=installed["PATH"]))
    (scripts / "activate").write_text(f"PATH={shlex.quote(str(scripts))}:$PATH\n")
    (folder / ".venv/.build").touch()
    return folder


def as_script(steps):
    """The steps on free ports. Where a reader would see a server start, the script waits for it."""
    resolver, site = servers.free_port(), servers.free_port()
    ports = iter((resolver, site))
    lines = ["set -e"]
    for commands, _ in steps:
        commands = re.sub(r"(?<=port |\.0\.1:)1611", str(resolver), commands).replace(":8080", f":{site}")
        # Caddy's admin port is fixed, and another Caddy may have it.
        lines.append(commands.replace("caddy run", r"sed -i '1i {\nadmin off\n}' Caddyfile; caddy run"))
        if commands.endswith("&\n"):
            lines.append(f"curl -so /dev/null --retry 60 --retry-delay 1 --retry-connrefused 127.0.0.1:{next(ports)}")
        lines.append(f"echo '{END_OF_STEP}'")
    return "\n".join([*lines, "wait"])


def follow(page, folder, tmp_path, installed):
    """Run a page's commands in one shell, and check what it shows of their output. Returns the whole output."""
    steps = STEP.findall(page)
    with (
        Path("log").open("w") as output,
        subprocess.Popen(
            [outside.program("bash"), "-c", as_script(steps)],
            cwd=folder,
            env=installed | {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)},
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        ) as shell,
    ):
        try:
            shell.wait(600)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
            for dist in tmp_path.glob("*/dist"):
                shutil.rmtree(dist)
    log = Path("log").read_text(encoding="utf-8")
    assert shell.returncode == 0, log
    for (commands, shown), printed in zip(steps, log.split(END_OF_STEP)[:-1], strict=True):
        for line in shown.splitlines():
            assert is_printed(line, printed), commands
    return log


@pytest.mark.slow
def test_the_tutorial_runs_as_written(tmp_path, installed):
    for program in ("make", "curl", "caddy"):
        outside.program(program)
    page = PAGES[TUTORIAL].read_text(encoding="utf-8")
    log = follow(page, installed_checkout(tmp_path / "harness", installed), tmp_path, installed)
    assert "\npass  " in log and "FAIL" not in log


@pytest.mark.slow
def test_the_walk_through_of_notes_runs_as_written(tmp_path, installed):
    outside.program("curl")
    # One chapter stands in for the whole Bible, which takes long to sign and verify.
    (corpus := tmp_path / "my-bible/corpus").mkdir(parents=True)
    (corpus / "sources.toml").write_text('format = 1\ndefault = "kjv-1769"\n')
    add_source(corpus, "kjv-1769", excerpt("jn.11"))
    page, heading = NOTES_WALK_THROUGH
    (section,) = (text for text in PAGES[page].read_text(encoding="utf-8").split("\n## ") if text.startswith(heading))
    follow(section, corpus.parent, tmp_path, installed)
