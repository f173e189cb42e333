"""`harness upgrade`, and the build's notice that it is needed."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from generator import bundled
from generator.scaffold import edge, hosts, wheel
from generator.scaffold.merge import merge
from tests.release import frozen
from tests.sites import edit, harness, snapshot

REDIRECT = '\n[[redirects]]\nfrom = "/old"\nto = "/"\n'


@pytest.fixture
def old_site():
    """In the working folder, as 8ebaff1 made it, with a small corpus."""
    frozen.unpack_init(".")
    shutil.copytree(frozen.CORPUS, "corpus", dirs_exist_ok=True)


def append(path, text):
    Path(path).write_text(Path(path).read_text() + text)


def test_a_site_of_8ebaff1_upgrades_builds_and_verifies(old_site, tmp_path_factory):
    assert "Run `harness upgrade`" in harness("build")
    corpus, report = snapshot("corpus"), harness("upgrade")
    for line in ("updated edge/router.js", "removed edge/names.js", "added   edge/addresses.js"):
        assert line in report
    assert "upgrade" not in harness("build")
    harness("verify", "dist", "--strict")
    fresh = tmp_path_factory.mktemp("fresh")
    harness("init", fresh, "--empty")
    assert snapshot("corpus") == corpus
    for folder in ("edge", "vendor"):
        assert snapshot(folder) == snapshot(fresh / folder)
    for name in ("netlify.toml", "requirements.txt"):
        assert Path(name).read_text() == (fresh / name).read_text()
    before = snapshot(".")
    assert "already has" in harness("upgrade")
    assert snapshot(".") == before


def test_the_owners_edits_are_kept(old_site):
    edit("netlify.toml", hosts.URL_FLAG, "")
    edit("netlify.toml", "[build]\n", "# Mine\n[build]\n")
    append("requirements.txt", "cowsay\n")
    append("edge/names.js", "// Mine\n")
    Path("edge/mine.js").write_text("// Mine\n")
    Path("edge/router.js").write_text("// Mine\n")
    Path("edge/store.js").write_bytes(Path("edge/store.js").read_bytes().replace(b"\n", b"\r\n"))
    report = harness("upgrade", status=1)
    assert "upgrade again: edge/router.js." in report and "kept    edge/names.js" in report
    for path in ("netlify.toml", "edge/names.js", "edge/mine.js", "edge/router.js"):
        assert " Mine\n" in Path(path).read_text()
    assert "$URL" not in Path("netlify.toml").read_text()
    assert Path("requirements.txt").read_text().endswith(".whl\ncowsay\n")
    assert "edge/router.js" in harness("build") and "MERGE" in harness("upgrade", status=1)
    Path("edge/router.js.new").replace("edge/router.js")
    append("edge/router.js", "// Mine\n")
    assert "kept    edge/router.js: with your edits" in harness("upgrade")
    assert all("Sign again" in line for line in harness("build").splitlines() if "Warning" in line)


def test_our_change_to_a_config_is_joined_with_the_owners(monkeypatch):
    harness("init", "site", "--empty")
    append("site/netlify.toml", REDIRECT)
    Path("netlify.toml").write_text("# Newer\n" + (bundled.ROOT / "netlify.toml").read_text())
    monkeypatch.setattr(bundled, "ROOT", Path.cwd())
    assert "updated netlify.toml: with your edits" in harness("upgrade", "site")
    config = Path("site/netlify.toml").read_text()
    assert config.startswith("# Newer\n") and config.endswith(REDIRECT)


def test_a_missing_edge_file_is_noticed_and_restored(old_site):
    harness("upgrade")
    shutil.rmtree("edge")
    assert "Run `harness upgrade`" in harness("build")
    harness("upgrade")
    assert bundled.files("edge", Path("edge")) == bundled.edge_folder()


def test_a_site_follows_its_host_setting(old_site):
    edit("corpus/sources.toml", "[site]\n", '[site]\nhost = "github-pages"\n')
    harness("upgrade")
    assert Path(".gitignore").read_text().endswith("*.key\n/github-pages/\n")
    assert Path(hosts.WORKFLOW).exists() and not Path("netlify.toml").exists() and not list(Path("edge").rglob("*.js"))


def test_a_folder_that_is_no_site_is_left_alone(corpus):
    before = snapshot(".")
    assert "not a site that `harness init` made" in harness("upgrade", status=1)
    assert "not a folder" in harness("upgrade", "nowhere", status=1)
    assert snapshot(".") == before


@pytest.mark.parametrize(
    ("one", "other", "merged"),
    [("Abc", "abC", "AbC"), ("Abc", "Abc", "Abc"), ("ac", "abcd", "acd"), ("aXc", "aYc", None), ("abcx", "abcy", None)],
)
def test_merging(one, other, merged):
    def lines(letters):
        return letters and "".join(f"{letter}\n" for letter in letters)

    assert merge(lines("abc"), lines(one), lines(other)) == lines(merged)


@pytest.mark.slow
def test_pip_installs_a_changed_program_of_the_same_version(monkeypatch):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "venv"], check=True)
    pip = [sys.executable, "-m", "pip", "--python", Path("venv").absolute(), "install", "-q", "--no-deps", "--no-index"]
    harness("init", "site", "--empty")
    subprocess.run([*pip, "-r", "requirements.txt"], cwd="site", check=True)
    monkeypatch.setattr(bundled, "EDGE", shutil.copytree(bundled.EDGE, Path("edge")))
    monkeypatch.setattr(wheel, "pack", wheel.pack.__wrapped__)
    append("edge/router.js", "// Newer\n")
    harness("upgrade", "site")
    subprocess.run([*pip, "-r", "requirements.txt"], cwd="site", check=True)
    assert next(Path("venv").rglob("_bundled/edge/router.js")).read_text().endswith("// Newer\n")
    assert len(list(Path("site/vendor").glob("*.whl"))) == 1


def test_a_checkout_of_harness_is_not_told_to_upgrade_its_own_resolver():
    assert edge.outdated(bundled.ROOT, None) == []
