"""/admin/agents. A change is on disk before it is acknowledged, and applies to open sessions at once."""

import asyncio

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from generator.linker import allowed_agents, fields, limits
from generator.linker.allowed_agents import CAPABILITIES, AllowedAgent
from generator.linker.bodies import Bodies
from generator.linker.fields import BadMessage, Fields
from generator.linker.sessions import Sessions
from generator.linker.store.database import Database


class Admin:
    def __init__(self, database: Database, sessions: Sessions, bodies: Bodies) -> None:
        self._database, self._sessions, self._bodies = database, sessions, bodies
        # Changes must reach the disk and the sessions in the same order.
        self._changing = asyncio.Lock()

    async def agents(self, request: Request) -> Response:
        self._sessions.check_admin(request.headers)
        if request.method in ("GET", "HEAD"):
            return JSONResponse({"agents": [_listed(entry) for _, entry in sorted(self._sessions.allowed.items())]})
        change = self._add if request.method == "POST" else self._remove
        async with self._bodies.read(request) as body, self._changing:
            await change(fields.parse(body))
        return Response(status_code=204)

    async def _add(self, body: Fields) -> None:
        agent, capabilities, label = fields.agent(body), body.get("capabilities"), body.get("label")
        if not isinstance(capabilities, list) or any(name not in CAPABILITIES for name in capabilities):
            raise BadMessage(f"capabilities must be a list, of any of {', '.join(CAPABILITIES)}.")
        if label is not None and (not isinstance(label, str) or len(label) > limits.MAX_LABEL):
            raise BadMessage(f"label must be a string of at most {limits.MAX_LABEL} characters.")
        entry = AllowedAgent(agent, tuple(name for name in CAPABILITIES if name in capabilities), label)
        await run_in_threadpool(allowed_agents.save, self._database, entry)
        self._sessions.allowed[agent] = entry

    async def _remove(self, body: Fields) -> None:
        agent = fields.agent(body)
        if agent not in self._sessions.allowed:
            raise HTTPException(404, f"{agent.text} is not an allowed agent.")
        await run_in_threadpool(allowed_agents.remove, self._database, agent)
        self._sessions.remove_agent(agent)


def _listed(entry: AllowedAgent) -> Fields:
    return {"agent_pubkey": entry.agent.text, "capabilities": entry.capabilities, "label": entry.label}
