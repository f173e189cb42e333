"""Who is allowed, who is connected, and what each token may do. It is used on the event loop alone."""

import hmac
import secrets
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException

from generator.linker import limits
from generator.linker.allowed_agents import AllowedAgent
from generator.linker.connection import Cell, Connection
from generator.records.hashes import Hash


@dataclass(frozen=True)
class Session:
    agent: Hash
    connection: Connection
    dnas: set[Hash]


@dataclass(frozen=True)
class Caller:
    agent: Hash | None
    """None when there is no secret, and so no session."""
    allowance: limits.Allowance


class Sessions:
    def __init__(self, secret: str | None, allowed: Iterable[AllowedAgent]) -> None:
        self.needs_sign_in = secret is not None
        self.allowed = {entry.agent: entry for entry in allowed}
        self.connections: set[Connection] = set()
        self._secret_digest = _digest(secret or "")
        self._sessions: dict[bytes, Session] = {}
        self._listeners: dict[Cell, set[Connection]] = {}
        self._allowances: dict[Hash, limits.Allowance] = defaultdict(limits.Allowance)
        self._anonymous = Caller(None, limits.Allowance(limits.ANONYMOUS_SHARES))

    def check_admin(self, headers: Headers) -> None:
        if not self.needs_sign_in:
            raise HTTPException(404, "There is no admin API, as harnessd has no secret.")
        if not hmac.compare_digest(_digest(_bearer(headers)), self._secret_digest):
            raise _unauthorized("Send the admin secret, as Authorization: Bearer SECRET.")

    def authorize(self, headers: Headers, capability: str, dna: Hash | None = None) -> Caller:
        """Raises a 401 or a 403 unless the request's token allows this."""
        if not self.needs_sign_in:
            return self._anonymous
        session = self._sessions.get(_digest(_bearer(headers)))
        if not session:
            raise _unauthorized("The session token is missing, unknown or revoked. Sign in at /ws.")
        if capability not in self.allowed[session.agent].capabilities:
            raise HTTPException(403, f"This agent lacks the capability {capability}.")
        if dna and dna not in session.dnas:
            raise HTTPException(403, f"This session has not registered the DNA {dna.text}.")
        return Caller(session.agent, self._allowances[session.agent])

    def connections_of(self, agent: Hash | None) -> list[Connection]:
        """Those of None have not signed in."""
        return [connection for connection in self.connections if connection.agent == agent]

    def sign_in(self, connection: Connection, agent: Hash) -> str:
        """Returns the token, which takes the place of any that this connection had."""
        if not self.needs_sign_in:
            connection.agent = agent
            return ""
        if connection.agent != agent:
            self._sign_out(connection)
        connection.agent, connection.allowance = agent, self._allowances[agent]
        self._sessions = {key: kept for key, kept in self._sessions.items() if kept.connection is not connection}
        token = secrets.token_hex(32)
        self._sessions[_digest(token)] = Session(agent, connection, {cell.dna for cell in connection.cells})
        return token

    def disconnect(self, connection: Connection) -> None:
        self._sign_out(connection)
        self.connections.discard(connection)

    def remove_agent(self, agent: Hash) -> None:
        for connection in self.connections_of(agent):
            self._sign_out(connection)
            connection.close("This agent is no longer allowed.")
        self.allowed.pop(agent, None)
        self._allowances.pop(agent, None)

    def register(self, connection: Connection, cell: Cell) -> None:
        connection.cells.add(cell)
        self._listeners.setdefault(cell, set()).add(connection)
        for session in self._sessions_of(cell.agent):
            session.dnas.add(cell.dna)

    def unregister(self, connection: Connection, cell: Cell) -> None:
        self._stop_listening(connection, cell)
        for session in self._sessions_of(cell.agent):
            if cell not in session.connection.cells:
                session.dnas.discard(cell.dna)

    def cells(self) -> Iterable[Cell]:
        return self._listeners.keys()

    def signal(self, target: Cell, from_agent: str, zome_name: str, payload: str) -> bool:
        """Whether any connection took it. Nothing is kept for an agent that is away."""
        taken = [
            connection.offer(
                "signal",
                dna_hash=target.dna.text,
                to_agent=target.agent.text,
                from_agent=from_agent,
                zome_name=zome_name,
                signal=payload,
            )
            for connection in self._listeners.get(target, ())
        ]
        return any(taken)

    def _sessions_of(self, agent: Hash) -> list[Session]:
        return [session for session in self._sessions.values() if session.agent == agent]

    def _sign_out(self, connection: Connection) -> None:
        """As the API says, this ends all of the agent's sessions, and not only this connection's."""
        self._sessions = {key: kept for key, kept in self._sessions.items() if kept.agent != connection.agent}
        for cell in list(connection.cells):
            self._stop_listening(connection, cell)
        connection.agent = None

    def _stop_listening(self, connection: Connection, cell: Cell) -> None:
        if cell in connection.cells:
            connection.cells.remove(cell)
            self._listeners[cell].remove(connection)
            if not self._listeners[cell]:
                del self._listeners[cell]


def _digest(secret: str) -> bytes:
    """Secrets and tokens are compared by digest, so the time taken tells nothing of their length or their start."""
    return sha256(secret.encode()).digest()


def _bearer(headers: Headers) -> str:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _unauthorized(message: str) -> HTTPException:
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
