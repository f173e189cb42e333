"""harness mcp, through the official client."""

import os
import sys

import pytest

from tests import servers
from tests.agents import official, test_http
from tests.client import mirror
from tests.sites import COMMAND, harness, load


def command(*flags):
    from mcp import StdioServerParameters

    return StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp", *map(str, flags)], env=dict(os.environ))


def call(server, *calls):
    async def use(client):
        return [await client.call_tool(name, arguments) for name, arguments in calls]

    return official.session(server, use)


def root_of(site):
    return load(site / "api/v1/corpus")["merkleRoot"]


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_every_tool_gives_what_http_gives_and_proves_its_verses(site, mode):
    results = official.session(command("--from", site), official.call_every_tool, mode)
    proved = {name for name, result in results.items() if result["verified"]}
    assert proved == {"getVerse", "getPassage", "checkQuote", "resolveQuartet"}
    assert all(results[name]["merkleRoot"] == root_of(site) for name in proved | {"search", "followLinks"})
    assert results["getWords"]["merkleRoot"] == root_of(site / "sources/greek")
    assert "the site's own root" in results["getVerse"]["verification"]
    remote = test_http.results(site, *(test_http.calling(name, **official.CALLS[name][0]) for name in results))
    ignored = dict.fromkeys(("verified", "merkleRoot", "verification"))
    assert [each | ignored for each in results.values()] == [each["structuredContent"] | ignored for each in remote]


@pytest.mark.slow
def test_a_translation_is_named_as_people_name_it(site):
    async def use(client):
        calls = [{"ref": "John 3:17", "source": "KJV"}, {"ref": "John 3:17", "source": "NIV"}]
        return [await client.call_tool("getVerse", each) for each in calls]

    named, lacking = official.session(command("--from", site), use)
    assert named.structured_content["source"] == "kjv-small" and "translation NIV" in lacking.content[0].text


@pytest.mark.slow
def test_a_mirror_that_recomputes_its_hashes_is_refused(site, tmp_path):
    forged = mirror.forge(site, tmp_path / "mirror", "proofs")
    asked = [("getVerse", {"ref": mirror.REF}), ("getPassage", {"ref": "John 3"}), ("search", {"q": "everlasting"})]
    asked += [("checkQuote", {"text": mirror.FALSE, "ref": mirror.REF}), ("resolveQuartet", {"quartet": "127.43.3.16"})]
    with servers.plain(forged) as url:
        for result in call(command("--from", url, "--root", root_of(site)), *asked):
            text = result.content[0].text
            assert result.is_error and text.startswith("proof_failed") and mirror.FALSE not in text


@pytest.mark.slow
def test_a_publisher_vouches_only_for_what_it_signed(site):
    publisher = load(site / ".well-known/harness.json")["records"]["publisher"]
    server = command("--from", site, "--publisher", publisher, "--source", "muestra")
    signed, unsigned = call(server, ("getVerse", {"ref": "ps.3"}), ("getVerse", {"ref": "jn.3.1", "source": "draft"}))
    assert signed.structured_content["source"] == "muestra" and signed.structured_content["verses"]
    assert "signed by the publisher" in signed.structured_content["verification"]
    assert unsigned.is_error and "publisher_untrusted" in unsigned.content[0].text


def test_a_bad_site_or_root_fails_at_the_start(site, tmp_path):
    forged = mirror.forge(site, tmp_path / "mirror", "root")
    assert f"not the trusted {root_of(site)}" in harness("mcp", "--from", forged, "--root", root_of(site), status=1)
    assert "nowhere" in harness("mcp", "--from", "nowhere", status=1)
    assert "has no text for niv" in harness("mcp", "--from", site, "--source", "niv", status=1)


def test_a_missing_library_is_named(site, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    monkeypatch.delitem(sys.modules, "generator.client.mcp_server", raising=False)
    monkeypatch.delattr("generator.client.mcp_server", raising=False)
    assert "pip install 'mcp" in harness("mcp", "--from", site, status=1)
