"""The addresses that a resolver answers, as data: the resolver reads them from the site table."""

from generator.model.markup import MARKUP
from generator.protocol import addresses
from generator.protocol.tables import PathPatterns, Route

_READ = ["GET", "HEAD", "OPTIONS"]
_DNA = addresses.dht("(?<dna>[^/]+)")
_GIVEN = "(?<given>.+)"


def _harness(name: str, pattern: str) -> Route:
    return {"name": name, "pattern": pattern, "methods": _READ, "api": "harness"}


def _linker(name: str, pattern: str, methods: list[str] = _READ) -> Route:
    return {"name": name, "pattern": pattern, "methods": methods, "api": "linker"}


ROUTES: list[Route] = [
    _harness("verses", addresses.VERSES + _GIVEN),
    _harness("passages", addresses.PASSAGES + _GIVEN),
    _harness("chapters", addresses.CHAPTERS + _GIVEN),
    _harness("books", addresses.book(_GIVEN)),
    _harness("verseLinks", addresses.links(_GIVEN)),
    _harness("crossrefs", addresses.layer("crossrefs", _GIVEN)),
    _harness("resolve", addresses.RESOLVE + _GIVEN),
    _harness("proofs", addresses.PROOFS + _GIVEN),
    _harness("parallel", addresses.PARALLEL + _GIVEN),
    _harness("search", addresses.SEARCH),
    _harness("quote", addresses.QUOTE),
    _harness("words", addresses.words("(?<given>.+?)(?:/from/(?<from>[^/]+))?")),
    _harness("layer", addresses.layer(f"(?<layer>{MARKUP.name})", _GIVEN)),
    _harness("lexicon", addresses.LEXICON + _GIVEN),
    _harness("annotations", addresses.layer(addresses.ANNOTATIONS, _GIVEN)),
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
    _harness("file", ".*"),
]

PATHS: PathPatterns = {
    "prefixed": "sources/(?<source>[^/]+)(?:/(?<path>.*))?",
    # A miss under one of these is a problem document; elsewhere it is a page.
    "api": r"(?:api|exports|\.well-known)(?:/.*)?",
    # What may be read as a file though no rule names it: nothing hidden, and none of the host's own config.
    "public": r"(?!_headers$|_redirects$|problems/|api/|sources/)"
    r"(?:(?:\.well-known|[^./\\\x00][^/\\\x00]{0,200})(?:/|$)){0,12}",
}
