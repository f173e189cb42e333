"""/mcp in both engines. tests/hosts has the official client ask each host."""

import json

import jsonschema
import pytest

from generator.protocol import tool_table
from tests import servers
from tests.agents import official
from tests.resolver import asking
from tests.sites import harness, load

META = "io.modelcontextprotocol/"
STATELESS = {f"{META}protocolVersion": "2026-07-28", f"{META}clientCapabilities": {}}


def post(body, target="/mcp", **more):
    return {"method": "POST", "target": target, "body": body if isinstance(body, str) else json.dumps(body), **more}


def stateless(method, /, **params):
    """A request of the latest version, with its headers."""
    headers = {"mcp-protocol-version": "2026-07-28", "mcp-method": method}
    named = {"mcp-name": params["name"]} if "name" in params else {}
    return post(message(method, _meta=STATELESS, **params), mcp=headers | named)


def message(method, /, **params):
    return {"jsonrpc": "2.0", "id": 7, "method": method, "params": params}


def calling(name, /, **arguments):
    return message("tools/call", name=name, arguments=arguments)


def results(dist, *messages):
    return [reply.json["result"] for reply in asking.in_quickjs(dist, [post(each) for each in messages])]


def test_every_tool_gives_a_short_result_that_claims_no_proof(site):
    assert load(site / "agents/tools.json") == tool_table.table()
    roots = {each["id"]: each.get("merkleRoot") for each in load(site / "api/v1/sources")["sources"]}
    called = results(
        site, *(calling(tool["name"], **official.CALLS[tool["name"]][0]) for tool in tool_table.table()["tools"])
    )
    for tool, result in zip(tool_table.table()["tools"], called, strict=True):
        kept, text = result["structuredContent"], result["content"][0]["text"]
        jsonschema.validate(kept, tool["outputSchema"])
        assert official.CALLS[tool["name"]][1] in text and len(text) < 1200 and '"book"' not in text
        assert (kept["verified"], kept["merkleRoot"]) == (False, roots[kept.get("source", "kjv-small")])


def test_each_shape_of_answer_fits_its_schema(layouts):
    cases = [("getVerse", {"ref": ref}) for ref in ("jn.3.16-18", "Psalm 23", "127.0.0.1")]
    cases += [("resolveQuartet", {"quartet": f"127.{rest}"}) for rest in ("43.3.16-21", "43.3.0", "43.0.0", "0.0.1")]
    cases += [("getPassage", {"ref": "Psalm 119"}), ("getPassage", {"ref": "ps.3", "source": "muestra"})]
    cases += [("search", {"q": "jn 3:16", "limit": 1.0, "book": None, "source": ""}), ("search", {"q": "zzzz"})]
    cases += [("checkQuote", {"text": "Cleanliness is next to godliness", "ref": "jn.3.1"})]
    schemas = {tool["name"]: tool["outputSchema"] for tool in tool_table.table()["tools"]}
    called = results(layouts[1], *(calling(name, **arguments) for name, arguments in cases))
    for (name, _), result in zip(cases, called, strict=True):
        assert not result["isError"], result
        jsonschema.validate(result["structuredContent"], schemas[name])


def test_the_address_chooses_the_edition_unless_an_argument_does(layouts):
    asked = [
        post(calling("getVerse", ref="ps.3.1"), target) for target in ("/sources/muestra/mcp/", "/mcp?source=muestra")
    ]
    asked.append(post(calling("getVerse", ref="ps.3.1", source="kjv-small"), "/sources/muestra/mcp"))
    kept = [reply.json["result"]["structuredContent"] for reply in asking.in_quickjs(layouts[0], asked)]
    assert [each["source"] for each in kept] == ["muestra", "muestra", "kjv-small"]
    assert kept[0]["merkleRoot"] == load(layouts[0] / "sources/muestra/api/v1/corpus")["merkleRoot"]


def test_every_tool_takes_a_translation_by_its_name(site):
    names = [name for name in official.CALLS if name not in ("listSources", "getAnnotations")]
    by_id, by_name = (
        results(site, *(calling(name, **official.CALLS[name][0], source=source) for name in names))
        for source in ("kjv-small", "King James Version")
    )
    assert by_name == by_id and not any(each["isError"] for each in by_id)
    (verse,) = results(site, calling("getVerse", ref="Psalm 3:1 (Muestra)"))
    assert verse["structuredContent"]["source"] == "muestra"


