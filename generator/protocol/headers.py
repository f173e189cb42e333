"""The HTTP headers that every host sends. No two rules match one path, as hosts disagree on what an overlap means."""

import functools
from collections.abc import Iterable

from generator.protocol import addresses
from generator.protocol.feature import Feature, features
from generator.protocol.tables import HeaderRule, HeaderSets, SiteTable, SourceRule

IMMUTABLE = "public, max-age=31536000, immutable"
SHORT = "public, max-age=300"

JSON = "application/json; charset=utf-8"
HTML = "text/html; charset=utf-8"
TEXT = "text/plain; charset=utf-8"
SCRIPT = "text/javascript; charset=utf-8"
PROBLEM = "application/problem+json"

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'"
)
"""Pages also carry this themselves, for hosts that set no headers. Only a header can forbid framing."""

SETS: HeaderSets = {
    "every": {
        "Access-Control-Allow-Origin": "*",
        "Access-Control-Allow-Methods": "GET, HEAD, OPTIONS",
        "Access-Control-Allow-Headers": (
            "If-None-Match, Content-Type, Authorization, Cache-Control, If-Modified-Since, Range, If-Range"
        ),
        "Access-Control-Expose-Headers": "ETag, X-Harness-Corpus, X-Harness-Root, Accept-Ranges, Content-Range",
        "X-Content-Type-Options": "nosniff",
    },
    "problem": {"Content-Type": PROBLEM, "Cache-Control": SHORT},
    "page": {"Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'", "Referrer-Policy": "same-origin"},
    "preflight": {"Access-Control-Max-Age": "86400"},
    "linker": {"Content-Type": JSON, "Cache-Control": "no-store"},
    "mcp": {
        "Access-Control-Allow-Methods": "POST, OPTIONS",
        "Access-Control-Allow-Headers": (
            "Content-Type, Authorization, MCP-Protocol-Version, Mcp-Method, Mcp-Name, Mcp-Session-Id, Last-Event-ID"
        ),
        "Cache-Control": "no-store",
    },
}


EXPORT_TYPES = {"jsonl.gz": "application/gzip", "txt": TEXT}


@functools.cache
def source_rules() -> list[SourceRule]:
    """They are stated once, so that the site table stays small with a thousand sources."""
    # Quartets go by the first digit of the book, which keeps 127.0.0.1 and its short cache apart.
    quartets = [f"{addresses.RESOLVE}127.{digit}" for digit in range(1, 10)]
    lasting = [addresses.VERSES, addresses.CHAPTERS, addresses.book(""), addresses.PROOFS, *quartets]
    indexes = [addresses.BOOKS, addresses.BOOKS_FILE, addresses.INDEX, addresses.CORPUS, addresses.SOURCES]
    pages = [addresses.HOME, addresses.page_file(addresses.HOME), *(f"{page}*" for page in addresses.TOP_PAGES if page)]
    return [
        *(source_rule(f"{path}*", JSON, IMMUTABLE) for path in lasting),
        *(source_rule(path, JSON) for path in (*indexes, addresses.DISCOVERY, addresses.OPENAPI, addresses.HEALTH)),
        *(source_rule(path, HTML) for path in pages),
        *(rule for each in features() for rule in folder_rules(each)),
        # One rule serves both guides, as Cloudflare allows only 100.
        source_rule(f"{addresses.LLMS.removesuffix('.txt')}*", TEXT),
        *(source_rule(path, SCRIPT) for path in (addresses.CLIENT, addresses.EMBED)),
        source_rule(addresses.CLIENT_TYPES, TEXT),
        source_rule(addresses.TOOLS, JSON),
        source_rule(f"{addresses.TABLES}*", JSON),
        *(source_rule(addresses.export("{id}", suffix), kind) for suffix, kind in EXPORT_TYPES.items()),
    ]


def source_rule(path: str, kind: str, cache: str = SHORT) -> SourceRule:
    return {"path": path, "type": kind, "cache": cache, "draftCache": SHORT}


def folder_rules(feature: Feature) -> list[SourceRule]:
    return [source_rule(f"{folder}/*", JSON) for folder in feature.json_folders]


def core_type_of(path: str) -> str | None:
    """The type that every site gives to what is at this path, if it gives one."""
    return next((rule["type"] for rule in source_rules() if _matches(rule["path"], path)), None)


def policy(media: Iterable[str]) -> str:
    """POLICY, for pages that may play recordings from these origins."""
    return f"{POLICY}; media-src {' '.join(origins)}" if (origins := sorted(set(media))) else POLICY


def sets(media: Iterable[str]) -> HeaderSets:
    return {**SETS, "page": SETS["page"] | {"Content-Security-Policy": f"{policy(media)}; frame-ancestors 'none'"}}


def all_rules(site: SiteTable) -> list[HeaderRule]:
    """The rule of every file, at the path where it is stored."""
    of_sources = [_for_source(site, source, rule) for source in site["sources"] for rule in site["sourceRules"]]
    return of_sources + site["rules"]


def rule_for(site: SiteTable, path: str) -> HeaderRule | None:
    source = addresses.source_of(path) or site["default"]
    if facts := site["sources"].get(source):
        within = path.removeprefix(facts["prefix"])
        for shared in site["sourceRules"]:
            if _matches(shared["path"].replace("{id}", source), within):
                return _for_source(site, source, shared)
    return next((rule for rule in site["rules"] if _matches(rule["path"], path)), None)


def _for_source(site: SiteTable, source: str, rule: SourceRule) -> HeaderRule:
    facts = site["sources"][source]
    path = facts["prefix"] + rule["path"].replace("{id}", source)
    return {
        "path": path,
        "type": rule["type"],
        "cache": rule["cache" if facts["pinned"] else "draftCache"],
        "source": source,
    }


def _matches(pattern: str, path: str) -> bool:
    return path.startswith(pattern[:-1]) if pattern[-1:] == "*" else path == pattern


def of_rule(site: SiteTable, rule: HeaderRule) -> dict[str, str]:
    """What a file has beyond the headers of every response."""
    return {
        "Content-Type": rule["type"],
        "Cache-Control": rule["cache"],
        **provenance(site, rule["source"]),
        **_of_a_page(site, rule["type"]),
    }


def type_and_cache(site: SiteTable, kind: str, cache: str) -> dict[str, str]:
    """`of_rule` without the provenance, for a host whose rules are shared by all sources."""
    return {"Content-Type": kind, "Cache-Control": cache, **_of_a_page(site, kind)}


def provenance(site: SiteTable, source: str) -> dict[str, str]:
    return {"X-Harness-Corpus": source, "X-Harness-Root": site["sources"][source]["root"]}


def _of_a_page(site: SiteTable, kind: str) -> dict[str, str]:
    return site["headers"]["page"] if kind == HTML else {}
