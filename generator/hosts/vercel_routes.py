"""The tables of headers and rewrites, as the routes of Vercel's config.json.

Vercel takes routes in phases. The first runs before it looks for a file, `filesystem` runs if there is none, and `hit`
runs on the path of whatever was found. A file's headers are set in `hit`, so that no error gets the cache of a file.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from generator.hosts import rewrites
from generator.protocol import addresses, headers
from generator.protocol.tables import HeaderRule, SiteTable

Route = dict[str, object]

FUNCTION = "/api/resolver"
"""The resolver reads no unknown file under /api/, so it cannot be led to call itself."""
MAX_PATTERN = 3500
"""Vercel allows 4,096 characters. The rest is room for what surrounds a list of alternatives."""

# edge/vercel/function.js sends this with its own reads, whose misses must not call the function again.
_OWN_READ = [{"type": "header", "key": "x-harness-file"}]


def routes(site: SiteTable) -> list[Route]:
    """Each source adds about one route, for its root."""
    table = rewrites.table(site)
    return [
        _route("^/.*$", dest=FUNCTION, methods=["OPTIONS", "POST", "PUT", "PATCH", "DELETE"]),
        _route("^/.*$", dest=FUNCTION, has=[{"type": "query", "key": "source"}]),
        # The file of an agent's activity holds only the answer for no `request`.
        _route("^.*/dht/.*$", dest=FUNCTION, has=[{"type": "query", "key": "request"}]),
        *(
            _rewrite(rule) | {"missing": _OWN_READ, "continue": True}
            for rule in (*table.base, *table.moves, *table.documents)
        ),
        {"handle": "filesystem"},
        *(_rewrite(rule) | {"check": True} for rule in table.pages + table.own_pages),
        _route("^/.*$", dest=FUNCTION, missing=_OWN_READ),
        {"handle": "hit"},
        _set(f"^/(?!{FUNCTION[1:]}$).*$", site["headers"]["every"]),
        *_types_and_caches(site),
        *_roots(site),
    ]


def _route(pattern: str, **keys: object) -> Route:
    return {"src": pattern, "caseSensitive": True, **keys}


def _rewrite(rule: rewrites.Rewrite) -> Route:
    regex = rewrites.regex(rule)
    return _route(regex.pattern, dest=regex.replacement)


def _set(pattern: str, sent: dict[str, str]) -> Route:
    return _route(pattern, headers=sent) | {"continue": True}


def _types_and_caches(site: SiteTable) -> Iterator[Route]:
    """Rules that give the same headers share a route, whatever their source."""
    for is_pinned in (True, False):
        prefixes = [_prefix(facts["prefix"]) for facts in site["sources"].values() if facts["pinned"] == is_pinned]
        within = defaultdict(list)
        for shared in site["sourceRules"]:
            if "{id}" not in shared["path"]:
                within[shared["type"], shared["cache" if is_pinned else "draftCache"]].append(_pattern(shared["path"]))
        for (kind, cache), patterns in within.items():
            for prefix in _any_of(prefixes):
                yield _set(f"^{prefix}(?:{'|'.join(patterns)})$", headers.type_and_cache(site, kind, cache))
    whole = defaultdict(list)
    for rule in _named_rules(site):
        whole[rule["type"], rule["cache"]].append(_pattern(rule["path"]))
    for (kind, cache), patterns in whole.items():
        yield from (_set(f"^{pattern}$", headers.type_and_cache(site, kind, cache)) for pattern in _any_of(patterns))


def _named_rules(site: SiteTable) -> list[HeaderRule]:
    """The rules that are not the same under every prefix: the site's own, and exports, which bear a source's id."""
    return headers.all_rules({**site, "sourceRules": [rule for rule in site["sourceRules"] if "{id}" in rule["path"]]})


def _roots(site: SiteTable) -> Iterator[Route]:
    patterns = {source: [_prefix(facts["prefix"]) + "(?:/.*)?"] for source, facts in site["sources"].items()}
    # The default source has no prefix to match.
    patterns[site["default"]] = []
    for rule in headers.all_rules(site):
        if not addresses.source_of(rule["path"]):
            patterns[rule["source"]].append(_pattern(rule["path"]))
    for source in site["sources"]:
        sent = headers.provenance(site, source)
        yield from (_set(f"^{pattern}$", sent) for pattern in _any_of(patterns[source]))


def _prefix(prefix: str) -> str:
    return re.escape(f"/{prefix}".removesuffix("/"))


def _pattern(path: str) -> str:
    """A source's home page is found with a closing slash or without."""
    return "/" + re.escape(path).replace(r"\*", ".*") if path else "/?"


def _any_of(patterns: Iterable[str]) -> Iterator[str]:
    """The patterns as alternatives, in as few groups as Vercel's limit on length allows."""
    group: list[str] = []
    length = 0
    for pattern in patterns:
        if length + len(pattern) > MAX_PATTERN:
            yield f"(?:{'|'.join(group)})"
            group, length = [], 0
        group.append(pattern)
        length += len(pattern) + 1
    if group:
        yield f"(?:{'|'.join(group)})"
