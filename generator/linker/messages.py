"""Answers each message that a client sends on /ws."""

import secrets
from base64 import b64decode, b64encode
from collections.abc import Callable
from hashlib import blake2b

import msgpack

from generator.linker import fields, limits
from generator.linker.connection import Cell, Challenge, Connection
from generator.linker.fields import BadMessage, Fields
from generator.linker.sessions import Sessions
from generator.records.actions import is_signed_by
from generator.records.hashes import Hash

_SIGN_IN = ("auth", "auth_challenge_response")


def answer(sessions: Sessions, connection: Connection, content: str | bytes) -> None:
    """A refusal leaves the socket open, as the browser client then tries its next agent on it."""
    kind = None
    try:
        if not connection.allowance.take():
            raise BadMessage(limits.TOO_FAST)
        connection.allowance.charge(len(content))
        message = fields.parse(content)
        kind = fields.text(message, "type")
        if kind not in _HANDLERS:
            raise BadMessage(f"Unknown type of message. The types are {', '.join(_HANDLERS)}.")
        if not connection.agent and kind not in (*_SIGN_IN, "ping"):
            raise BadMessage(f"Authenticate before you send {kind}.")
        _HANDLERS[kind](sessions, connection, message)
    except BadMessage as refusal:
        connection.reply("auth_error" if kind in _SIGN_IN else "error", message=refusal.detail)


def _auth(sessions: Sessions, connection: Connection, message: Fields) -> None:
    connection.challenge = None
    agent = fields.agent(message)
    if not sessions.needs_sign_in:
        _admit(sessions, connection, agent)
        return
    _check_allowed(sessions, agent)
    connection.challenge = Challenge(agent, secrets.token_bytes(32))
    connection.reply("auth_challenge", challenge=connection.challenge.nonce.hex())


def _challenge_response(sessions: Sessions, connection: Connection, message: Fields) -> None:
    challenge, connection.challenge = connection.challenge, None
    if not challenge:
        raise BadMessage("No challenge is open, and each allows one try. Send auth for another.")
    try:
        signature = b64decode(fields.text(message, "signature"), validate=True)
    except ValueError:
        raise BadMessage("signature must be base64.") from None
    _check_signature(challenge.agent, challenge.nonce, signature, "the challenge's 32 bytes")
    # The agent may have been removed since it was challenged.
    _check_allowed(sessions, challenge.agent)
    _admit(sessions, connection, challenge.agent)


def _check_allowed(sessions: Sessions, agent: Hash) -> None:
    if agent not in sessions.allowed:
        raise BadMessage(f"The agent {agent.text} is not allowed here. Ask the server's admin to add it.")


def _check_signature(agent: Hash, signed: bytes, signature: bytes, what: str) -> None:
    if not is_signed_by(agent, signed, signature):
        raise BadMessage(f"The signature is not that of {agent.text} over {what}.")


def _admit(sessions: Sessions, connection: Connection, agent: Hash) -> None:
    if connection.agent != agent and len(sessions.connections_of(agent)) >= limits.MAX_CONNECTIONS_PER_AGENT:
        raise BadMessage(f"An agent may have {limits.MAX_CONNECTIONS_PER_AGENT} connections. Close one.")
    connection.reply("auth_ok", session_token=sessions.sign_in(connection, agent))


def _own_cell(sessions: Sessions, connection: Connection, message: Fields) -> Cell:
    cell = Cell(fields.dna(message), fields.agent(message))
    if sessions.needs_sign_in and cell.agent != connection.agent:
        raise BadMessage("A connection may register and unregister only the agent that it signed in as.")
    return cell


def _register(sessions: Sessions, connection: Connection, message: Fields) -> None:
    cell = _own_cell(sessions, connection, message)
    if cell not in connection.cells and len(connection.cells) >= limits.MAX_REGISTRATIONS:
        raise BadMessage(f"A connection may have {limits.MAX_REGISTRATIONS} registrations. Unregister one.")
    sessions.register(connection, cell)
    connection.reply("registered", dna_hash=cell.dna.text, agent_pubkey=cell.agent.text)


def _unregister(sessions: Sessions, connection: Connection, message: Fields) -> None:
    cell = _own_cell(sessions, connection, message)
    sessions.unregister(connection, cell)
    connection.reply("unregistered", dna_hash=cell.dna.text, agent_pubkey=cell.agent.text)


def _send_remote_signal(sessions: Sessions, connection: Connection, message: Fields) -> None:
    """If one signal is refused, none is sent."""
    dna, signals = fields.dna(message), message.get("signals")
    if not isinstance(signals, list) or len(signals) > limits.MAX_SIGNALS_PER_MESSAGE:
        raise BadMessage(f"signals must be a list of at most {limits.MAX_SIGNALS_PER_MESSAGE}.")
    if not connection.allowance.take(len(signals)):
        raise BadMessage(limits.TOO_FAST)
    for target, params in [_checked_signal(connection, dna, signal) for signal in signals]:
        sessions.signal(target, "remote", "recv_remote_signal", b64encode(params).decode())


def _checked_signal(connection: Connection, dna: Hash, signal: object) -> tuple[Cell, bytes]:
    """The target and the params. The receiver gets no signature and believes the provenance, so we check both."""
    if not isinstance(signal, dict):
        raise BadMessage("A signal must be an object with target_agent, zome_call_params and signature.")
    target, params = fields.agent(signal, "target_agent"), fields.byte_list(signal, "zome_call_params")
    try:
        call = msgpack.unpackb(params)
    except ValueError:
        call = None
    if not isinstance(call, dict):
        raise BadMessage("zome_call_params must be a MessagePack map.")
    sender = fields.agent(call, "provenance")
    if Cell(dna, sender) not in connection.cells:
        raise BadMessage("A signal's provenance must be an agent that this connection has registered for the DNA.")
    digest = blake2b(params, digest_size=32).digest()
    _check_signature(sender, digest, fields.byte_list(signal, "signature"), "the BLAKE2b-256 of zome_call_params")
    return Cell(dna, target), params


def _ping(sessions: Sessions, connection: Connection, message: Fields) -> None:
    connection.reply("pong", peer_count=0)


def _sign_response(sessions: Sessions, connection: Connection, message: Fields) -> None:
    raise BadMessage("No signature was asked for: this linker has no peer network to announce an agent to.")


_HANDLERS: dict[str, Callable[[Sessions, Connection, Fields], None]] = {
    "auth": _auth,
    "auth_challenge_response": _challenge_response,
    "register": _register,
    "unregister": _unregister,
    "send_remote_signal": _send_remote_signal,
    "ping": _ping,
    "sign_response": _sign_response,
}
