"""harness note send and delete, against harnessd."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import httpx
import jsonschema
import pytest

from generator.features.notes import authoring
from generator.linker.client import LinkerClient, NoAnswerError
from generator.records import actions, keys, ops
from tests import servers
from tests.linker.test_moderation import DNA, note
from tests.sites import MARKUP, add_source, edit, excerpt, harness, load, sign, small_corpus

pytestmark = pytest.mark.slow

SECRET = "a secret for the tests alone"


class Site(NamedTuple):
    home: Path
    url: str

    def send(self, ref, text, *flags, key="my.key", status=0):
        return harness("note", "send", ref, text, "--key", key, "--to", self.url, *flags, status=status)

    def delete(self, note_id, key="my.key", status=0):
        return harness("note", "delete", note_id, "--key", key, "--to", self.url, status=status)

    def notes_by(self, agent):
        places = ("--store", self.home / "store.db", "--corpus", self.home / "corpus")
        found = json.loads(harness("note", "list", "--all", "--json", *places))
        return [(each["text"], each["status"]) for each in found if each["author"] == agent]


def publish(home):
    """Returns the publisher."""
    add_source(small_corpus(home / "corpus", ["ps.23"]), "unsigned", excerpt("jd.1"))
    publisher = sign(home / "corpus", "kjv-small")
    harness("build", "--corpus", home / "corpus", "--out", home / "dist")
    return publisher


def allow(url, agent, capabilities=("dht_read", "dht_write")):
    body = {"agent_pubkey": agent, "capabilities": capabilities, "label": "Reviewer"}
    httpx.post(f"{url}/admin/agents", json=body, headers={"Authorization": f"Bearer {SECRET}"}).raise_for_status()


@pytest.fixture(scope="module", params=[("api", None), ("linker", SECRET)], ids=["api-open", "linker-secret"])
def server(request, tmp_path_factory):
    (dialect, secret), home = request.param, tmp_path_factory.mktemp("notes")
    publish(home)
    with servers.linker(home / "dist", home / "store.db", "--dialect", dialect, secret=secret) as url:
        yield Site(home, url), secret


@pytest.fixture
def site(server):
    return server[0]


@pytest.fixture
def new_key(server):
    def make(file="my.key"):
        (site, secret), agent = server, harness("keygen", file).split()[0]
        if secret:
            allow(site.url, agent)
        return agent

    return make


@pytest.fixture
def client(site, new_key):
    new_key()
    with LinkerClient(site.url, keys.load(Path("my.key"))) as client:
        client.register(DNA)
        yield client


def test_from_send_to_a_verified_site(tmp_path):
    publisher, agent = publish(tmp_path), harness("keygen", "my.key").split()[0]
    with servers.linker(tmp_path / "dist", tmp_path / "store.db", secret=SECRET) as url:
        site = Site(tmp_path, url)
        refusal = site.send("Psalm 23:1", MARKUP, status=1)
        assert agent in refusal and "POST /admin/agents" in refusal
        allow(url, agent, ["dht_read"])
        assert "lacks the capability dht_write" in site.send("Psalm 23:1", MARKUP, status=1)
        allow(url, agent)
        note_id = site.send("Psalm 23:1", MARKUP).split()[0]
        assert f"{agent} (Reviewer)" in harness("note", "list", "--store", "store.db")
        harness("note", "accept", note_id[:12], "--store", "store.db")
        sign(tmp_path / "corpus", "kjv-small")
        harness("build")
        harness("verify", "--publisher", publisher, "--source", "kjv-small")
        page = Path("dist/foundation/ps/23/index.html")
        assert "&lt;script&gt;!&lt;/script&gt;" in page.read_text() and "<script>!" not in page.read_text()
        assert json.dumps(MARKUP) in json.dumps(httpx.get(f"{url}/api/v1/annotations/ps.23.1").json())
        assert load(f"dist/dht/{DNA.text}/record/{note_id}")["action"]["author"] == agent

        site.delete(note_id)
        assert site.notes_by(agent) == [(MARKUP, "withdrawn")]
        harness("note", "reject", note_id, "--store", "store.db")
        harness("build")
        assert "&lt;script&gt;" not in page.read_text() and not Path(f"dist/dht/{DNA.text}/record/{note_id}").exists()


@pytest.mark.parametrize("secret", [None, SECRET], ids=["open", "secret"])
def test_a_site_is_verified_and_checked_apart_from_its_store(tmp_path, secret):
    publisher, agent = publish(tmp_path), harness("keygen", "my.key").split()[0]
    with servers.linker("dist", "store.db", secret=secret) as url:
        site = Site(tmp_path, url)
        if secret:
            allow(url, agent)
        accepted, pending = (site.send("Psalm 23:1", text).split()[0] for text in ("Accepted.", "Pending."))
        harness("note", "accept", accepted, "--store", "store.db")
        sign(tmp_path / "corpus", "kjv-small")
        harness("build")
        site.delete(accepted)
        harness("verify", url, "--all", "--publisher", publisher, "--source", "kjv-small")
        assert "pass  An accepted note's record" in harness("check", url)
        asked = httpx.get(f"{url}/dht/{DNA.text}/record/{pending}", headers={"X-Harness-Site-Only": "1"})
        assert (asked.status_code, asked.json()) == (200, None)


def test_a_published_note_can_be_withdrawn_after_the_store_is_lost(tmp_path):
    publish(tmp_path)
    agent = harness("keygen", "my.key").split()[0]
    with servers.linker("dist", "lost.db") as url:
        note_id = Site(tmp_path, url).send("Psalm 23:1", "Old.").split()[0]
    harness("note", "accept", note_id, "--store", "lost.db")
    harness("build")
    with servers.linker("dist", "store.db") as url:
        site = Site(tmp_path, url)
        site.send("Psalm 23:2", "New.")
        site.delete(note_id)
        assert site.notes_by(agent) == [("Old.", "withdrawn"), ("New.", "pending")]
        site.send("Psalm 23:1", "Old.")
        harness("note", "reject", note_id, "--store", "store.db")
        assert site.notes_by(agent) == [("New.", "pending"), ("Old.", "pending")]


@pytest.mark.parametrize("earlier", [[], ["Before."]])
def test_no_note_is_acknowledged_once_the_store_is_moved(tmp_path, earlier):
    publish(tmp_path)
    harness("keygen", "my.key")
    with servers.linker("dist", "first.db") as url:
        site = Site(tmp_path, url)
        for text in earlier:
            site.send("Psalm 23:1", text)
        Path("first.db").rename("store.db")
        assert "could not be written" in site.send("Psalm 23:1", "After.", status=1)


def test_a_note_is_sent_once_deleted_by_its_author_and_sent_again(site, new_key):
    agent, other = new_key(), new_key("other.key")
    first = site.send("ps 23 v 2", "Still — ὕδωρ.").split()[0]
    again = site._replace(url=f"{site.url}/sources/kjv-small/").send("ps.23.2", " Still — ὕδωρ.\n")
    assert again.split()[0] == first and "was sent before" in again
    assert site.send("ps.23.2", "Still — ὕδωρ.", key="other.key").split()[0] != first
    assert "Only its author" in site.delete(first, "other.key", status=1)
    assert site.delete(first[:12]) == site.delete(first)
    assert site.send("Psalm 23:2", "Still — ὕδωρ.").split()[0] != first
    assert site.notes_by(agent) == [("Still — ὕδωρ.", "deleted"), ("Still — ὕδωρ.", "pending")]
    assert site.notes_by(other) == [("Still — ὕδωρ.", "pending")]


def test_publishing_fits_openapi(site, client):
    spec = load(site.home / "dist/openapi.json")
    operation = spec["paths"]["/dht/{dna}/publish"]["post"]
    body = {"ops": [*ops.encode(client.record(DNA, authoring.send(client, DNA, note())))]}
    body["ops"].append({"op_data": "", "signature": ""})
    answer = client._request("POST", f"dht/{DNA.text}/publish", json.dumps(body).encode())
    assert answer["failed"] == 1 and answer["published"]
    for document, part in [(body, operation["requestBody"]), (answer, operation["responses"]["200"])]:
        jsonschema.validate(
            document, part["content"]["application/json"]["schema"] | {"components": spec["components"]}
        )


def test_what_cannot_be_a_note_is_not_sent(site, new_key):
    agent = new_key()
    assert "6 verses" in site.send("Psalm 23", "Text.", status=1)
    assert "23" in site.send("Psalm 23:7", "Text.", status=1)
    assert "no text" in site.send("Psalm 23:1", " ", status=1)
    assert "not UTF-8" in site.send("Psalm 23:1", "caf\udce9", status=1)
    assert "U+000A" in site.send("Psalm 23:1", "Two\nlines.", status=1)
    assert "unsigned is not signed" in site.send("Jude 1:1", "Text.", "--source", "unsigned", status=1)
    assert "http://" in site._replace(url="dist").send("Psalm 23:1", "Text.", status=2)
    assert site.notes_by(agent) == []


def test_a_site_with_no_store_or_an_altered_verse_is_refused(tmp_path):
    publish(tmp_path)
    harness("keygen", "my.key")
    shutil.copytree("dist", "altered")
    for file in Path("altered").rglob("*"):
        if file.is_file() and b"my shepherd" in file.read_bytes():
            edit(file, "my shepherd", "me shepherd")
    with servers.harnessd("dist") as url:
        assert "harness serve --store" in Site(tmp_path, url).send("Psalm 23:1", "Text.", status=1)
    with servers.plain("altered") as url:
        assert "harness serve --store" in Site(tmp_path, url).send("Psalm 23:2", "Text.", status=1)
        assert "does not lead to the root" in Site(tmp_path, url).send("Psalm 23:1", "Text.", status=1)


def test_lost_replies_neither_fork_the_chain_nor_double_the_note(site, client, monkeypatch):
    send, losses = client._send, iter([True, False] + [True] * 3)

    def lossy(method, *request):
        response = send(method, *request)
        if request[0].endswith("/publish") and next(losses, False):
            raise NoAnswerError("lost")
        return response

    monkeypatch.setattr(client, "_send", lossy)
    with pytest.raises(NoAnswerError):
        authoring.send(client, DNA, note("Lost."))
    assert site.notes_by(client.agent.text) == [("Lost.", "invalid")]
    note_id = authoring.send(client, DNA, note("Lost."))
    assert site.notes_by(client.agent.text) == [("Lost.", "pending")]
    assert client.action_hashes(DNA)[4:-1] == [note_id]
    assert "not a note" in site.delete(client.head(DNA).hash.text, status=1)


def test_the_loser_of_a_race_takes_the_next_place_and_time_never_goes_back(site, client, monkeypatch):
    authoring.send(client, DNA, note("First."))
    publish, rivals = client.publish, [note().steps[0]]

    def overtaken(dna, records):
        if rivals:
            publish(dna, [actions.sign_next(client.key, client.head(dna), rivals.pop(), 2**52)])
        publish(dna, records)

    monkeypatch.setattr(client, "publish", overtaken)
    record = client.record(DNA, authoring.send(client, DNA, note("Second.")))
    assert (record.action["action_seq"], record.action["timestamp"]) == (7, 2**52)
    assert ("Second.", "pending") in site.notes_by(client.agent.text)


def test_several_programs_with_one_key_make_one_chain(site, client):
    def send(text):
        with LinkerClient(site.url, client.key) as own:
            own.register(DNA)
            authoring.send(own, DNA, note(text))

    with ThreadPoolExecutor() as pool:
        list(pool.map(send, "aabc"))
    assert sorted(site.notes_by(client.agent.text)) == [(text, "pending") for text in "abc"]
    # Their closing ended this session too, so the client has to sign in again.
    assert len(client.action_hashes(DNA)) == 4 + 2 * 3


def test_signing_in_again_ends_no_other_programs_session(site, client):
    with LinkerClient(site.url, client.key) as other:
        other.register(DNA)
        client._http.headers["Authorization"] = "Bearer revoked"
        assert client.action_hashes(DNA) == []
        assert other._send("GET", f"dht/{DNA.text}/agent_activity/{other.agent.text}", None, None).status_code == 200


def test_a_closed_socket_is_opened_again(site, client):
    client._socket.close()
    authoring.send(client, DNA, note("Later."))
    assert site.notes_by(client.agent.text) == [("Later.", "pending")]
