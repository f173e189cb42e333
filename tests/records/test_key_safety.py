"""A private key is never staged by git, and never published."""

import subprocess
from pathlib import Path

import pytest

from generator.linker.settings import Settings
from generator.server import store_app
from tests import outside
from tests.sites import SEED, harness, snapshot


def staged_by_git():
    git = outside.program("git")
    for command in (["init", "-q"], ["add", "-A"]):
        subprocess.run([git, *command], check=True)
    return subprocess.run([git, "ls-files", "-z"], check=True, capture_output=True, text=True).stdout.split("\0")


@pytest.mark.parametrize("name", ["publisher.pem", "keys/publisher", "#my key [1] ", "!*.txt"])
def test_git_leaves_a_new_key_out_and_nothing_else(corpus, name):
    Path("keys").mkdir()
    Path(".gitignore").write_text("/ignored")
    for other in ("ignored", "!other.txt"):
        Path(other).touch()
    harness("keygen", name)
    staged = staged_by_git()
    assert Path(name).exists() and name not in staged
    assert "!other.txt" in staged and "ignored" not in staged


def test_a_key_that_was_made_before_its_site_is_left_out_too():
    harness("keygen", "publisher.pem")
    assert not Path(".gitignore").exists()
    harness("init", ".", "--empty")
    staged = staged_by_git()
    assert "corpus/sources.toml" in staged and "publisher.pem" not in staged


@pytest.mark.parametrize("place", ["corpus/kjv-small", "templates/assets", "dist"])
def test_no_key_is_written_where_it_would_be_published(corpus, place):
    Path(place).mkdir(parents=True, exist_ok=True)
    before = snapshot(".")
    assert "goes to your host" in harness("keygen", f"{place}/key.svg", status=1)
    assert snapshot(".") == before


@pytest.mark.parametrize(
    "file", ["templates/assets/key.svg", "dist/.well-known/publisher.pem", "corpus/my.key", "static/docs/api/a.key"]
)
def test_a_build_refuses_to_publish_a_key(corpus, file):
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_bytes(f"{SEED}\r\n".encode("utf-16"))
    said = harness("build", status=1)
    assert f"{file} holds 64 hex digits" in said and SEED not in said
    assert not Path("dist/index.html").exists()


def test_git_leaves_the_linkers_store_out_too(corpus, small_site):
    with store_app.configure(small_site, Path("notes.db"), Settings(), None):
        assert Path("notes.db").exists()
        assert not [name for name in staged_by_git() if name.startswith("notes.db")]
