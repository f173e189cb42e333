"""The linker API's routes and schemas, for a signed source's openapi.json and protocol page."""

from dataclasses import dataclass, replace
from typing import Any

from generator.build.model import Records, Site
from generator.protocol import linker
from generator.protocol.capabilities import Capabilities
from generator.protocol.json_schema import COUNT, TEXT, Schema, array, named, record

_NULL: Schema = {"type": "null"}
_FLAG: Schema = {"type": "boolean"}
_HASH_TEXT: Schema = {"type": "string", "pattern": "^uhC[A-Za-z0-9_-]{50}$"}
_BYTE: Schema = {"type": "integer", "minimum": 0, "maximum": 255}
_NUMBERS = array(_BYTE)

NO_FILE = {"404": {"description": "No file has this address"}}
"""The only refusal that a host with no resolver gives."""


@dataclass(frozen=True)
class LinkerRoute:
    name: str
    path: str
    summary: str
    schema: Schema | None
    """None for a route that only refuses."""
    query: tuple[str, ...] = ()
    method: str = "get"


def _or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, _NULL]}


_NO_PEERS: Schema = {"type": "array", "maxItems": 0}
_NEEDS_A_STORE = "404, unless this is a harnessd with a store"
_STORE_REFUSALS = (401, 403, 408, 413, 429)
"""What a harnessd with a store may also answer."""
_FILTERS = ("base", "zome_index", "type", "tag")
ROUTES = (
    LinkerRoute(
        "getRecord", "dht/{dna}/record/{hash}", "A signed record, by action or entry hash", _or_null(named("Record"))
    ),
    LinkerRoute(
        "getDetails", "dht/{dna}/details/{hash}", "An action or entry with its status", _or_null(named("Details"))
    ),
    LinkerRoute("getLinks", "dht/{dna}/links", "The links from a base", array(named("Link")), _FILTERS),
    LinkerRoute(
        "countLinks", "dht/{dna}/count_links", "How many links there are from a base", named("LinkCount"), _FILTERS
    ),
    LinkerRoute(
        "getAgentActivity",
        "dht/{dna}/agent_activity/{agent}",
        "The hash of each action of the chain",
        _or_null(named("Activity")),
        ("request",),
    ),
    LinkerRoute(
        "mustGetAgentActivity",
        "dht/{dna}/must_get_agent_activity",
        "The signed actions from chain_top back to the first",
        _or_null(named("ChainPart")),
        method="post",
    ),
    LinkerRoute(
        "publishOps",
        "dht/{dna}/publish",
        f"Stores signed ops, with the session token from /ws if there is one. {_NEEDS_A_STORE}",
        named("Published"),
        method="post",
    ),
    LinkerRoute("getNetworkStatus", "k2/status", "Says that there is no network", record(connected={"const": False})),
    LinkerRoute("listPeers", "k2/peers", "No peers", _NO_PEERS),
    LinkerRoute(
        "getTransportStats", "k2/transport/stats", "No connections", record(transport_stats={"type": "object"})
    ),
    LinkerRoute(
        "getSpaceStatus",
        "k2/space/{space}/status",
        f"A space's counts. {_NEEDS_A_STORE}",
        record(space_id=TEXT, local_agents=COUNT, peer_count={"const": 0}),
    ),
    LinkerRoute("listSpacePeers", "k2/space/{space}/peers", f"No peers. {_NEEDS_A_STORE}", _NO_PEERS),
    LinkerRoute("listLocalAgents", "k2/space/{space}/local-agents", f"A space's agents. {_NEEDS_A_STORE}", array(TEXT)),
    LinkerRoute("callZome", "api/{dna}/{zome}/{function}", "503, unless harnessd has a store and a conductor", None),
)


def routes(host: Capabilities) -> tuple[LinkerRoute, ...]:
    """Those that work on this host."""
    if host.resolver:
        return ROUTES
    files = ("getRecord", "getDetails", "getAgentActivity")
    return tuple(replace(route, query=()) for route in ROUTES if route.name in files)


def paths(site: Site, records: Records) -> dict[str, Any]:
    host = site.capabilities
    # The records' files are at the site's root, and only a rewrite serves them under a source's prefix.
    servers = {} if host.rewrites else {"servers": [{"url": site.base}]}
    return {"/" + route.path: {route.method: _operation(route, records, host), **servers} for route in routes(host)}


