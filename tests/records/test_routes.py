"""The linker API's routes, in both engines and both dialects."""

import json
import random
from base64 import b64encode

import jsonschema
import pytest
from openapi_spec_validator import validate

from generator.records import hashes
from generator.verify.signatures.chain import Signed, raw, text
from tests.resolver.asking import in_quickjs
from tests.sites import load

KINDS = {"agent": hashes.AGENT, "entry": hashes.ENTRY, "action": hashes.ACTION, "dna": hashes.DNA}
UNKNOWN = {name: hashes.of(kind, b"unknown").text for name, kind in KINDS.items()}


def post(home, body):
    body = body if isinstance(body, str) else json.dumps(body)
    return {"method": "POST", "target": f"/{home}/must_get_agent_activity", "body": body}


def chain_of(signed):
    activity = load(signed.dist / signed.home / "agent_activity" / signed.publisher)
    return [text(raw(each, is_hash=True)) for _, each in activity["valid_activity"]["Hashes"]]


def test_links(signed):
    [books] = in_quickjs(signed.dist, [f"/{signed.home}/links?base={signed.root}"])
    assert [raw(link["tag"]) for link in books.json] == [b"ps", b"jn", b"jd"]
    john = text(raw(books.json[1]["target"], is_hash=True))
    cases = {
        "": [b"jn.1", b"jn.11"],
        "zome_index=0&type=1": [b"jn.1", b"jn.11"],
        "zome_index=0&type=0": [],
        "zome_index=0&type=65535": [],
        "zome_index=1": [],
        "tag=am4uMQ%3D%3D": [b"jn.1", b"jn.11"],
        "tag=am4uMTE": [b"jn.11"],
        "tag=+/-_": [],
        f"tag={b64encode(b'a' * 1000).decode()}": [],
    }
    asked = [f"/{signed.home}/{route}?base={john}&{query}" for query in cases for route in ("links", "count_links")]
    replies = in_quickjs(signed.dist, asked)
    for tags, listed, counted in zip(cases.values(), replies[::2], replies[1::2], strict=True):
        assert [raw(link["tag"]) for link in listed.json] == tags
        made_by = [link["create_link_hash"] for link in listed.json]
        assert counted.json == (made_by if signed.real else {"count": len(tags)})


def test_activity_from_any_action_back(signed):
    chain = chain_of(signed)
    asked = [post(signed.home, {"agent": signed.publisher, "chain_top": top}) for top in chain]
    numbers = {"agent": signed.publisher, "chain_top": chain[-1]}
    asked.append(post(signed.home, {key: list(raw(value, is_hash=True)) for key, value in numbers.items()}))
    *replies, by_numbers = in_quickjs(signed.dist, asked)
    for n, reply in enumerate(replies):
        assert [text(Signed(each["action"]).hash) for each in reply.json["Activity"]["activity"]] == chain[n::-1]
    assert by_numbers.body == replies[-1].body


def test_what_is_unknown_is_empty_and_not_kept(signed):
    top, elsewhere = {"agent": signed.publisher, "chain_top": UNKNOWN["action"]}, f"dht/{UNKNOWN['dna']}"
    not_found = {"ChainTopNotFound": list(raw(UNKNOWN["action"], is_hash=True))} if signed.real else None
    cases = [
        (f"/{signed.home}/record/{UNKNOWN['action']}", None),
        (f"/{signed.home}/details/{UNKNOWN['entry']}", None),
        (f"/{elsewhere}/record/{signed.root}", None),
        (f"/{signed.home}/agent_activity/{UNKNOWN['agent']}?request=status", None),
        (f"/{signed.home}/links?base={signed.publisher}", []),
        (f"/{elsewhere}/count_links?base={signed.root}", [] if signed.real else {"count": 0}),
        (post(elsewhere, top), None),
        (post(signed.home, top), not_found),
        ("/k2/peers", []),
    ]
    for (asked, wanted), reply in zip(cases, in_quickjs(signed.dist, [asked for asked, _ in cases]), strict=True):
        assert (reply.status, reply.json, reply.headers["cache-control"]) == (200, wanted, "public, max-age=300"), asked


