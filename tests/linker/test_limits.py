"""What is past a limit is refused, and others are still served."""

import multiprocessing
import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from generator.linker import limits
from generator.linker.connection import Connection
from generator.records import hashes
from tests.linker.serving import PATIENCE, SECRET, refusal, signal
from tests.records.authors import DNA, Author, ops_of

ANN, BEN = Author(1), Author(2)
PUBLISH = f"/dht/{DNA.text}/publish"


def test_connections_and_registrations(secret_linker, monkeypatch):
    for name in ("MAX_CONNECTIONS_NOT_SIGNED_IN", "MAX_CONNECTIONS_PER_AGENT", "MAX_REGISTRATIONS"):
        monkeypatch.setattr(limits, name, 1)
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 3)
    ann, second = secret_linker.join(ANN), secret_linker.connect()
    assert ann.register(ANN)["type"] == "registered"
    assert "1 registrations" in ann.register(ANN, hashes.of(hashes.DNA, b"other"))["message"]
    with pytest.raises(InvalidStatus, match="429"):
        secret_linker.connect()
    refused = second.ask("auth_challenge_response", signature=second.challenge_signature(ANN))
    assert "1 connections" in refused["message"]
    secret_linker.allow(BEN)
    second.sign_in(BEN)
    secret_linker.join(Author(3))
    with pytest.raises(InvalidStatus, match="429"):
        secret_linker.connect()


def test_a_connection_must_sign_in_and_keep_its_messages_small(secret_linker, monkeypatch):
    ann = secret_linker.join(ANN)
    too_many = [{}] * (limits.MAX_SIGNALS_PER_MESSAGE + 1)
    assert "at most" in ann.ask("send_remote_signal", dna_hash=DNA.text, signals=too_many)["message"]
    with pytest.raises(ConnectionClosed):
        ann.ask("ping", padding="x" * limits.MAX_MESSAGE_BYTES)
    monkeypatch.setattr(limits, "SIGN_IN_SECONDS", 0.01)
    with pytest.raises(ConnectionClosed, match="Not signed in"):
        secret_linker.connect().receive()


def test_each_agent_has_its_own_rate(secret_linker, monkeypatch):
    ben = secret_linker.join(BEN)
    monkeypatch.setattr(limits, "CALLS_PER_SECOND", 0.001)
    monkeypatch.setattr(limits, "BURST_SECONDS", 3000)
    ann = secret_linker.join(ANN)
    assert [secret_linker.get("/k2/status", ann.headers).status_code for _ in range(3)] == [200, 200, 429]
    assert "Too fast" in refusal(secret_linker.publish([], ann.headers), 429)
    assert "Too fast" in ann.ask("ping")["message"]
    assert secret_linker.get("/k2/status", ben.headers).status_code == 200


def test_bytes_past_the_allowance_are_paid_back_in_time(monkeypatch):
    now = 0
    monkeypatch.setattr(limits, "monotonic", lambda: now)
    allowance = limits.Allowance()
    allowance.charge(limits.BYTES_PER_SECOND * (limits.BURST_SECONDS + 2))
    now = 1
    assert not allowance.take()
    now = 2
    assert allowance.take()


def test_bodies(start_linker, monkeypatch):
    linker = start_linker(payload_limit=100)
    for content in (b" " * 101, iter([b" " * 60] * 2)):
        assert "100 bytes" in refusal(linker.request("POST", PUBLISH, content=content), 413)
    refusal(linker.request("POST", f"/dht/{DNA.text}/must_get_agent_activity", content=b" " * 101), 413)
    monkeypatch.setattr(limits, "MAX_HELD_BODIES", 0.5)
    refusal(linker.request("POST", PUBLISH, content=b" " * 60), 429)
    monkeypatch.setattr(limits, "BODY_SECONDS", 0.01)
    with socket.create_connection(("127.0.0.1", int(linker.origin.rpartition(":")[2])), PATIENCE) as stalled:
        stalled.sendall(f"POST {PUBLISH} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n".encode())
        assert stalled.recv(100).startswith(b"HTTP/1.1 408")


def test_what_waits_for_a_client_is_bounded():
    connection, payload = Connection(), "x" * (limits.MAX_UNSENT_BYTES // 5)
    assert [connection.offer("signal", signal=payload) for _ in range(3)] == [True, True, False]
    for _ in range(3):
        assert not connection.closing.is_set()
        connection.reply("error", message=payload)
    assert connection.closing.is_set()


@pytest.mark.slow
def test_a_client_that_does_not_read_holds_up_nobody(start_linker):
    linker = start_linker(secret=SECRET, test_signal=True)
    ann, deaf = linker.join(ANN), linker.connect(max_queue=1)
    linker.allow(BEN)
    deaf.sign_in(BEN)
    deaf.register(BEN)
    body = {"dna_hash": DNA.text, "agent_pubkey": BEN.agent.text, "zome_name": "chat", "signal": "x" * 900_000}
    assert not all(linker.request("POST", "/test/signal", json=body).json()["success"] for _ in range(100))
    ann.send("send_remote_signal", dna_hash=DNA.text, signals=[signal(ANN, BEN), signal(ANN, ANN)])
    assert ann.receive()["to_agent"] == ANN.agent.text


@pytest.mark.slow
def test_a_writer_that_dies_is_a_500_and_is_replaced(open_linker):
    others = set(multiprocessing.active_children())
    assert "at most 20,000" in refusal(open_linker.publish([0] * (limits.MAX_OPS + 1)), 400)
    (writer,) = set(multiprocessing.active_children()) - others
    writer.kill()
    writer.join()
    refusal(open_linker.publish(ops_of(*ANN.records)), 500)
    assert open_linker.publish(ops_of(*ANN.records)).json()["success"]
