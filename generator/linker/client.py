"""A synchronous client of a linker: it signs in, registers, reads and publishes, in either dialect."""

import re
import time
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from http import HTTPStatus
from itertools import pairwise
from typing import Any, Self

import httpx
import orjson
from nacl.signing import SigningKey
from websockets.exceptions import InvalidHandshake, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from generator.errors import SiteError
from generator.records import actions, chain, ops
from generator.records.chain import Map, Record
from generator.records.dialects import parse_hash, parse_record
from generator.records.hashes import Hash

TIMEOUT = 30.0
TRIES = 3
SIGN_INS = 20
"""For one request. Each of the agent's other programs that ends meanwhile costs one."""

_REFUSALS = (403, 429, 502, 503, 504)
"""At /ws, these come from a linker or its proxy. Any other status means that there is no linker."""


class NoAnswerError(SiteError):
    """The request may or may not have arrived."""


class RefusedError(SiteError):
    """The linker answered that it did not store an op."""


class LinkerClient:
    """One agent's session, which lasts as long as the `with` block."""

    def __init__(self, url: str, key: SigningKey, timeout: float = TIMEOUT) -> None:
        self.url, self.key, self.agent = url.rstrip("/"), key, chain.agent(key)
        self._timeout, self._session = timeout, ExitStack()
        self._registered: set[Hash] = set()

    def __enter__(self) -> Self:
        # Loading the certificates is slow, and plain HTTP needs none.
        self._http = httpx.Client(timeout=self._timeout, verify=not self.url.startswith("http://"))
        try:
            self._start_session()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()
        self._http.close()

    def register(self, dna: Hash) -> None:
        self._ask({"type": "register", "dna_hash": dna.text, "agent_pubkey": self.agent.text}, "registered")
        self._registered.add(dna)

    def get(self, dna: Hash, route: str, **query: str) -> Any:
        """The JSON of a read route, as the linker's dialect has it."""
        return self._request("GET", f"dht/{dna.text}/{route}", params=query)

    def record(self, dna: Hash, address: Hash) -> Record | None:
        served = self.get(dna, f"record/{address.text}")
        with self._understanding("a record"):
            return None if served is None else _verified(served)

    def related(self, dna: Hash, address: Hash, kind: str) -> list[Record]:
        """The `actions` that made an entry, or the `updates` or `deletes` of an entry or an action."""
        served = self.get(dna, f"details/{address.text}")
        with self._understanding("details"):
            return [] if served is None else [_verified(each) for each in served["content"][kind]]

    def links(self, dna: Hash, base: Hash) -> list[Record]:
        """This agent's own links from `base`."""
        served = self.get(dna, "links", base=base.text)
        with self._understanding("links"):
            own = [parse_hash(link["create_link_hash"]) for link in served if parse_hash(link["author"]) == self.agent]
        return [record for link in own if (record := self.record(dna, link))]

    def action_hashes(self, dna: Hash) -> list[Hash]:
        """This agent's chain, up to any gap. What lies beyond one may be a copy from another DNA."""
        served = self.get(dna, f"agent_activity/{self.agent.text}")
        with self._understanding("an agent's activity"):
            positions = [] if served is None else served["valid_activity"]["Hashes"]
            return [parse_hash(action) for n, (seq, action) in enumerate(positions) if seq == n]

    def head(self, dna: Hash) -> Record | None:
        """The last action of this agent's chain. It must lead back to this DNA, or we might sign onto another chain."""
        if not (listed := self.action_hashes(dna)):
            return None
        asked = orjson.dumps({"agent": self.agent.text, "chain_top": listed[-1].text})
        served = self._request("POST", f"dht/{dna.text}/must_get_agent_activity", asked)
        with self._understanding("an agent's chain"):
            records = [_verified(each["action"]) for each in served["Activity"]["activity"]]
            is_linked = all(later.action["prev_action"] == earlier.hash for later, earlier in pairwise(records))
            if not is_linked or records[-1].action.get("hash") != dna or records[0].action["author"] != self.agent:
                raise SiteError(f"{self.url} sent a chain that is not this key's in this DNA, so nothing was signed.")
            return records[0]

    def publish(self, dna: Hash, records: Sequence[Record]) -> None:
        """Send every op of these records. If no answer comes, the same bytes go again, which cannot fork a chain."""
        body = orjson.dumps({"ops": [op for record in records for op in ops.encode(record)]})
        for tries_left in reversed(range(TRIES)):
            try:
                answer = self._request("POST", f"dht/{dna.text}/publish", body)
                break
            except NoAnswerError:
                if not tries_left:
                    raise
        with self._understanding("the result of publishing"):
            if reasons := [result["error"] for result in answer["results"] if not result["success"]]:
                raise RefusedError(f"{self.url} did not store the record: {reasons[0]!r}")

    def _start_session(self) -> None:
        self._session.close()
        self._socket = self._session.enter_context(self._connect())
        self._take_token()

    def _renew_session(self) -> None:
        """Keeps the socket if it is alive. Closing it would end the sessions of the agent's other programs in turn."""
        try:
            self._take_token()
        except NoAnswerError:
            self._start_session()

    def _take_token(self) -> None:
        if token := self._sign_in():
            self._http.headers["Authorization"] = f"Bearer {token}"
        for dna in list(self._registered):
            self.register(dna)

    def _connect(self) -> ClientConnection:
        address = re.sub("(?i)^http", "ws", self.url) + "/ws"
        try:
            return connect(address, open_timeout=self._timeout, close_timeout=1)
        except InvalidHandshake as error:
            response = error.response if isinstance(error, InvalidStatus) else None
            if response and response.status_code in _REFUSALS:
                reason = response.body[:300].decode(errors="replace")
                raise SiteError(f"{address} refused the connection with {response.status_code}: {reason!r}") from None
            raise SiteError(
                f"{self.url} takes no writes, as it has no WebSocket at /ws. Its publisher turns them on with "
                "`harness serve --store FILE`. Ask them for the address of that server."
            ) from None
        except (OSError, ValueError, WebSocketException) as error:
            raise NoAnswerError(f"Cannot reach {address}: {error}.") from None

    def _sign_in(self) -> str:
        answer = self._ask({"type": "auth", "agent_pubkey": self.agent.text}, "auth_ok", "auth_challenge")
        if answer["type"] == "auth_challenge":
            # An action or a seal is longer, so a server cannot have one signed by calling it a challenge.
            if not re.fullmatch("[0-9a-fA-F]{64}", challenge := str(answer.get("challenge"))):
                raise SiteError(f"{self.url} sent a challenge that is not 32 bytes, so it was not signed.")
            signature = b64encode(self.key.sign(bytes.fromhex(challenge)).signature).decode()
            answer = self._ask({"type": "auth_challenge_response", "signature": signature}, "auth_ok")
        return str(answer.get("session_token") or "")

    def _ask(self, message: Mapping[str, str], *wanted: str) -> Map:
        """Signals may arrive before the answer, and are passed over."""
        deadline = time.monotonic() + self._timeout
        try:
            self._socket.send(orjson.dumps(message), text=True)
            with self._understanding(f"an answer to {message['type']}"):
                while True:
                    answer: Map = orjson.loads(self._socket.recv(max(0, deadline - time.monotonic())))
                    if answer["type"] in wanted:
                        return answer
                    if answer["type"] == "auth_error":
                        raise self._not_allowed(answer["message"])
                    if answer["type"] == "error":
                        raise SiteError(f"{self.url} refused {message['type']}: {answer['message']!r}")
        except (OSError, WebSocketException) as error:
            raise NoAnswerError(f"{self.url}/ws did not answer {message['type']}: {error}.") from None

    def _request(self, method: str, path: str, body: bytes | None = None, params: Map | None = None) -> Any:
        response = self._send(method, path, body, params)
        for _ in range(SIGN_INS):
            if response.status_code != HTTPStatus.UNAUTHORIZED:
                break
            # A session ends when its socket is idle for long, or when another of the agent's sockets closes.
            self._renew_session()
            response = self._send(method, path, body, params)
        with self._understanding(f"JSON at /{path} (status {response.status_code})"):
            document = orjson.loads(response.content)
            if response.status_code == HTTPStatus.OK:
                return document
            if response.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
                raise self._not_allowed(document["error"])
            raise SiteError(f"{self.url}/{path} answered {response.status_code}: {document['error']!r}")

    def _send(self, method: str, path: str, body: bytes | None, params: Map | None) -> httpx.Response:
        headers = {"Content-Type": "application/json"} if body else {}
        try:
            return self._http.request(method, f"{self.url}/{path}", content=body, params=params, headers=headers)
        except httpx.HTTPError as error:
            raise NoAnswerError(f"{self.url}/{path} did not answer: {error}.") from None

    def _not_allowed(self, reason: object) -> SiteError:
        return SiteError(
            f"{self.url} did not admit this key: {reason!r}\nIts agent hash is {self.agent.text}. The server's admin "
            "must allow that agent, with the capabilities dht_read and dht_write, by POST /admin/agents."
        )

    @contextmanager
    def _understanding(self, what: str) -> Iterator[None]:
        try:
            yield
        except (KeyError, IndexError, TypeError, ValueError, AttributeError, actions.InvalidRecord):
            raise SiteError(f"{self.url} did not send {what} in a form that a linker does.") from None


def _verified(served: Map) -> Record:
    record = parse_record(served)
    actions.verify_signature(record)
    return record