def test_a_problem_or_a_bad_argument_is_an_error_for_the_model(layouts):
    cases = {
        "verse_out_of_range: The verses of John 3 run from 1 to 36.": calling("getVerse", ref="John 3:99"),
        "Ask getPassage for it.": calling("getVerse", ref="John 1:50-2:3"),
        "does not have the translation NIV. Its editions are": calling("getPassage", ref="John 3:16 NIV"),
        "the translation constructor. Its editions are kjv-small": calling("search", q="God", source="constructor"),
        "source_not_ingested": calling("getVerse", ref="jn.3.16", source="geneva-1599"),
        "ref_unparseable": calling("getVerse", ref="../../_headers"),
        "no argument 'translation'. Its arguments are: ref, source.": calling("getVerse", ref="a", translation="NIV"),
        "no argument '__proto__'": calling("listSources", __proto__=1),
        "getVerse needs the argument 'ref'.": message("tools/call", name="getVerse"),
        "'ref' must be a string": calling("getVerse", ref=["jn.3.16"]),
        "at most 2000 characters": calling("checkQuote", text="a" * 2001),
        "from 1 to 50": calling("search", q="God", limit=True),
        "'offset' must be a whole number": calling("search", q="God", offset=1.5),
        "one of OT, NT, DC": calling("search", q="God", testament={}),
        "Ask for less": calling("getPassage", ref="Ps 119; Ps 119; Ps 119; Ps 119"),
    }
    for words, result in zip(cases, results(layouts[0], *cases.values()), strict=True):
        assert result["isError"] and words in result["content"][0]["text"], (words, result)


def test_a_message_that_cannot_be_answered_is_a_json_rpc_error(small_site):
    ping, listing = message("ping"), message("tools/list", _meta=STATELESS)
    cases = [({"method": method, "target": "/mcp"}, 405, -32600) for method in ("GET", "DELETE")]
    cases += [(post(body), 400, -32700) for body in ("", "{", '"\\ud800"', "1e999", "[" * 2000 + "]" * 2000)]
    cases += [(post(body), 400, -32600) for body in ([], [ping] * 11, "null", {"id": 1}, ping | {"params": []})]
    cases += [(post(ping | {"id": wrong}), 400, -32600) for wrong in (None, True, 1.5, 2**60, [])]
    cases += [
        (post(json.dumps(ping) + " " * 33_000), 413, -32600),
        (post(message("resources/list")), 200, -32601),
        (stateless("ping"), 404, -32601),
        (post(calling("constructor")), 200, -32602),
        (post(message("tools/call", name="search", arguments="God")), 200, -32602),
        (post(message("prompts/get", name="cite")), 200, -32602),
        (post(message("prompts/get", name=["cite"])), 200, -32602),
        (post(message("tools/list"), mcp={"mcp-protocol-version": "2026-07-28"}), 400, -32602),
        (post(message("tools/list", _meta={f"{META}protocolVersion": 5})), 400, -32602),
        (post(listing, mcp={"mcp-method": "tools/call"}), 400, -32020),
        (post(listing, mcp={"mcp-protocol-version": "2025-11-25"}), 400, -32020),
        (post(ping, mcp={"mcp-protocol-version": "2031-01-01"}), 400, -32022),
    ]
    replies = asking.in_quickjs(small_site, [request for request, _, _ in cases])
    for (request, *expected), reply in zip(cases, replies, strict=True):
        assert [reply.status, reply.json["error"]["code"]] == expected, request
        assert reply.headers["cache-control"] == "no-store"
    assert replies[0].headers["allow"] == "POST, OPTIONS"
    assert "2025-11-25" in replies[-1].json["error"]["data"]["supported"]


def test_versions_are_negotiated_and_notifications_accepted(small_site):
    offers = [message("initialize", protocolVersion=each) for each in ("2025-06-18", "2024-11-05", "2026-07-28", None)]
    found = asking.in_quickjs(small_site, [stateless("server/discover")])[0].json["result"]
    *agreed, pong, prompt = results(
        small_site,
        *offers,
        message("ping") | {"id": "é"},
        message("prompts/get", name="cite", arguments={"ref": "{ref} $&"}),
    )
    assert [each["protocolVersion"] for each in agreed] == ["2025-06-18", *["2025-11-25"] * 3]
    assert (pong, found["supportedVersions"][0], found["resultType"]) == ({}, "2026-07-28", "complete")
    assert "reference: {ref} $&\n" in prompt["messages"][0]["content"]["text"]
    notice = post({"jsonrpc": "2.0", "method": "notifications/initialized"})
    accepted, preflight = asking.in_quickjs(small_site, [notice, {"method": "OPTIONS", "target": "/mcp"}])
    assert (accepted.status, accepted.body, preflight.status) == (202, "", 204)
    assert "Mcp-Method" in preflight.headers["access-control-allow-headers"]


