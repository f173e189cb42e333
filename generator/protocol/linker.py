"""What the linker API's routes say on any site, signed or not: their errors, and that there is no network."""

import orjson

from generator.protocol.problems import Problem
from generator.protocol.tables import LinkerTable, SiteTable

SECRET_VARIABLE = "H2HC_LINKER_ADMIN_SECRET"
CONDUCTOR_VARIABLE = "H2HC_LINKER_CONDUCTOR_URL"
READ_ONLY_PROXY_HOST = "harness"
"""The Host that our nginx and Caddy configs send to harnessd with whatever must not reach its store."""
SITE_ONLY_HEADER = "X-Harness-Site-Only"
"""With this, a read gets the built site's own answer from a harnessd that has a store. That is public anyway."""

ERRORS = {
    "hash": (400, "{name} is missing or malformed. Give a whole hash, in its own case, that starts {starts}."),
    "number": (400, "{name} must be a whole number from 0 to {max}."),
    "type": (400, "type needs zome_index."),
    "tag": (400, "tag must be base64, of at most 1,000 bytes."),
    "request": (400, "request must be status or full."),
    "body": (400, "The body must be a JSON object of at most 16 KB, with agent and chain_top."),
    "nothing": (404, "Nothing is at this address."),
    "space": (404, "There is no such space, as this site is on no network."),
    "method": (405, "This address takes {name}."),
    "store": (500, "A file of this site could not be read. This says nothing about the records."),
    "static": (501, "This host serves files alone, and that route needs a resolver."),
    "zome": (503, "No conductor is connected: this site serves precomputed records and runs no zome."),
}

NETWORK: dict[str, object] = {
    "k2/status": {
        "connected": False,
        **dict.fromkeys(("bootstrap_url", "relay_url")),
        **dict.fromkeys(("total_peers", "active_spaces", "full_arc_peers", "blocked_peers"), 0),
        "ready": False,
    },
    "k2/peers": [],
    "k2/transport/stats": {
        "transport_stats": {"backend": "none", "peer_urls": [], "connections": []},
        "blocked_message_counts": {},
    },
}


def table(dialect: str, chains: dict[str, str], notes: dict[str, str]) -> LinkerTable:
    return {
        "dialect": dialect,
        "chains": chains,
        "notes": notes,
        "errors": {case: {"status": status, "detail": detail} for case, (status, detail) in ERRORS.items()},
        "network": NETWORK,
    }


def error_document(site: SiteTable, problem: Problem) -> bytes:
    error = site["linker"]["errors"][problem.case]
    return orjson.dumps({"error": error["detail"].format(**problem.values), "code": error["status"]})