def test_errors(signed):
    home, links = signed.home, f"/{signed.home}/links?base={signed.root}"
    good = {"agent": signed.publisher, "chain_top": chain_of(signed)[0]}
    malformed = ["x", "constructor", signed.root.lower(), signed.root[:-1], f"{signed.root}%0A", signed.publisher]
    bodies = ["", "{", "[]", "null", "[" * 9000, json.dumps(good) + " " * 20_000, {}, good | {"agent": [256] * 39}]
    cases = {
        400: [
            *(f"/{home}/record/{each}" for each in malformed),
            *(f"{links}&{query}" for query in ("type=0", "zome_index=256", "zome_index=-1", "tag=a", "tag=%21%21")),
            *(post(home, body) for body in (*bodies, good | {"chain_top": signed.root})),
            f"{links}&tag={'A' * 1336}",
            f"/{home}/links",
            f"/dht/{signed.root}/record/{signed.root}",
            f"/{home}/agent_activity/{signed.publisher}?request=all",
            "/api/uhC0k/zome/call",
        ],
        404: [
            "/dht",
            f"/{home}",
            "/k2/constructor",
            "/k2/space/a/peers",
            {"method": "POST", "target": f"/{home}/publish"},
        ],
        405: [f"/{home}/must_get_agent_activity", {"method": "POST", "target": links}],
        500: [
            {"target": f"/{home}/record/{signed.root}", "failing": "dht/"},
            {"target": links, "failing": "records/links"},
            post(home, good) | {"failing": "records/index"},
        ],
        503: [f"/api/{signed.dna}/zome/call?payload=e30=", f"/sources/kjv-small/api/{UNKNOWN['dna']}/a/b"],
    }
    asked = [(status, each) for status, listed in cases.items() for each in listed]
    for (status, each), reply in zip(asked, in_quickjs(signed.dist, [each for _, each in asked]), strict=True):
        assert (reply.status, list(reply.json), reply.json.get("code")) == (status, ["error", "code"], status), each
        assert reply.headers["access-control-allow-origin"] == "*"


def test_zome_calls_shadow_nothing(small_site):
    verse, miss = in_quickjs(small_site, ["/api/v1/verses/jn.3.16", "/api/v2/verses/jn.3.16"])
    assert (verse.json["ref"], miss.json["title"]) == ("jn.3.16", "not_found")


def test_both_languages_check_a_hashs_last_bytes(small_site):
    chance = random.Random(7)
    good = [hashes.wrap(hashes.ENTRY, chance.randbytes(32)) for _ in range(100)]
    bad = [hashes.Hash((int.from_bytes(each) ^ 1 << chance.randrange(36 * 8)).to_bytes(39)) for each in good]
    replies = in_quickjs(small_site, [f"/dht/{UNKNOWN['dna']}/record/{each.text}" for each in good + bad])
    assert [reply.status for reply in replies] == [200] * 100 + [400] * 100


def test_every_answer_fits_openapi(signed):
    spec, chain = load(signed.dist / "openapi.json"), chain_of(signed)
    validate(spec)
    home, each_hash = f"/{signed.home}", [chain[0], chain[2], chain[-1], signed.root]
    asked = {
        "getRecord": [f"{home}/record/{each}" for each in each_hash],
        "getDetails": [f"{home}/details/{each}" for each in each_hash],
        "getLinks": [f"{home}/links?base={signed.root}"],
        "countLinks": [f"{home}/count_links?base={signed.root}"],
        "getAgentActivity": [f"{home}/agent_activity/{signed.publisher}?request={each}" for each in ("full", "status")],
        "mustGetAgentActivity": [post(signed.home, {"agent": signed.publisher, "chain_top": chain[-1]})],
        "getNetworkStatus": ["/k2/status"],
        "getTransportStats": ["/k2/transport/stats"],
    }
    operations = {each["operationId"]: each for item in spec["paths"].values() for each in item.values()}
    listed = [(name, each) for name, requests in asked.items() for each in requests]
    for (name, _), reply in zip(listed, in_quickjs(signed.dist, [each for _, each in listed]), strict=True):
        schema = operations[name]["responses"]["200"]["content"]["application/json"]["schema"]
        validator = jsonschema.Draft202012Validator(schema | {"components": spec["components"]})
        assert reply.json
        validator.validate(reply.json)
        with pytest.raises(jsonschema.ValidationError):
            validator.validate({})
