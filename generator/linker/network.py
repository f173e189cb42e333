"""What /k2 says of spaces. A space is a DNA that a connected agent has registered. There are never any peers."""

from base64 import urlsafe_b64encode
from collections.abc import Iterable

from starlette.exceptions import HTTPException

from generator.linker.connection import Cell
from generator.protocol.linker import NETWORK
from generator.records.hashes import Hash


def status(cells: Iterable[Cell]) -> object:
    offline = NETWORK["k2/status"]
    assert isinstance(offline, dict)
    return offline | {"active_spaces": len({cell.dna for cell in cells})}


def space(cells: Iterable[Cell], space_id: str, report: str) -> object:
    """The space may also be named by its DNA hash."""
    agents = sorted(_id(cell.agent) for cell in cells if space_id in (_id(cell.dna), cell.dna.text))
    if not agents:
        raise HTTPException(404, "There is no such space: no connected agent has registered that DNA.")
    match report:
        case "status":
            return {"space_id": space_id, "local_agents": len(agents), "peer_count": 0}
        case "local-agents":
            return agents
        case "peers":
            return []
    raise HTTPException(404, "A space has status, peers and local-agents.")


def _id(holo_hash: Hash) -> str:
    """Kitsune2 knows a space or an agent by the core of its hash."""
    return urlsafe_b64encode(holo_hash.core).decode().rstrip("=")
