"""A site answers as the release's did, and the release's own site is refused or replaced."""

import shutil

from tests.client.hosts import hosting
from tests.release import answers, frozen
from tests.sites import harness, snapshot

ROOT = "775536f159611a503436655a636b0cd28748c5ea571558f017684f4c11165880"
NOT_IN_SCRATCH = ("verses/Jhon 1:1", "verses/John", "verses/ps.3.5-1", "verses/ps.3.1,5", "verses/Ps 3-4")


def test_every_address_answers_as_it_did(site):
    old = frozen.answers()
    # The first line of a draft's export has one more key, so its size and hash differ.
    expected = ("/exports/scratch.jsonl.gz/bytes was", "/exports/scratch.jsonl.gz/sha256 was")
    # A passage that the source lacks is no longer suggested.
    expected += tuple(f"scratch/api/v1/{each}/body/suggestion is gone" for each in NOT_IN_SCRATCH)
    # A well-known verse now scores higher.
    expected += ("/hits/0/score was",)
    losses = frozen.losses(old, answers.ask(site, old))
    assert [loss for loss in losses if not any(each in loss for each in expected)] == []


def test_the_releases_site_gives_a_verse_and_is_otherwise_to_be_built_again(old_site):
    assert "Dos y tres." in harness("get", "Ps 3:2", "--from", old_site, "--root", ROOT)
    assert f"The chapters of sample give the root {ROOT}" in harness("verify", old_site, status=1)
    for command in (["serve", old_site, "--port", "0"], ["host", "nginx", old_site]):
        assert "another release of harness. `harness build`" in harness(*command, status=1)
    with hosting(old_site) as host:
        assert "Release 0.1 built this site" in harness("check", host.url, status=1)


def test_a_build_over_an_old_site_leaves_nothing_of_it(old_site, site):
    shutil.copytree(old_site, "dist")
    harness("build", "--corpus", frozen.CORPUS)
    assert snapshot("dist") == snapshot(site)
