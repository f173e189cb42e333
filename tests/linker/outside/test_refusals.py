"""Each test has one thing wrong. Where it can, it then shows that the same op is stored once that is put right."""

import sqlite3
import time
from base64 import urlsafe_b64encode
from contextlib import closing, contextmanager
from functools import partial

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests import servers
from tests.linker.outside import stranger
from tests.linker.outside.stranger import ACTION, DNA, SECRET, Agent, allow, bearer, exchange, publish, signed_in, text

pytestmark = pytest.mark.slow

GROUP = stranger.hash_of(DNA, "a study group")


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("refusals") / "store.db"


@pytest.fixture(scope="module")
def http(small_site, store):
    with servers.linker(small_site, store, secret=SECRET) as origin, httpx.Client(base_url=origin) as client:
        yield client


@pytest.fixture
def agent(http, request):
    agent = Agent(request.node.name, GROUP)
    allow(http, agent)
    return agent


@pytest.fixture
def session(http, agent):
    with signed_in(http, agent) as headers:
        assert publish(http, headers, GROUP, *agent.genesis).json()["published"] == 3
        yield headers


def contents(store):
    with closing(sqlite3.connect(store)) as database:
        return list(database.iterdump())


@contextmanager
def unchanged(store):
    before = contents(store)
    yield
    assert contents(store) == before


def assert_stored(http, store, headers, op):
    before = contents(store)
    assert publish(http, headers, GROUP, op).json()["results"] == [{"success": True}]
    assert contents(store) != before


def assert_op_refused(http, store, headers, op, reason):
    with unchanged(store):
        answer = publish(http, headers, GROUP, op).json()
    assert [answer[key] for key in ("success", "queued", "failed", "published")] == [False, 0, 1, 0]
    [result] = answer["results"]
    assert result["success"] is False and reason in result["error"]


def assert_error(response, status):
    assert (response.status_code, response.json()["code"]) == (status, status)
    assert response.json().keys() == {"error", "code"}


def test_a_forged_signature(http, store, agent, session):
    record = agent.create("a note")
    assert_op_refused(http, store, session, Agent("a forger", GROUP).op(*record), "signature")
    assert_stored(http, store, session, agent.op(*record))


def test_another_author(http, store, session):
    other = Agent("another author", GROUP)
    allow(http, other)
    with signed_in(http, other) as own_session:
        assert_op_refused(http, store, session, other.genesis[0], "author")
        assert_stored(http, store, own_session, other.genesis[0])


def test_a_wrong_entry(http, store, agent, session):
    action, entry = agent.create("what was signed")
    assert_op_refused(http, store, session, agent.op(action, stranger.app_entry("something else")), "entry")
    assert_stored(http, store, session, agent.op(action, entry))


def test_a_fork(http, store, agent, session):
    first = agent.op(*agent.create("one way"))
    agent.actions.pop()
    second = agent.op(*agent.create("another way"))
    assert_stored(http, store, session, first)
    assert_op_refused(http, store, session, second, "fork")


def test_a_replayed_challenge(http, store, agent):
    hello = {"type": "auth", "agent_pubkey": text(agent.hash)}
    with unchanged(store), stranger.open_socket(http) as first, stranger.open_socket(http) as second:
        answer = agent.answer(exchange(first, **hello))
        assert exchange(first, **answer)["type"] == "auth_ok"
        assert exchange(first, **answer)["type"] in ("auth_error", "error")
        challenge = exchange(second, **hello)
        assert exchange(second, **answer)["type"] == "auth_error"
        # That try has used the challenge up.
        assert exchange(second, **agent.answer(challenge))["type"] in ("auth_error", "error")
        cell = {"dna_hash": text(GROUP), "agent_pubkey": text(agent.hash)}
        assert exchange(second, type="register", **cell)["type"] == "error"
        assert exchange(second, **agent.answer(exchange(second, **hello)))["type"] == "auth_ok"