def test_the_latest_version_needs_each_of_its_headers(small_site, ask):
    whole = stateless("tools/call", name="listSources")
    lacking = [
        whole | {"mcp": {key: value for key, value in whole["mcp"].items() if key != name}} for name in whole["mcp"]
    ]
    encoded = whole | {"mcp": whole["mcp"] | {"mcp-name": "=?base64?bGlzdFNvdXJjZXM=?="}}
    *refused, plain, decoded = ask(small_site, [*lacking, whole, encoded])
    assert [(reply.status, reply.json["error"]["code"]) for reply in refused] == [(400, -32020)] * 3
    assert plain.json["result"] == decoded.json["result"]


def test_a_batch_is_answered_in_the_one_version_that_has_them(small_site, ask):
    notice, verse = {"jsonrpc": "2.0", "method": "notifications/initialized"}, calling("getVerse", ref="John 11:35")
    batch = [notice, verse, message("ping") | {"id": 8}, 1, message("initialize") | {"id": 9}]
    versions = [{}, {"mcp-protocol-version": "2025-03-26"}, {"mcp-protocol-version": "2025-06-18"}]
    requests = [*(post(batch, mcp=each) for each in versions), post([notice]), post(batch[1:3], failing="jn.11")]
    unnamed, named, later, notices, unread = ask(small_site, requests)
    assert unnamed.json == named.json
    outcomes = [(each["id"], each.get("error", {}).get("code")) for each in named.json]
    assert outcomes == [(7, None), (8, None), (None, -32600), (9, -32600)]
    assert named.json[0]["result"]["structuredContent"]["text"] == "Jesus wept."
    assert (later.status, notices.status, notices.body) == (400, 202, "")
    assert (unread.json[0]["error"]["code"], unread.json[1]["result"]) == (-32603, {})


def test_a_page_of_another_site_may_call_only_the_public_address(small_site, ask):
    cases = [
        ("127.0.0.1:1611", "https://example.org", 200),
        ("127.0.0.1:1611", "http://localhost:6274", 200),
        ("127.0.0.1:1611", "https://other.example", 403),
        ("127.0.0.1:1611", "http://localhost.other.example", 403),
        ("rebound.example:1611", "http://rebound.example:1611", 403),
        ("example.org", "https://other.example", 200),
        ("harness", "https://other.example", 200),
        ("example.org", "null", 403),
    ]
    replies = ask(
        small_site, [post(message("ping"), mcp={"host": host, "origin": origin}) for host, origin, _ in cases]
    )
    assert [reply.status for reply in replies] == [status for *_, status in cases]


def test_the_longest_quotation_fits_in_escapes(small_site):
    (result,) = results(small_site, calling("checkQuote", text="𐌰𐌱𐌲𐌳" * 500, ref="jn.3.16"))
    assert result["structuredContent"]["verdict"] == "not_found"


def test_a_file_that_cannot_be_read_is_no_answer_about_the_text(small_site):
    (reply,) = asking.in_quickjs(small_site, [post(calling("getVerse", ref="jn.3.16"), failing="verses")])
    assert (reply.status, reply.json["title"]) == (503, "store_unavailable")


@pytest.mark.slow
def test_a_cold_call_stays_within_the_reads_of_an_edge_function(whole_site):
    names = "Adam Noah Moses Aaron David Saul Job Ruth Esther Paul Peter James Mary Cain Abel Levi Dan Gad Eli Lot"
    hard = [calling("search", q=query, limit=50) for query in (names, "the Lord", "love thy neighbour as yourself")]
    hard += [calling("getPassage", ref="Ps " + ";".join(f"{n}:1" for n in range(1, 41)))]
    hard += [calling("checkQuote", text=names, ref="Ps 1-20"), calling("checkQuote", text="and the Lord said unto him")]
    for reply in asking.in_node(whole_site, [post(each, failing="") for each in hard]):
        assert not reply.json["result"]["isError"] and len(reply.reads) <= 50


@pytest.mark.slow
def test_harnessd_with_a_store_serves_it_too(site, tmp_path):
    with servers.linker(site, tmp_path / "store.sqlite") as origin:
        official.assert_serves_mcp(origin)


def test_verify_finds_a_changed_description(dist):
    tools = dist / "agents/tools.json"
    changed = tools.read_text().replace("instead of quoting", "before quoting")
    tools.unlink()
    tools.write_text(changed)
    assert "agents/tools.json" in harness("verify", dist, status=1)
