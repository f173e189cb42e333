"""Shards, deployed to moto."""

import shutil
import subprocess
from pathlib import Path

import pytest

from generator.hosts.s3 import ledger
from generator.protocol.shards import Shard
from tests import servers
from tests.hosts import aws
from tests.library.collection import edition
from tests.sites import BASE, COMMAND, add_source, edit, harness, small_corpus

pytestmark = pytest.mark.slow
s3 = aws.s3
FLAGS = ("--base-url", BASE, "--layout", "compact")
SHARDS = range(1, 5)
IN_SHARD = {n: next(f"es-{i}" for i in range(99) if Shard(n, 4).has(f"es-{i}")) for n in SHARDS}


@pytest.fixture(autouse=True)
def corpus():
    """A draft in each shard, beside the default."""
    small_corpus(Path("corpus"), ("jd.1",))
    for source in IN_SHARD.values():
        add_source(Path("corpus"), source, edition(source), pinned=False)


def build_shards(*flags):
    for n in SHARDS:
        shutil.rmtree(f"dist-{n}", ignore_errors=True)
        harness("build", "--out", f"dist-{n}", "--shard", f"{n}/4", *FLAGS, *flags)


def deploy_at_once(s3):
    running = [subprocess.Popen([*COMMAND, "deploy", s3.url, f"dist-{n}"]) for n in SHARDS]
    assert [process.wait() for process in running] == [0] * 4


def served(s3, prefix=""):
    stored = {key.removeprefix(prefix): each for key, each in s3.objects().items() if key.startswith(prefix)}
    return {key: each for key, each in stored.items() if not key.startswith((ledger.FOLDER, "whole/"))}


def unsharded(s3):
    """What a deploy of the whole site puts in a bucket."""
    harness("build", *FLAGS)
    harness("deploy", f"{s3.url}/whole", "--replace")
    return served(s3, "whole/")


def reword(source):
    edit(next(Path("corpus", source).glob("*jn.tsv")), "love", "mercy")


def test_four_at_once_equal_the_unsharded_site_and_a_killed_one_leaves_it_whole(s3):
    build_shards()
    deploy_at_once(s3)
    earlier = served(s3)
    assert earlier == unsharded(s3)

    for source in IN_SHARD.values():
        reword(source)
    build_shards()
    for n in (4, 1, 2):
        assert "The live site changes once" in harness("deploy", s3.url, f"dist-{n}")
    s3.requests.clear()

    def kill(method, key):
        if method == "PUT" and len(s3.written) > 8:
            process.kill()
            return 500, "InternalError"
        return None

    s3.intercept = kill
    process = subprocess.Popen([*COMMAND, "deploy", s3.url, "dist-3"])
    assert process.wait() != 0
    s3.intercept = None
    now = served(s3)
    assert {key: now[key] for key in earlier} == earlier
    for key, (content, *_) in now.items():
        if f"{key}/index.html" not in now and f"{key}.json" not in now:  # Copies, which a folder cannot hold.
            Path("live", key).parent.mkdir(parents=True, exist_ok=True)
            Path("live", key).write_bytes(content)
    with servers.plain("live") as origin:
        harness("verify", origin)

    s3.requests.clear()
    assert "the site is live" in harness("deploy", s3.url, "dist-3")
    assert [key for key in s3.written if key and not key.startswith(ledger.FOLDER)][-1].endswith("harness.json")
    assert served(s3) == unsharded(s3)
    assert not [key for key in s3.objects() if key.startswith(ledger.PENDING)]


def test_only_what_changed_is_built_and_a_removed_source_goes(s3):
    harness("build", *FLAGS)
    harness("deploy", s3.url)
    build_shards("--skip-deployed", s3.url)
    for n in (3, 1, 4, 2):
        assert " 0 sent, 0 removed" in harness("deploy", s3.url, f"dist-{n}")

    reword(IN_SHARD[2])
    build_shards("--skip-deployed", s3.url)
    built = [n for n in SHARDS if Path(f"dist-{n}/sources/{IN_SHARD[n]}/foundation").exists()]
    assert built == [2]
    for n in SHARDS:
        harness("verify", f"dist-{n}", "--shard", f"{n}/4")
        harness("deploy", s3.url, f"dist-{n}")
    assert served(s3) == unsharded(s3)

    harness("remove", IN_SHARD[3])
    build_shards("--skip-deployed", s3.url)
    deploy_at_once(s3)
    assert served(s3) == unsharded(s3)

    reword(IN_SHARD[4])
    harness("build", *FLAGS)
    harness("deploy", s3.url)
    assert served(s3) == unsharded(s3)


def test_shards_of_two_builds_are_never_published_together(s3):
    build_shards()
    for n in (1, 2, 3):
        harness("deploy", s3.url, f"dist-{n}")
    reword(IN_SHARD[1])
    build_shards()
    said = harness("deploy", s3.url, "dist-4")
    assert "once these are too: 1, 2, 3" in said and "Warning: 1, 2, 3 came from another build" in said
    assert ".well-known/harness.json" not in s3.objects()


def test_a_pinned_text_leaves_the_bucket_only_when_that_is_meant(s3):
    harness("pin", IN_SHARD[3])
    build_shards()
    deploy_at_once(s3)
    harness("remove", IN_SHARD[3])
    build_shards()
    assert f"{IN_SHARD[3]} would be removed" in harness("deploy", s3.url, "dist-1", status=1)
    for n in SHARDS:
        harness("deploy", s3.url, f"dist-{n}", "--replace")
    assert not [key for key in served(s3) if key.startswith(f"sources/{IN_SHARD[3]}/")]
