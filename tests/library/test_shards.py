"""`build --shard` and `verify --shard`."""

import shutil
from pathlib import Path

import pytest

from generator.protocol.shards import Shard
from tests import servers
from tests.library.collection import IDS, make_corpus
from tests.sites import BASE, edit, harness, load, snapshot

FLAGS = ("--base-url", BASE, "--layout", "compact")


def public(folder):
    return {path: content for path, content in snapshot(folder).items() if content and not path.startswith(".harness")}


def test_each_source_is_in_one_shard_and_the_default_is_in_the_first():
    shards = [Shard(n, 4) for n in range(1, 5)]
    assert all(sum(shard.has(source) for shard in shards) == 1 for source in IDS)
    assert all(any(map(shard.has, IDS)) for shard in shards)
    assert [shard.has(None) for shard in shards] == [True, False, False, False]


@pytest.mark.parametrize("text", ["0/4", "5/4", "1", "1/999", "a/b"])
def test_a_shard_that_cannot_be_is_refused(corpus, text):
    assert "--shard" in harness("build", "--shard", text, status=2)


@pytest.mark.slow
def test_the_shards_of_a_library_are_the_whole_site_and_each_verifies(library):
    union = {}
    for n in (1, 2, 3):
        harness("build", "--corpus", library / "corpus", "--out", n, "--shard", f"{n}/3", *FLAGS)
        harness("verify", "--strict", n, "--shard", f"{n}/3")
        own = public(str(n))
        assert all(union.get(path, content) == content for path, content in own.items())
        assert len(own) < len(public(library / "dist"))
        union |= own
    assert union == public(library / "dist")

    for command in (["verify"], ["serve"], ["host", "nginx"], ["host", "vercel"]):
        assert "only a part of a site" in harness(*command, "2", status=1)
    assert "holds the shard 2/3" in harness("verify", "2", "--shard", "3/3", status=1)
    mine = next(source for source in IDS if Shard(2, 3).has(source))
    edit(f"2/sources/{mine}/api/v1/chapters/jn.3", "love", "hate")
    assert f"sources/{mine}/api/v1/chapters/jn.3" in harness("verify", "2", "--shard", "2/3", status=1)


@pytest.mark.slow
def test_a_shard_of_a_whole_site_is_verified_alone(library):
    shutil.copytree(library / "dist", "dist")
    damaged = next(source for source in IDS if Shard(2, 3).has(source))
    edit(f"dist/sources/{damaged}/api/v1/chapters/jn.3", "love", "hate")
    for n, status in ((1, 0), (2, 1), (3, 0)):
        harness("verify", "dist", "--shard", f"{n}/3", status=status)


@pytest.mark.slow
def test_a_shard_of_a_live_site_is_verified_as_the_workflow_does(library):
    root = load(library / "dist/.well-known/harness.json")["corpus"]["merkleRoot"]
    with servers.harnessd(library / "dist") as origin:
        for shard in ("1/3", "2/3"):
            assert "not vouched" not in harness("verify", origin, "--shard", shard, "--strict")
        harness("verify", origin, "--root", root, "--sample", "--shard", "1/3")


@pytest.mark.slow
def test_shards_in_one_folder_keep_each_others_files():
    make_corpus(Path("corpus"), IDS[:4])
    harness("build", "--out", "whole", *FLAGS)
    for n in (2, 1):
        harness("build", "--shard", f"{n}/2", *FLAGS)
    assert public("dist") == public("whole")
    harness("verify", "--strict", "dist")
    harness("build", *FLAGS)
    assert snapshot("dist") == snapshot("whole")
