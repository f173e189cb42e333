"""A client that signs and sends whatever a test tells it to."""

import json
from base64 import b64encode, urlsafe_b64encode
from contextlib import contextmanager
from hashlib import blake2b

import msgpack
from nacl.signing import SigningKey
from websockets.sync.client import connect

SECRET = "a secret for tests alone"
AGENT, ENTRY, ACTION, DNA = 0x20, 0x21, 0x29, 0x2D


def wrap(kind, core):
    d = blake2b(core, digest_size=16).digest()
    return bytes([0x84, kind, 0x24, *core, *(d[i] ^ d[i + 4] ^ d[i + 8] ^ d[i + 12] for i in range(4))])


def hash_of(kind, value):
    return wrap(kind, blake2b(msgpack.packb(value), digest_size=32).digest())


def text(raw):
    return "u" + urlsafe_b64encode(raw).decode()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def app_entry(payload):
    return {"entry_type": "App", "entry": msgpack.packb(payload)}


class Agent:
    """A key that follows from `name`, and its chain. `genesis` holds the ops of the chain's first three steps."""

    def __init__(self, name, dna):
        self.key = SigningKey(blake2b(name.encode(), digest_size=32).digest())
        self.hash, self.dna, self.actions = wrap(AGENT, bytes(self.key.verify_key)), dna, []
        self.weight = {"bucket_id": 0, "units": 0, "rate_bytes": 0}
        own = {"entry_type": "AgentPubKey", "entry_hash": wrap(ENTRY, self.hash[3:35]), "weight": self.weight}
        self.genesis = [
            self.op(self.append("Dna", hash=dna)),
            self.op(self.append("AgentValidationPkg", membrane_proof=None)),
            self.op(self.append("Create", **own), {"entry_type": "Agent", "entry": self.hash}),
        ]

    def append(self, kind, **fields):
        action = {"type": kind, "author": self.hash, "timestamp": 1_760_000_000_000_000 + len(self.actions)}
        if self.actions:
            action |= {"action_seq": len(self.actions), "prev_action": hash_of(ACTION, self.actions[-1])}
        self.actions.append(action | fields)
        return self.actions[-1]

    def create(self, payload):
        """(action, entry)"""
        entry, kind = app_entry(payload), {"App": {"entry_index": 0, "zome_index": 0, "visibility": "Public"}}
        return self.append("Create", entry_type=kind, entry_hash=hash_of(ENTRY, entry), weight=self.weight), entry

    def op(self, action, entry=None):
        signature = self.key.sign(msgpack.packb(action)).signature
        op = {"ChainOp": {"StoreRecord": [signature, action, {"Present": entry} if entry else "NA"]}}
        return {"op_data": b64encode(msgpack.packb(op)).decode(), "signature": b64encode(signature).decode()}

    def answer(self, challenge):
        signature = self.key.sign(bytes.fromhex(challenge["challenge"])).signature
        return {"type": "auth_challenge_response", "signature": b64encode(signature).decode()}


def allow(http, agent, capabilities=("dht_read", "dht_write", "k2")):
    body = {"agent_pubkey": text(agent.hash), "capabilities": capabilities}
    assert http.post("/admin/agents", json=body, headers=bearer(SECRET)).status_code == 204


def open_socket(http):
    return connect(str(http.base_url.copy_with(scheme="ws", path="/ws")), proxy=None)


def exchange(socket, **message):
    socket.send(json.dumps(message))
    return json.loads(socket.recv(timeout=30))


@contextmanager
def signed_in(http, agent):
    """Signs in and registers the agent's DNA. Gives the headers of its requests."""
    with open_socket(http) as socket:
        challenge = exchange(socket, type="auth", agent_pubkey=text(agent.hash))
        token = exchange(socket, **agent.answer(challenge))["session_token"]
        cell = {"dna_hash": text(agent.dna), "agent_pubkey": text(agent.hash)}
        assert exchange(socket, type="register", **cell) == {"type": "registered", **cell}
        yield bearer(token)


def publish(http, headers, dna, *ops):
    return http.post(f"/dht/{text(dna)}/publish", json={"ops": ops}, headers=headers)
