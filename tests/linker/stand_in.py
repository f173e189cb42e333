"""Stands in for a conductor. It replays what Holochain 0.6.3 said to real_holochain.py, and checks each call."""

import json
import threading
import time
from base64 import b64decode, urlsafe_b64encode
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha512
from pathlib import Path

import msgpack
from nacl.signing import VerifyKey
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from generator.records.hashes import Hash

REPLIES = Path(__file__).with_name("conductor-replies.json")

_ANSWERS = {
    "list_apps": "apps_listed",
    "list_app_interfaces": "app_interfaces_listed",
    "attach_app_interface": "app_interface_attached",
    "grant_zome_call_capability": "zome_call_capability_granted",
    "issue_app_authentication_token": "app_authentication_token_issued",
}


@cache
def _recorded():
    return json.loads(REPLIES.read_text())


def reply(name):
    return msgpack.unpackb(b64decode(_recorded()[name]))


def cell():
    """Its DNA and its agent."""
    return [*map(Hash, reply("apps_listed")["value"][0]["cell_info"]["trial"][0]["value"]["cell_id"])]


def path_of(function, payload=None, dna=None, zome="trial"):
    query = "" if payload is None else f"?payload={urlsafe_b64encode(json.dumps(payload).encode()).decode()}"
    return f"/api/{(dna or cell()[0]).text}/{zome}/{function}{query}"


class StandIn:
    """One port is both its admin socket and its app's. `mischief(kind, socket)` may answer in its place."""

    def __init__(self):
        self.asked, self.calls, self.grants, self.port, self.is_attached = [], [], [], 0, False
        self.mischief = lambda _kind, _socket: None

    @contextmanager
    def running(self, origin="harnessd"):
        with serve(self._serve, "127.0.0.1", self.port, origins=[origin], close_timeout=0.1) as server:
            self.port = server.socket.getsockname()[1]
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield self

    def _serve(self, socket):
        has_token = False
        with suppress(ConnectionClosed):
            for message in map(msgpack.unpackb, socket):
                request = msgpack.unpackb(message["data"])
                if message["type"] == "authenticate":
                    has_token = request["token"] == reply("app_authentication_token_issued")["value"]["token"]
                    continue
                kind, value = request["type"], request.get("value")
                self.asked.append(kind)
                assert has_token == (kind == "call_zome")
                answer = self.mischief(kind, socket) or (self._call(value) if has_token else self._admin(kind, value))
                socket.send(msgpack.packb({"type": "response", "id": message["id"], "data": msgpack.packb(answer)}))

    def _admin(self, kind, value):
        answer = reply(_ANSWERS[kind])
        if kind == "grant_zome_call_capability":
            self.grants.append(value["cap_grant"]["access"]["value"])
        elif kind == "attach_app_interface":
            self.is_attached, answer["value"]["port"] = True, self.port
        elif kind == "list_app_interfaces":
            answer["value"] = [
                each | {"port": self.port}
                for each in answer["value"]
                if self.is_attached == (each["allowed_origins"] == "harnessd")
            ]
        return answer

    def _call(self, signed):
        call = msgpack.unpackb(signed["bytes"])
        VerifyKey(call["provenance"][3:35]).verify(sha512(signed["bytes"]).digest(), signed["signature"])
        assert call["cell_id"] == cell() and 0 < call["expires_at"] / 10**6 - time.time() < 300
        assert call["nonce"] not in [each["nonce"] for each in self.calls]
        if {"secret": call["cap_secret"], "assignees": [call["provenance"]]} not in self.grants:
            return reply("unauthorized")
        self.calls.append(call)
        return reply("misfit" if msgpack.unpackb(call["payload"]) == {"numbers": "none"} else call["fn_name"])
