"""Each message of /ws."""

import re
import socket
from base64 import b64encode

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.frames import Opcode
from websockets.uri import parse_uri

from generator.records import hashes
from tests.linker.serving import PATIENCE, refusal, signal
from tests.records.authors import DNA, Author

ANN, BEN, CAT = Author(1), Author(2), Author(3)
OTHER_DNA = hashes.of(hashes.DNA, b"other")


def test_with_no_secret_any_agent_signs_in_and_registers_any_other(open_linker):
    client = open_linker.connect()
    assert client.ask("ping") == {"type": "pong", "peer_count": 0}
    assert client.register(ANN) == {"type": "error", "message": "Authenticate before you send register."}
    assert client.ask("auth", agent_pubkey=DNA.text)["type"] == "auth_error"
    assert client.ask("auth", agent_pubkey=ANN.agent.text) == {"type": "auth_ok", "session_token": ""}
    cell = {"dna_hash": DNA.text, "agent_pubkey": BEN.agent.text}
    for _ in range(2):
        assert client.register(BEN) == {"type": "registered", **cell}
    for _ in range(2):
        assert client.register(BEN, kind="unregister") == {"type": "unregistered", **cell}


def test_a_challenge_allows_one_try_and_a_failure_leaves_the_socket_open(secret_linker):
    secret_linker.allow(ANN)
    client = secret_linker.connect()

    def answer(signature):
        return client.ask("auth_challenge_response", signature=signature)

    assert "not allowed" in client.ask("auth", agent_pubkey=BEN.agent.text)["message"]
    assert answer(client.challenge_signature(ANN, signer=BEN))["type"] == "auth_error"
    for wrong in ("", "not base64 é", None):
        right = client.challenge_signature(ANN)
        assert answer(wrong)["type"] == "auth_error"
        assert "one try" in answer(right)["message"]
    right = client.challenge_signature(ANN)
    assert re.fullmatch("[0-9a-f]{64}", answer(right)["session_token"])
    assert answer(right)["type"] == "auth_error"
    client.challenge_signature(ANN)
    assert "signature is not" in answer(right)["message"]
    assert "only the agent that it signed in as" in client.register(BEN)["message"]

    right = (client := secret_linker.connect()).challenge_signature(ANN)
    secret_linker.admin("DELETE", agent_pubkey=ANN.agent.text)
    assert "not allowed" in answer(right)["message"]


def test_a_bad_message_gets_an_error(secret_linker):
    client = secret_linker.join(ANN)
    for content in ("", "{", "[]", "{}", '{"type": []}', '{"type": "dance"}', b"\xff", "[" * 5000):
        client.connection.send(content)
        assert client.receive()["type"] == "error"
    assert "dna_hash" in client.ask("register", dna_hash="uhC0k", agent_pubkey=ANN.agent.text)["message"]
    assert "No signature was asked for" in client.ask("sign_response", request_id="1", signature=None)["message"]
    assert "WebSocket" in refusal(secret_linker.get("/ws"), 400)


def test_a_signal_reaches_only_its_target_in_that_dna(secret_linker):
    ann, ben, cat = map(secret_linker.join, (ANN, BEN, CAT))
    cat.register(CAT, OTHER_DNA)
    cat.register(CAT, kind="unregister")
    sent = signal(ANN, BEN)
    ann.send("send_remote_signal", dna_hash=DNA.text, signals=[signal(ANN, CAT), sent])
    assert ben.receive() == {
        "type": "signal",
        "dna_hash": DNA.text,
        "to_agent": BEN.agent.text,
        "from_agent": "remote",
        "zome_name": "recv_remote_signal",
        "signal": b64encode(bytes(sent["zome_call_params"])).decode(),
    }
    assert cat.register(CAT)["type"] == "registered"
    assert ann.has_no_mail() and cat.has_no_mail()


def test_a_signal_that_is_not_the_senders_own_is_refused(secret_linker):
    ann, ben = map(secret_linker.join, (ANN, BEN))
    ben.register(BEN, OTHER_DNA)
    good = signal(ANN, BEN)
    for dna, bad, reason in [
        (DNA, signal(CAT, BEN), "provenance"),
        (OTHER_DNA, good, "provenance"),
        (DNA, signal(ANN, BEN, signer=CAT), "signature is not"),
        (DNA, good | {"signature": [1]}, "signature is not"),
        (DNA, good | {"signature": 10**12}, "list of numbers"),
        (DNA, good | {"zome_call_params": [256]}, "list of numbers"),
        (DNA, good | {"zome_call_params": [0xC1]}, "MessagePack"),
        (DNA, good | {"zome_call_params": [0x81, 0x90, 1]}, "MessagePack"),
        (DNA, good | {"target_agent": []}, "target_agent"),
        (DNA, 7, "must be an object"),
    ]:
        assert reason in ann.ask("send_remote_signal", dna_hash=dna.text, signals=[good, bad])["message"]
    assert ben.has_no_mail()


def test_a_test_signal_needs_its_flag(start_linker):
    body = {"dna_hash": DNA.text, "agent_pubkey": ANN.agent.text, "zome_name": "chat", "signal": "aGk="}
    assert "--test-signal" in refusal(start_linker().request("POST", "/test/signal", json=body), 404)
    linker = start_linker(test_signal=True)
    assert linker.request("POST", "/test/signal", json=body).json()["success"] is False
    client = linker.connect()
    client.ask("auth", agent_pubkey=ANN.agent.text)
    client.register(ANN)
    assert linker.request("POST", "/test/signal", json=body).json()["success"] is True
    assert client.receive().items() >= {"from_agent": "test", "zome_name": "chat", "signal": "aGk="}.items()
    refusal(linker.request("POST", "/test/signal", json=body | {"signal": 1}), 400)


def test_an_idle_connection_is_dropped(start_linker):
    with pytest.raises(ConnectionClosed, match=r"Idle for 0\.05 seconds"):
        start_linker(idle_timeout=0.05).connect().receive()


def test_a_connection_that_ignores_the_heartbeat_is_dropped(start_linker):
    uri = parse_uri(start_linker(heartbeat_timeout=0.05).origin.replace("http", "ws") + "/ws")
    protocol = ClientProtocol(uri)
    protocol.send_request(protocol.connect())
    with socket.create_connection((uri.host, uri.port), PATIENCE) as deaf:
        deaf.sendall(b"".join(protocol.data_to_send()))
        while received := deaf.recv(4096):
            protocol.receive_data(received)
    assert [frame.opcode for frame in protocol.events_received()[1:]] == [Opcode.PING, Opcode.CLOSE]
