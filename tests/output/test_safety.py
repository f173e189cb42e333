import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from generator import bundled, windows
from generator.build.pages import assets
from generator.errors import InputError, OutputError
from generator.output import tree
from generator.output.publish import publish
from generator.output.staging import Job
from generator.progress import Progress
from tests.output.killing import build_killed_at
from tests.sites import BASE, COMMAND, harness, small_corpus, snapshot, write

PARALLEL = """
import multiprocessing, sys
from generator import cli
from generator.build.pages import compiling
from generator.output import workers
compiling._LONG_READ = 0
multiprocessing.set_start_method(sys.argv.pop(1))
workers.FEW_VERSES, workers.cores = 0, lambda: 3
cli.main()
"""


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_give_the_same_bytes(corpus, small_site, method):
    command = [sys.executable, "-c", PARALLEL, method, "build", "--base-url", BASE]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "random", "TZ": "Asia/Tokyo"})
    assert snapshot("dist") == snapshot(small_site)


def test_without_links_or_directory_descriptors(corpus, small_site, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EPERM, "no links here")

    monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setattr(tree, "HAS_DIR_FD", False)
    harness("build", "--base-url", BASE)
    assert snapshot("dist") == snapshot(small_site)


def test_a_users_files_survive(corpus):
    own = [Path("dist", name) for name in ("CNAME", "foundation/gn/notes.txt", ".well-known/security.txt")]
    for path in own:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
    harness("build")
    harness("build", "--corpus", small_corpus(Path("other"), ["jd.1"]))
    assert [path.read_text() for path in own] == ["mine"] * 3
    assert os.listdir("dist/foundation/gn") == ["notes.txt"]


@pytest.mark.parametrize("name", ["index.html", "api", "api/v1/verses/jn.3.16", "health/notes"])
def test_a_users_file_is_never_overwritten(corpus, name):
    path = Path("home", name)
    path.parent.mkdir(parents=True)
    path.write_text("mine")
    before = snapshot("home")
    assert "harness did not write" in harness("build", "--out", "home", status=1)
    assert snapshot("home") == before | {".harness": False, ".harness/lock": b""}


def published(*paths):
    job = Job("static", repr(paths), lambda: [((path,), b"x") for path in paths])
    publish(Path("dist").resolve(), [job], {}, last="last", cores=1, progress=Progress())
    return sorted(path for path, content in snapshot("dist").items() if content == b"x")


def test_a_file_of_ours_may_become_a_folder_and_a_file_again():
    for path in ("docs", "docs/old/a.pdf", "docs", "docs/a.pdf"):
        assert published(path) == [path]
    Path("dist/docs/mine.txt").write_text("mine")
    with pytest.raises(OutputError, match="harness did not write"):
        published("docs")
    assert sorted(os.listdir("dist/docs")) == ["a.pdf", "mine.txt"]


def test_a_name_that_changes_only_its_case_is_renamed(monkeypatch):
    """The link stands in for a disk that ignores case."""
    published("Map.pdf")
    os.link("dist/Map.pdf", "dist/map.pdf")
    renamed, replace = [], windows.replace
    monkeypatch.setattr(windows, "replace", lambda old, new: renamed.append(new.name) or replace(old, new))
    published("map.pdf")
    assert "map.pdf" in renamed


def test_links_and_forged_lists_do_not_lead_outside(corpus):
    Path("precious").mkdir()
    Path("precious/file").write_text("mine")
    harness("build")
    Path("dist/link").symlink_to("../precious")
    Path("dist/.harness/files/old@0").write_text("link/file")
    harness("build", "--base-url", BASE)
    Path("dist/.harness/files/old@0").write_text("../precious/file")
    assert "outside the site" in harness("build", status=1)
    assert snapshot("precious") == {"file": b"mine"}


def test_a_full_disk_leaves_the_old_site(corpus, small_site, monkeypatch):
    harness("build")
    before, write, room = snapshot("dist"), os.write, iter(range(300, -1, -1))

    def write_until_full(file, content):
        if not next(room, 0):
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(file, content[:4000])

    with monkeypatch.context() as patch:
        patch.setattr(os, "write", write_until_full)
        assert "No space left" in harness("build", "--base-url", BASE, status=1)
    assert snapshot("dist") == before
    harness("build", "--base-url", BASE)
    assert snapshot("dist") == snapshot(small_site)


@pytest.mark.parametrize("step", [1, 5, 40, 200, 450])
def test_a_killed_build_leaves_whole_files_and_the_old_discovery(corpus, small_site, step):
    harness("build", "--corpus", small_corpus(Path("other"), ["ex.1", "jn.3"]))
    old, new = snapshot("dist"), snapshot(small_site)
    assert build_killed_at(step, "--base-url", BASE)
    left = {path: content for path, content in snapshot("dist").items() if not path.startswith(".harness")}
    assert all(content in (old.get(path), new.get(path)) for path, content in left.items())
    assert left[".well-known/harness.json"] == old[".well-known/harness.json"]
    harness("build", "--corpus", "other")
    assert snapshot("dist") == old


def test_two_builds_at_once_do_not_mix(corpus, small_site):
    harness("build", "--out", "local")
    builds = [subprocess.Popen([*COMMAND, "build", *flags]) for flags in ([], ["--base-url", BASE]) * 2]
    assert [build.wait() for build in builds] == [0] * 4
    assert snapshot("dist") in (snapshot("local"), snapshot(small_site))


@pytest.mark.slow
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_die_with_their_parent(method):
    parent = psutil.Popen([sys.executable, "-c", PARALLEL, method, "build", "--corpus", bundled.CORPUS])
    while not any(Path("dist/.harness").glob("staging-*/api")):
        assert parent.poll() is None
        time.sleep(0.01)
    children = parent.children()
    parent.kill()
    parent.wait()
    assert len(children) >= 3
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in psutil.wait_procs(children, timeout=5)[1])


def test_two_assets_cannot_share_an_address(tmp_path):
    for name in ("logo@2x.png", "logo-2x.png"):
        write(tmp_path / "assets" / name, name)
    with pytest.raises(InputError, match=r"logo.2x\.png and .*logo.2x\.png are too alike"):
        assets.contents(tmp_path)