def _operation(route: LinkerRoute, records: Records, host: Capabilities) -> dict[str, Any]:
    known: dict[str, Schema] = {
        "dna": _HASH_TEXT | {"examples": [records.dna], "description": f"Accepted notes are under {records.notes_dna}"},
        "agent": _HASH_TEXT | {"examples": [records.publisher]},
        **dict.fromkeys(("hash", "base"), _HASH_TEXT | {"examples": [records.root]}),
        "zome_index": _BYTE,
        "type": _BYTE | {"maximum": 65535, "description": "Needs zome_index. 0 leads to a book, and 1 to a chapter."},
        "tag": TEXT | {"contentEncoding": "base64", "description": "How the tag starts"},
        "request": {"enum": ["full", "status"]},
    }
    places = {part[1:-1]: "path" for part in route.path.split("/") if part[0] == "{"} | dict.fromkeys(
        route.query, "query"
    )
    parameters = [
        {"name": name, "in": place, "required": place == "path" or name == "base", "schema": known.get(name, TEXT)}
        for name, place in places.items()
    ]
    statuses = sorted({status for status, _ in linker.ERRORS.values()} | set(_STORE_REFUSALS))
    responses = {str(status): {"description": "A refusal", **_json(named("LinkerError"))} for status in statuses}
    if not host.resolver:
        responses = dict(NO_FILE)
    if route.path.startswith("api/"):
        # What does not start as a hash is an ordinary miss under /api/.
        responses["404"] = {"description": "not_found", **_json(named("Problem"), "application/problem+json")}
    if route.schema:
        responses = {"200": {"description": route.summary, **_json(route.schema)}, **responses}
    operation = {"operationId": route.name, "summary": route.summary, "parameters": parameters, "responses": responses}
    if route.name == "publishOps":
        base64 = TEXT | {"contentEncoding": "base64"}
        body = record(ops=array(record(op_data=base64, signature=base64)))
        return operation | {"requestBody": {"required": True, **_json(body)}}
    if route.method == "post":
        either = {"anyOf": [_HASH_TEXT, _NUMBERS]}
        body = record({"include_cached_entries": _FLAG}, agent=either, chain_top=either)
        example = {"agent": records.publisher, "chain_top": records.head}
        return operation | {"requestBody": {"required": True, **_json(body | {"examples": [example]})}}
    return operation


def _json(schema: Schema, kind: str = "application/json") -> dict[str, Any]:
    return {"content": {kind: {"schema": schema}}}


def schemas(dialect: str) -> dict[str, Schema]:
    is_linker = dialect == "linker"
    hashed, binary = (_NUMBERS, _NUMBERS) if is_linker else (_HASH_TEXT, TEXT)
    time = COUNT if is_linker else array(COUNT)
    action = record({"action_seq": COUNT, "prev_action": hashed}, type=TEXT, author=hashed, timestamp=time)
    entry = record(entry_type={"enum": ["App", "Agent"]}, entry=binary)
    signed = {"signature": binary} | (
        {"hashed": record(content=action, hash=hashed)} if is_linker else {"action": action}
    )
    slot = {"anyOf": [record(Present=entry), {"const": "NA"}]}
    others = {"updates": array(named("Signed")), "deletes": array(named("Signed"))}
    of_entry = record(
        entry=entry if is_linker else binary, actions=array(named("Signed")), entry_dht_status=TEXT, **others
    )
    of_action = record(record=named("Record"), validation_status=TEXT, **others)
    ends = dict.fromkeys(("author", "target", "create_link_hash", *(["base"] if is_linker else [])), hashed)
    listed = {"anyOf": [record(Hashes=array({"prefixItems": [COUNT, hashed]})), {"const": "NotRequested"}]}
    part = record(Activity=record(activity=array(record(action=named("Signed"), cached_entry=_NULL))))
    return {
        "Signed": record(**signed),
        "Record": record(signed_action=named("Signed"), entry=slot)
        if is_linker
        else record(**signed, entry=_or_null(entry)),
        "Details": {
            "anyOf": [
                record(type={"const": "Record"}, content=of_action),
                record(type={"const": "Entry"}, content=of_entry),
            ]
        },
        "Link": record(**ends, timestamp=time, zome_index=_BYTE, link_type=_BYTE, tag=binary),
        "LinkCount": array(hashed) if is_linker else record(count=COUNT),
        "Activity": record(
            agent=hashed,
            valid_activity=listed,
            rejected_activity=listed,
            status=record(Valid=record(action_seq=COUNT, hash=hashed)),
            highest_observed=record(action_seq=COUNT, hash=array(hashed)),
        ),
        "ChainPart": {"anyOf": [part, record(ChainTopNotFound=hashed)]} if is_linker else part,
        "Published": record(
            success=_FLAG,
            queued=COUNT,
            failed=COUNT,
            published=COUNT,
            results=array(record({"error": TEXT}, success=_FLAG)),
        ),
        "LinkerError": record(error=TEXT, code=COUNT),
    }
