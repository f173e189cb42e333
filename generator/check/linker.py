"""The rules of the linker API's read side."""

import json
from base64 import b64encode
from typing import Any
from urllib.parse import quote

import httpx

from generator.check.probe import SHORT, YEAR, Probe, Skipped, header, need
from generator.fetch.mounts import DISCOVERY
from generator.verify.signatures.chain import ACTION, DNA, ENTRY, Signed, entry_hash, hash_of, raw, text

_NOWHERE = {kind: text(hash_of(kind, "nothing")) for kind in (ENTRY, ACTION, DNA)}


class Signing:
    """The first source that is signed."""

    def __init__(self, probe: Probe) -> None:
        others = [each for each in probe.sources if each["status"] == "pinned" and each["id"] != probe.corpus["source"]]
        prefixes = ["", *(f"sources/{each['id']}/" for each in others)]
        documents = (probe.json(prefix + DISCOVERY) for prefix in prefixes)
        if not (discovery := next((each for each in documents if "records" in each), None)):
            raise Skipped("no source is signed")
        self.corpus, self.home = discovery["corpus"], f"dht/{discovery['records']['dna']}"
        self.publisher, self.root = discovery["records"]["publisher"], discovery["records"]["root"]
        self.record = probe.json(f"{self.home}/record/{self.root}")
        self.linker_dialect = "signed_action" in self.record
        self.signed = Signed(self.record.get("signed_action", self.record))
        self.activity = f"{self.home}/agent_activity/{self.publisher}"


def _refusal(response: httpx.Response, status: int) -> None:
    need(response.status_code == status, f"{response.url.path} answered {response.status_code}, not {status}")
    header(response, "Content-Type", "application/json")
    header(response, "Access-Control-Allow-Origin", "*")
    need(response.json()["code"] == status and response.json()["error"], f"{response.url.path} lacks error or code")


def records(probe: Probe) -> None:
    """A record and its details are found by entry hash and by action hash, with their headers"""
    site = Signing(probe)
    entry, action = site.record["entry"].get("Present", site.record["entry"]), text(site.signed.hash)
    need(text(entry_hash(raw(entry["entry"]))) == site.root, "the corpus entry has another hash")
    for prefix in ("", f"sources/{site.corpus['source']}/"):
        probe.same(f"{prefix}{site.home}/record/{action}", f"{site.home}/record/{site.root}")
    need(probe.json(f"{site.home}/details/{action}")["content"]["record"] == site.record, "its details differ")
    need(probe.json(f"{site.home}/details/{site.root}")["type"] == "Entry", "the entry has no details")
    listed = probe.json(site.activity)["valid_activity"]["Hashes"][site.signed.action["action_seq"]]
    need(raw(listed[1], is_hash=True) == site.signed.hash, "the publisher's activity lacks the corpus")
    caches = {f"{site.home}/record/{action}": YEAR, f"{site.home}/details/{site.root}": SHORT, site.activity: SHORT}
    for path, cache in caches.items():
        wanted = {"Content-Type": "application/json", "Cache-Control": cache, "Access-Control-Allow-Origin": "*"}
        for name, value in (wanted | {"X-Harness-Root": site.corpus["merkleRoot"]}).items():
            header(probe.get(path), name, value)
    if probe.static:
        answer = probe.remote.request(f"{site.home}/links?base={site.root}")
        need(answer.status_code != 404, "links answers 404, which a client takes for no links")


def links(probe: Probe) -> None:
    """Links are listed and counted by base, zome_index, type and tag"""
    site = Signing(probe)
    books = probe.json(f"{site.home}/links?base={site.root}")
    need(len(books) == site.corpus["books"], "the corpus does not link to each book")
    tag = raw(books[-1]["tag"])
    for query, wanted in {
        "zome_index=0&type=0": books,
        "zome_index=0&type=1": [],
        "zome_index=1": [],
        f"tag={quote(b64encode(tag))}": [book for book in books if raw(book["tag"]).startswith(tag)],
    }.items():
        need(probe.json(f"{site.home}/links?base={site.root}&{query}") == wanted, f"{query} gives other links")
    count: Any = [book["create_link_hash"] for book in books] if site.linker_dialect else {"count": len(books)}
    need(probe.json(f"{site.home}/count_links?base={site.root}") == count, "count_links disagrees")
    _refusal(probe.remote.request(f"{site.home}/links?base={site.root}&type=0"), 400)


def activity(probe: Probe) -> None:
    """An agent's activity is given as a status alone, and by POST from any action back"""
    site = Signing(probe)
    full, status = probe.json(site.activity), probe.json(f"{site.activity}?request=status")
    need((status["valid_activity"], status["status"]) == ("NotRequested", full["status"]), "request=status is ignored")
    hashes, path = [each for _, each in full["valid_activity"]["Hashes"][3::-1]], f"{site.home}/must_get_agent_activity"
    body = json.dumps({"agent": site.publisher, "chain_top": hashes[0]}).encode()
    response = probe.remote.request(path, "POST", {"Content-Type": "application/json"}, body)
    need(response.status_code == 200, f"POST answered {response.status_code}")
    found = [Signed(each["action"]).hash for each in response.json()["Activity"]["activity"]]
    need(found == [raw(each, is_hash=True) for each in hashes], "POST gives other actions")
    preflight = probe.remote.request(path, "OPTIONS", {"Access-Control-Request-Method": "POST"})
    need("POST" in preflight.headers.get("Access-Control-Allow-Methods", ""), "a preflight does not allow POST")


def unknown(probe: Probe) -> None:
    """An unknown hash gives null or [], and a malformed one 400"""
    homes = [f"dht/{_NOWHERE[DNA]}"]
    if "records" in (discovery := probe.json(DISCOVERY)):
        homes.append(f"dht/{discovery['records']['dna']}")
    for home in homes:
        for path, wanted in {f"record/{_NOWHERE[ACTION]}": "null", f"links?base={_NOWHERE[ENTRY]}": "[]"}.items():
            need(probe.get(f"{home}/{path}").text == wanted, f"/{home}/{path} is not empty")
            header(probe.get(f"{home}/{path}"), "Cache-Control", SHORT)
        _refusal(probe.remote.request(f"{home}/details/{_NOWHERE[ENTRY][:-4]}AAAA"), 400)


def network(probe: Probe) -> None:
    """/k2 reports no network, and a zome call gets 503"""
    need(probe.json("k2/status")["connected"] is False and probe.json("k2/peers") == [], "it claims a network")
    _refusal(probe.remote.request("k2/space/none/status"), 404)
    _refusal(probe.remote.request(f"api/{_NOWHERE[DNA]}/zome/call"), 503)


STATIC_RULES = (records,)
RESOLVER_RULES = (links, activity, unknown, network)
