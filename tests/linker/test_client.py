"""The client, against servers that misbehave. test_sending_notes.py runs it against harnessd."""

import json
import threading
from base64 import b64decode
from contextlib import contextmanager

import pytest
from websockets.sync.server import serve

from generator.errors import SiteError
from generator.features.notes import authoring
from generator.linker.client import LinkerClient
from generator.records import dialects, hashes, notes
from tests import servers
from tests.records.authors import DNA, Author, ops_of

KEY = Author().key
OTHER_DNA = hashes.of(hashes.DNA, b"another")
NOTE = notes.Note("jn.1.1", "ab" * 32, "A note.")


@contextmanager
def scripted(*replies, **options):
    """A /ws that answers each message with the next list of replies. Gives its URL and what it received."""
    received, script = [], iter(replies)

    def handle(socket):
        for message in socket:
            received.append(json.loads(message))
            for reply in next(script, ()):
                socket.send(json.dumps(reply))

    with serve(handle, "127.0.0.1", 0, **options) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.socket.getsockname()[1]}", received


def refusal(url, timeout=10):
    with pytest.raises(SiteError) as caught, LinkerClient(url, KEY, timeout):
        pass
    return str(caught.value)


def test_a_served_record_is_believed_only_with_its_signature(monkeypatch):
    client, record, dialect = LinkerClient("http://127.0.0.1", KEY), Author().records[-1], dialects.ApiDialect()
    answers = (
        json.loads(dialect.dump(dialect.record(each))) for each in (record, record._replace(signature=bytes(64)))
    )
    monkeypatch.setattr(client, "get", lambda *_: next(answers))
    assert client.record(DNA, record.hash) == record
    with pytest.raises(SiteError, match="did not send a record"):
        client.record(DNA, record.hash)


def test_a_challenge_is_signed_and_a_signal_is_not_taken_for_an_answer():
    challenge = {"type": "auth_challenge", "challenge": "ab" * 32}
    script = [challenge], [{"type": "auth_ok", "session_token": "cd"}], [{"type": "signal"}, {"type": "registered"}]
    with scripted(*script) as (url, received), LinkerClient(url, KEY) as client:
        client.register(DNA)
    KEY.verify_key.verify(b"\xab" * 32, b64decode(received[1]["signature"]))
    assert received[2] == {"type": "register", "dna_hash": DNA.text, "agent_pubkey": client.agent.text}


@pytest.mark.parametrize("challenge", ["ab" * 31, "ab" * 33, "ab" * 32 + "\n", "zz" * 32, "", None])
def test_only_32_bytes_are_signed(challenge):
    with scripted([{"type": "auth_challenge", "challenge": challenge}]) as (url, received):
        assert "not 32 bytes" in refusal(url)
    assert [message["type"] for message in received] == ["auth"]


def test_a_server_that_is_silent_or_strange_or_absent_is_named():
    with scripted() as (url, _):
        assert url.removeprefix("http") in refusal(url, timeout=0.2)
    with scripted([["not", "an", "object"]]) as (url, _):
        assert "did not send an answer to auth" in refusal(url)
    with scripted([{"type": "error", "message": "\x1b[2J"}]) as (url, _):
        assert r"refused auth: '\x1b[2J'" in refusal(url)
    with scripted(process_request=lambda socket, _: socket.respond(403, "Wrong host.")) as (url, _):
        assert "403: 'Wrong host.'" in refusal(url)
    assert "Cannot reach" in refusal(f"http://127.0.0.1:{servers.free_port()}")


def test_a_note_is_not_signed_onto_actions_copied_from_another_dna(open_linker):
    elsewhere = Author(dna=OTHER_DNA)
    copies = [elsewhere.create(b"%d" % n) for n in range(9)]
    assert open_linker.publish(ops_of(*copies)).json()["success"]
    with LinkerClient(open_linker.origin, KEY) as client:
        note_id = authoring.send(client, DNA, NOTE)
        assert client.record(DNA, note_id).action["action_seq"] < 5
        assert client.record(DNA, copies[-1].hash) is None


def test_a_server_cannot_pass_off_the_chain_of_another_dna(open_linker, monkeypatch):
    open_linker.publish(ops_of(*Author(dna=OTHER_DNA).records), dna=OTHER_DNA)
    with LinkerClient(open_linker.origin, KEY) as client:
        send = client._send
        monkeypatch.setattr(
            client, "_send", lambda how, path, *rest: send(how, path.replace(DNA.text, OTHER_DNA.text), *rest)
        )
        with pytest.raises(SiteError, match="nothing was signed"):
            authoring.send(client, DNA, NOTE)
