"""Tokens, capabilities and revocation, /admin/agents, and /k2."""

from base64 import urlsafe_b64encode

import pytest
from websockets.exceptions import ConnectionClosed

from generator.records import hashes
from tests.linker.serving import SECRET, bearer, in_thread, refusal
from tests.records.authors import DNA, Author, ops_of
from tests.sites import harness, load, sign, small_corpus

ANN, BEN = Author(1), Author(2)
OTHER_DNA = hashes.of(hashes.DNA, b"other")
RECORD = f"/dht/{DNA.text}/record/{ANN.records[2].hash.text}"


def test_only_a_session_that_may_write_stores_anything(secret_linker):
    linker, ops = secret_linker, ops_of(*ANN.records)
    ann, ben = linker.join(ANN, ["dht_read"]), linker.join(BEN)
    for headers in ({}, bearer("0" * 64), bearer(SECRET), {"Authorization": ann.token}):
        refusal(linker.publish(ops, headers), 401)
    assert "dht_write" in refusal(linker.publish(ops, ann.headers), 403)
    assert "not registered" in refusal(linker.publish(ops, ben.headers, OTHER_DNA), 403)
    assert linker.publish(ops, ben.headers).json()["failed"] == len(ops)
    assert linker.get(RECORD, ann.headers).json() is None

    linker.allow(ANN, ["dht_write"])
    assert linker.publish(ops, ann.headers).json()["published"] == len(ops)
    assert "dht_read" in refusal(linker.get(RECORD, ann.headers), 403)
    assert "k2" in refusal(linker.get("/k2/peers", ann.headers), 403)
    stored = linker.get(RECORD, ben.headers)
    assert stored.json()["action"]["author"] == ANN.agent.text
    assert stored.headers["cache-control"] == "no-store"
    for body in (b"", b"[]", b'{"ops": 1}'):
        refusal(linker.request("POST", f"/dht/{DNA.text}/publish", content=body, headers=ann.headers), 400)
    refusal(linker.request("POST", "/dht/uhC0k/publish", json={"ops": []}, headers=ann.headers), 400)
    refusal(linker.get(f"/dht/{DNA.text}/publish", ann.headers), 405)


def test_a_registration_reaches_all_of_an_agents_sessions_and_a_disconnection_ends_them(secret_linker):
    linker = secret_linker
    first, second, ben = linker.join(ANN), linker.connect(), linker.join(BEN)
    second.sign_in(ANN)
    refusal(linker.get(RECORD, second.headers), 403)
    first.register(ANN)
    assert linker.get(RECORD, second.headers).status_code == 200
    first.register(ANN, kind="unregister")
    for client in (first, second):
        refusal(linker.get(RECORD, client.headers), 403)

    second.register(ANN)
    first.connection.close()
    assert second.has_no_mail()
    for client in (first, second):
        refusal(linker.get(RECORD, client.headers), 401)
    second.sign_in(ANN)
    replaced = second.headers
    second.sign_in(ANN)
    assert [linker.get(RECORD, sent).status_code for sent in (replaced, second.headers, ben.headers)] == [401, 200, 200]
    second.sign_in(BEN)
    refusal(linker.get(RECORD, second.headers), 403)


def test_removing_an_agent_revokes_it_and_the_list_survives_a_restart(small_site, tmp_path):
    with in_thread(small_site, tmp_path / "store", secret=SECRET) as linker:
        ann = linker.join(ANN)
        linker.allow(BEN, ["k2", "dht_read", "k2"], label="Bén")
        assert linker.admin("DELETE", agent_pubkey=ANN.agent.text).status_code == 204
        refusal(linker.get(RECORD, ann.headers), 401)
        with pytest.raises(ConnectionClosed, match="no longer allowed"):
            ann.receive()
        refusal(linker.admin("DELETE", agent_pubkey=ANN.agent.text), 404)
    with in_thread(small_site, tmp_path / "store", secret=SECRET) as linker:
        listed = {"agent_pubkey": BEN.agent.text, "capabilities": ["dht_read", "k2"], "label": "Bén"}
        assert linker.admin("GET").json() == {"agents": [listed]}


