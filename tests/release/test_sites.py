"""A site answers as the release's did, whichever version built it."""

import shutil

import httpx

from tests import servers
from tests.release import answers, frozen
from tests.sites import harness, snapshot


def test_every_address_answers_as_it_did(site):
    old = frozen.answers()
    # The first line of a draft's export has one more key, so its size and hash differ.
    expected = ("/exports/scratch.jsonl.gz/bytes was", "/exports/scratch.jsonl.gz/sha256 was")
    losses = frozen.losses(old, answers.ask(site, old))
    assert [loss for loss in losses if not any(each in loss for each in expected)] == []


def test_serve_runs_on_an_old_site(old_site):
    with servers.harnessd(old_site) as origin:
        assert httpx.get(f"{origin}/bible/api/v1/verses/Psalm 3:2").json()["text"] == "Dos y tres."
        assert "Dos y tres." in harness("get", "Ps 3:2", "--from", f"{origin}/bible")
        harness("verify", f"{origin}/bible")


def test_nginx_serves_an_old_site(tmp_path):
    with servers.nginx(frozen.unpack_site(tmp_path / "dist"), servers.free_port()) as origin:
        assert httpx.get(f"{origin}/bible/api/v1/verses/ps.3.2").json()["text"] == "Dos y tres."
        assert "Dos y tres." in httpx.get(f"{origin}/bible/foundation/ps/3").text


def test_a_build_over_an_old_site_leaves_nothing_of_it(old_site, new_site):
    shutil.copytree(old_site, "dist")
    harness("build", "--corpus", frozen.CORPUS)
    assert snapshot("dist") == snapshot(new_site)
