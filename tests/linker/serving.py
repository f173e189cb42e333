"""A linker in a thread of the test's own process, so that a test can lower its limits, and clients for it."""

import json
import socket
import threading
from base64 import b64encode
from contextlib import ExitStack, contextmanager
from hashlib import blake2b

import httpx
import msgpack
from websockets.sync.client import connect

from generator.linker.allowed_agents import CAPABILITIES
from generator.linker.settings import Settings
from generator.server import server, store_app
from tests.records.authors import DNA

SECRET = "a secret for tests alone"
PATIENCE = 20
"""Seconds to wait for what must come."""
HTTP = httpx.Client(timeout=PATIENCE, headers={"Connection": "close"})


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def refusal(response, status):
    """The message of an error that has the linker's form."""
    body = response.json()
    assert (response.status_code, body["code"], set(body)) == (status, status, {"error", "code"}), body
    return body["error"]


class Client:
    """One WebSocket."""

    def __init__(self, connection):
        self.connection = connection

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        return json.loads(self.connection.recv(PATIENCE))

    def ask(self, kind, **fields):
        self.send(kind, **fields)
        return self.receive()

    def has_no_mail(self):
        return self.ask("ping")["type"] == "pong"

    def challenge_signature(self, author, signer=None):
        challenge = self.ask("auth", agent_pubkey=author.agent.text)["challenge"]
        return b64encode((signer or author).key.sign(bytes.fromhex(challenge)).signature).decode()

    def sign_in(self, author):
        self.token = self.ask("auth_challenge_response", signature=self.challenge_signature(author))["session_token"]
        self.headers = bearer(self.token)

    def register(self, author, dna=DNA, kind="register"):
        return self.ask(kind, dna_hash=dna.text, agent_pubkey=author.agent.text)


def signal(sender, target, payload=b"hello", signer=None):
    params = msgpack.packb({"provenance": sender.agent, "cell_id": [DNA, target.agent], "payload": payload})
    signature = (signer or sender).key.sign(blake2b(params, digest_size=32).digest()).signature
    return {"target_agent": list(target.agent), "zome_call_params": list(params), "signature": list(signature)}


class Linker:
    def __init__(self, origin, stack):
        self.origin, self._stack = origin, stack

    def request(self, method, path, **options):
        return HTTP.request(method, self.origin + path, **options)

    def get(self, path, headers=None):
        return self.request("GET", path, headers=headers)

    def publish(self, ops, headers=None, dna=DNA):
        return self.request("POST", f"/dht/{dna.text}/publish", json={"ops": ops}, headers=headers)

    def admin(self, method, **body):
        return self.request(method, "/admin/agents", json=body or None, headers=bearer(SECRET))

    def allow(self, author, capabilities=CAPABILITIES, **more):
        response = self.admin("POST", agent_pubkey=author.agent.text, capabilities=capabilities, **more)
        assert response.status_code == 204

    def connect(self, path="/ws", **options):
        url = self.origin.replace("http", "ws") + path
        return Client(self._stack.enter_context(connect(url, proxy=None, close_timeout=0.1, **options)))

    def join(self, author, capabilities=CAPABILITIES):
        """A client that is allowed, signed in and registered."""
        self.allow(author, capabilities)
        client = self.connect()
        client.sign_in(author)
        assert client.register(author)["type"] == "registered"
        return client


@contextmanager
def in_thread(dist, store, dialect=None, **settings):
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        store_app.configure(dist, store, Settings(**settings), dialect) as config,
    ):
        # Uvicorn's own choice of loop would change asyncio's policy for the tests that follow.
        config.loop = "asyncio"
        running, origin = server.Server(config), f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            with ExitStack() as clients:
                yield Linker(origin, clients)
        finally:
            running.should_exit = True
            thread.join()
