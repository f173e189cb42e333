"""The client over HTTP: what it asks for, what it keeps, and the hosts that it works on."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

import harness
from generator.client import http_cache
from tests import servers, sites
from tests.client.hosts import hosting
from tests.client.mirror import FALSE, REF, TRUE, forge
from tests.client.test_client import refusal
from tests.client.test_mirror import CALLS
from tests.release import frozen
from tests.sites import BASE, REPO, SMALL, add_source, edit, excerpt, load, sign


def test_two_proofs_cover_a_passage_or_a_chapters_hits(small_site):
    for call in (
        lambda client: client.passage("Psalm 119").verses,
        lambda client: client.passage("John 1-3").verses,
        lambda client: client.search("precepts").hits,
    ):
        with hosting(small_site) as host:
            assert len(call(harness.Client(host.url))) >= 20
            assert len(host.asked("proofs/")) == 2


@pytest.mark.slow
def test_the_requests_that_the_manual_lists(whole_site):
    def counts(call):
        with hosting(whole_site, immutable=True) as host, harness.Client(host.url) as client:
            eval(call, {}, {"client": client})
            first, proofs = len(host.log), len(host.asked("proofs/"))
            size = sum((whole_site / path).stat().st_size for _, path in host.log)
            eval(call, {}, {"client": client})
            assert set(host.asked()[first:]) == {304}
            return first, proofs, round(size / 1000), len(host.log) - first

    rows = re.findall(
        r"^\| `(.+\))` \| (\d+) \| (\d+) \|",
        (REPO / "docs/reference/benchmarks.md").read_text(encoding="utf-8"),
        re.MULTILINE,
    )
    assert rows
    for call, requests, proofs in rows:
        measured = counts(f"client.{call}")
        print(call, *measured, sep=" | ")
        assert measured[0] <= int(requests) and measured[1] <= int(proofs)


def test_a_second_call_downloads_nothing(small_site):
    for immutable, again in ((False, [304] * 4), (True, [304] * 2)):
        with hosting(small_site, immutable) as host, harness.Client(host.url) as client:
            first = client.verse(REF)
            assert host.asked() == [200] * 4
            assert client.verse(REF) == first
            assert host.asked()[4:] == again


def test_the_cache_is_bounded(small_site, monkeypatch):
    sizes = [(small_site / "api/v1/chapters" / ref).stat().st_size for ref in ("jn.1", "jn.2", "jn.3")]
    monkeypatch.setattr(http_cache, "MAX_CACHED_BYTES", sum(sizes) - 1)
    with hosting(small_site) as host:
        remote = http_cache.CachingRemote(host.url)
        for chapter in (1, 2, 1, 3, 1, 2):
            remote.read(f"api/v1/chapters/jn.{chapter}")
        assert host.asked() == [200, 200, 304, 200, 304, 200]


@pytest.mark.slow
def test_a_new_deployment_is_noticed(layouts, root, tmp_path):
    with hosting(layouts[1], immutable=True) as host:
        trusting, anchored = harness.Client(host.url), harness.Client(host.url, root)
        assert TRUE in trusting.verse(REF).text and anchored.verse(REF).verified
        host.folder = forge(layouts[1], tmp_path / "next")
        assert FALSE in trusting.verse(REF).text
        assert refusal(anchored.verse, REF).title == "root_untrusted"
        host.folder = layouts[0]
        assert TRUE in anchored.verse(REF).text


def test_a_failure_is_not_kept(small_site, dist):
    edit(dist / "api/v1/chapters/jn.3", TRUE, FALSE)
    with hosting(dist, immutable=True) as host, harness.Client(host.url) as client:
        assert refusal(client.verse, REF).title == "proof_failed"
        host.folder, host.failure = small_site, 500
        assert refusal(client.verse, REF).status == 503
        host.failure = None
        assert TRUE in client.verse(REF).text
    assert refusal(harness.Client(host.url).verse, REF).title == "site_unreachable"


def test_threads_share_a_client_and_the_signature_is_downloaded_once(layouts, publisher):
    with hosting(layouts[0]) as host, harness.Client(host.url, publisher=publisher) as client:
        with ThreadPoolExecutor(4) as threads:
            assert all(each.verified for each in threads.map(client.passage, ["John 3", "Ps 23", "Gn 1"]))
        assert client.search("shepherd").hits[0].verified
        assert host.asked("/record/").count(200) == 1


@pytest.mark.slow
def test_the_same_verses_under_another_pin_are_still_read(corpus):
    client = harness.Client("dist", publisher=sign(corpus, "kjv-small"))
    harness.build(corpus)
    first, chain = client.verse(REF), Path("dist/tables/records/chain.json").read_bytes()
    shutil.rmtree(corpus)
    corpus.mkdir()
    (corpus / "sources.toml").write_text('format = 1\ndefault = "kjv-small"\n')
    edition = excerpt(*SMALL)
    untitled = tuple(replace(chapter, title=None) for chapter in edition.chapters)
    add_source(corpus, "kjv-small", replace(edition, chapters=untitled, layers={}))
    sign(corpus, "kjv-small")
    harness.build(corpus)
    assert Path("dist/tables/records/chain.json").read_bytes() != chain
    assert client.verse("ps.23.1").root == first.root


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["full", "compact"])
def test_every_host_gives_what_the_folder_does(corpus, layout):
    publisher = sign(corpus, "kjv-small")
    harness.build(corpus, "www/bible", base_url="https://example.org/bible", layout=layout)
    expected = repr([call(harness.Client("www/bible")) for call in CALLS.values()] * 2)
    for host in (servers.harnessd(Path("www/bible")), servers.plain("www")):
        with host as origin, harness.Client(f"{origin}/bible/", publisher=publisher) as client:
            assert repr([call(client) for call in [*CALLS.values()] * 2]) == expected.replace(BASE, origin)


def test_a_site_of_the_first_release(tmp_path):
    site = frozen.unpack_site(tmp_path)
    with hosting(site) as host:
        client = harness.Client(host.url, load(site / "api/v1/corpus")["merkleRoot"])
        url = f"{host.url}/foundation/ps/3#v2"
        assert harness.Client(host.url).verse("Ps 3:2").json() == load(site / "api/v1/verses/ps.3.2") | {"url": url}
        # That release sealed no names.
        assert client.verse("Ps 3:2").display == "Psalms 3:2"
        assert client.passage("Ps 3").verified and client.resolve("127.19.3.0").verses[0].verified
        assert "Release 0.1 built this site" in str(refusal(client.search, "tres"))
        publisher = load(site / ".well-known/harness.json")["records"]["publisher"]
        assert "Dos y tres." in sites.harness("get", "Ps 3:2", "--from", host.url, "--publisher", publisher)
        assert refusal(client.parallel, "ps.3.2").title == "not_found"