def test_a_token_revoked_by_removing_its_agent(http, store, agent, session):
    op, body = agent.op(*agent.create("a note")), {"agent_pubkey": text(agent.hash)}
    with stranger.open_socket(http) as socket:
        assert exchange(socket, **agent.answer(exchange(socket, type="auth", **body)))["type"] == "auth_ok"
        assert http.request("DELETE", "/admin/agents", json=body, headers=bearer(SECRET)).status_code == 204
        with pytest.raises(ConnectionClosed):
            while True:
                socket.recv(timeout=30)
    allow(http, agent)
    with unchanged(store):
        assert_error(publish(http, session, GROUP, op), 401)
    with signed_in(http, agent) as new_session:
        assert_stored(http, store, new_session, op)


def test_a_token_revoked_by_hanging_up(http, store, agent):
    with signed_in(http, agent) as session:
        assert http.get("/k2/status", headers=session).status_code == 200
    # The server learns that the socket has closed a moment after we do.
    for _ in range(200):
        if http.get("/k2/status", headers=session).status_code != 200:
            break
        time.sleep(0.05)
    with unchanged(store):
        assert_error(publish(http, session, GROUP, *agent.genesis), 401)


@pytest.mark.parametrize("headers", [{}, bearer("0" * 64), bearer(SECRET)], ids=["none", "made up", "the secret"])
def test_no_session(http, store, agent, headers):
    with unchanged(store):
        assert_error(publish(http, headers, GROUP, *agent.genesis), 401)


@pytest.mark.parametrize("missing", ["dht_write", "dht_read", "k2"])
def test_a_missing_capability(http, store, agent, missing):
    requests = {
        "dht_write": lambda session: publish(http, session, GROUP, *agent.genesis),
        "dht_read": lambda session: http.get(f"/dht/{text(GROUP)}/agent_activity/{text(agent.hash)}", headers=session),
        "k2": lambda session: http.get("/k2/status", headers=session),
    }
    refused = requests.pop(missing)
    allow(http, agent, list(requests))
    with signed_in(http, agent) as session:
        with unchanged(store):
            assert_error(refused(session), 403)
        assert [request(session).status_code for request in requests.values()] == [200, 200]


def test_every_route_of_the_api_page_asks_for_a_token_or_is_open(http, agent, session):
    head, space = text(stranger.hash_of(ACTION, agent.actions[-1])), urlsafe_b64encode(GROUP[3:35]).decode().rstrip("=")
    reads = [f"record/{head}", f"details/{head}", f"links?base={head}", f"count_links?base={head}"]
    paths = [f"/dht/{text(GROUP)}/{read}" for read in (*reads, f"agent_activity/{text(agent.hash)}")]
    paths += ["/k2/status", "/k2/peers", "/k2/transport/stats"]
    paths += [f"/k2/space/{space}/{report}" for report in ("status", "peers", "local-agents")]
    chain = {"agent": text(agent.hash), "chain_top": head}
    requests = [partial(http.get, path) for path in paths]
    for request in [*requests, partial(http.post, f"/dht/{text(GROUP)}/must_get_agent_activity", json=chain)]:
        assert_error(request(), 401)
        answer = request(headers=session)
        assert answer.status_code == 200 and answer.json() is not None
    for malformed in ("record/uhCkk", "links", f"links?base={head}&type=1", f"count_links?base={head}&type=1"):
        assert_error(http.get(f"/dht/{text(GROUP)}/{malformed}", headers=session), 400)
    assert http.get("/health").json()["status"] == "ok"
    assert_error(http.get(f"/api/{text(GROUP)}/zome/function"), 503)


def test_an_unregistered_dna(http, store, agent, session, request):
    elsewhere = Agent(request.node.name, stranger.hash_of(DNA, "another group"))
    with unchanged(store):
        assert_error(publish(http, session, elsewhere.dna, *elsewhere.genesis), 403)
        assert_error(http.get(f"/dht/{text(elsewhere.dna)}/links?base={text(agent.hash)}", headers=session), 403)
    with signed_in(http, elsewhere):
        assert publish(http, session, elsewhere.dna, *elsewhere.genesis).json()["published"] == 3