def test_the_admin_api_refuses(secret_linker, open_linker):
    token = secret_linker.join(ANN).token
    good = {"agent_pubkey": BEN.agent.text, "capabilities": []}
    for method in ("GET", "POST", "DELETE"):
        refusal(open_linker.admin(method, **good), 404)
        for headers in ({}, {"Authorization": "Bearer"}, bearer(SECRET[:-1]), bearer(token)):
            refusal(secret_linker.request(method, "/admin/agents", json=good, headers=headers), 401)
    for name, bad in [("agent_pubkey", DNA.text), ("capabilities", "k2"), ("capabilities", [{}]), ("label", "x" * 201)]:
        assert name in refusal(secret_linker.admin("POST", **good | {name: bad}), 400)
    refusal(secret_linker.admin("PUT"), 405)
    assert len(secret_linker.admin("GET").json()["agents"]) == 1


@pytest.mark.slow
def test_no_spelling_of_a_path_gets_round_the_token(start_linker, tmp_path):
    corpus = small_corpus(tmp_path / "corpus", ["jd.1"])
    sign(corpus, "kjv-small")
    harness("build", "--corpus", corpus, "--out", "dist", "--base-url", "https://example.org/bible")
    records = load("dist/.well-known/harness.json")["records"]
    edition, linker = hashes.parse(records["dna"], hashes.DNA), start_linker(tmp_path / "dist", secret=SECRET)
    ann = linker.join(ANN)
    ann.register(ANN, edition)
    for path in (f"dht/{edition.text}/record/{records['root']}", RECORD[1:], "k2/status", "k2/peers"):
        encoded = "".join(f"%{ord(letter):02x}" for letter in path)
        for prefix in ("/", "/bible/", "/sources/kjv-small/", "/bible/sources/none/", "/%73ources%2Fx%2F"):
            for spelled in (prefix + path, prefix + path + "/", prefix + encoded):
                refusal(linker.get(spelled), 401)
                assert linker.get(spelled, ann.headers).status_code == 200
        refusal(linker.get("/" + path.upper()), 401)
        refusal(linker.get("/" + path, {"Host": "harness"}), 401)
        for spelled in (f"//{path}", f"/%2e/{path}", f"/x/%2e%2e/{path}", f"/sources/a/sources/b/{path}"):
            assert linker.get(spelled).status_code == 404
    for path in ("/health", "/api/v1/verses/jd.1.1", "/api/v1/verses/Jude%201:1"):
        assert linker.get(path).status_code == 200
    refusal(linker.get(f"/api/{DNA.text}/zome/function"), 503)
    assert "signed edition" in linker.publish([{}], ann.headers, edition).json()["results"][0]["error"]


def test_k2_reports_the_registered_agents_and_no_peers(secret_linker):
    ann, ben = secret_linker.join(ANN), secret_linker.join(BEN)
    space, *agents = (urlsafe_b64encode(of.core).decode().rstrip("=") for of in (DNA, ANN.agent, BEN.agent))

    def report(path):
        return secret_linker.get(f"/k2/{path}", ann.headers)

    assert report("status").json().items() >= {"connected": False, "active_spaces": 1, "total_peers": 0}.items()
    assert report(f"space/{space}/status").json() == {"space_id": space, "local_agents": 2, "peer_count": 0}
    assert report(f"space/{space}/local-agents").json() == sorted(agents)
    assert report(f"space/{DNA.text}/peers").json() == report("peers").json() == []
    assert report("transport/stats").json()["transport_stats"]["connections"] == []
    refusal(report(f"space/{space}/other"), 404)
    ann.register(ANN, kind="unregister")
    ben.register(BEN, kind="unregister")
    assert report("status").json()["active_spaces"] == 0
    for name in ("status", "peers", "local-agents"):
        refusal(report(f"space/{space}/{name}"), 404)
