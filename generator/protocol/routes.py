"""The addresses that a resolver answers, as data: it reads them from the site table."""

from generator.protocol import addresses
from generator.protocol.feature import features
from generator.protocol.tables import PathPatterns, Route

_READ = ["GET", "HEAD", "OPTIONS"]
_DNA = addresses.dht("(?<dna>[^/]+)")
GIVEN = "(?<given>.+)"
"""The rest of a path, which a handler finds in `call.parts.given`."""


def route(name: str, pattern: str) -> Route:
    return {"name": name, "pattern": pattern, "methods": _READ, "api": "harness"}


def _linker(name: str, pattern: str, methods: list[str] = _READ) -> Route:
    return {"name": name, "pattern": pattern, "methods": methods, "api": "linker"}


_FIRST = [
    route("verses", addresses.VERSES + GIVEN),
    route("passages", addresses.PASSAGES + GIVEN),
    route("chapters", addresses.CHAPTERS + GIVEN),
    route("books", addresses.book(GIVEN)),
    route("proofs", addresses.PROOFS + GIVEN),
]
_LAST: list[Route] = [
    route("resolve", addresses.RESOLVE + GIVEN),
    {"name": "mcp", "pattern": addresses.MCP, "methods": ["POST", "OPTIONS"], "api": "mcp"},
    _linker("record", f"{_DNA}/(?:record|details)/(?<hash>[^/]+)"),
    _linker("activity", f"{_DNA}/agent_activity/(?<agent>[^/]+)"),
    _linker("links", f"{_DNA}/links"),
    _linker("countLinks", f"{_DNA}/count_links"),
    _linker("chain", f"{_DNA}/must_get_agent_activity", ["POST", "OPTIONS"]),
    _linker("network", "k2/(?:status|peers|transport/stats)"),
    _linker("space", "k2/space/[^/]+/(?:status|peers|local-agents)"),
    # No version of our own API starts as a hash does.
    _linker("zome", "api/(?<dna>uhC[^/]*)/[^/]+/[^/]+"),
    _linker("nothing", "(?:dht|k2)(?:/.*)?"),
    route("file", ".*"),
]

_PROBLEM_SCOPES = "|".join(scope.rstrip("/").replace(".", r"\.") for scope in addresses.PROBLEM_SCOPES)

PATHS: PathPatterns = {
    "prefixed": "sources/(?<source>[^/]+)(?:/(?<path>.*))?",
    "api": f"(?:{_PROBLEM_SCOPES})(?:/.*)?",
    # What may be read as a file though no rule names it: nothing hidden, and none of the host's own config.
    "public": r"(?!_headers$|_redirects$|problems/|api/|sources/)"
    r"(?:(?:\.well-known|[^./\\\x00][^/\\\x00]{0,200})(?:/|$)){0,12}",
}


def table() -> list[Route]:
    """The first that matches is taken, so a feature's route may lie under /api/v1/resolve/."""
    return [*_FIRST, *(route for each in features() for route in each.routes), *_LAST]
