"""Which requests run Cloudflare's Worker, and the header rules for those that do not."""

from collections.abc import Iterator
from dataclasses import dataclass

from generator.hosts.rewrites import ANY_SOURCE
from generator.protocol import addresses, headers
from generator.protocol.tables import HeaderRule, SiteTable, SourceRule

MAX_HEADER_RULES = 100

_API, _EXPORTS, _RECORDS = "api/", "exports/", addresses.dht("")
_CLIENT_FILES = (addresses.CLIENT, addresses.CLIENT_TYPES, addresses.EMBED)
"""Header rules are scarce, so only the two scripts at the site's root have them. The Worker sends the other copies."""


@dataclass(frozen=True)
class Routing:
    worker_first: list[str]
    """Patterns, in which `*` also matches slashes."""
    headers: str
    """The text of _headers."""
    overflows: bool
    """There are too many sources for each to have its header rules."""


def routing(site: SiteTable, *, static_api: bool) -> Routing:
    """No rule of Cloudflare's can see ?source=, so the Worker must see the API, unless `static_api` gives that up."""
    optional = list(_optional_rules(site))
    site = {**site, "sourceRules": [rule for rule in site["sourceRules"] if rule in headers.source_rules()]}
    rules = list(_header_rules(site, static_api=static_api, other_sources=True))
    overflows = len(rules) > MAX_HEADER_RULES
    first = _worker_paths(site, static_api=static_api)
    if overflows:
        rules = list(_header_rules(site, static_api=static_api, other_sources=False))
        first = [path for path in first if not addresses.source_of(path)] + ["sources/*", f"{_EXPORTS}*"]
    # Cloudflare ignores a Range, without which a player cannot seek.
    first += [f"{addresses.RECORDINGS}*"] if any(_is_recording(rule) for rule in site["rules"]) else []
    rules += [rule for rule in optional if not overflows or ANY_SOURCE not in rule][: MAX_HEADER_RULES - len(rules)]
    return Routing([site["path"] + path for path in first], "".join(rules), overflows)


def _optional_rules(site: SiteTable) -> Iterator[str]:
    """For what only this site has. Without its rule, such a file still gets its type, and a page has its own policy."""
    added = [rule for rule in site["sourceRules"] if rule not in headers.source_rules()]
    pages = [rule for rule in site["rules"] if rule["type"] == headers.HTML]
    listed = [(rule["path"], rule["type"], rule["cache"]) for rule in pages]
    for prefix in ("", ANY_SOURCE) if len(site["sources"]) > 1 else ("",):
        listed += [(prefix + rule["path"].replace("{id}", "*"), rule["type"], rule["cache"]) for rule in added]
    return (_of_kind(site, *rule) for rule in listed if not _is_redirected(rule[0]))


def _is_redirected(path: str) -> bool:
    """Cloudflare redirects the name of an HTML file to the page's address, so that name needs no rule."""
    return path.endswith(".html")


def _is_recording(rule: HeaderRule) -> bool:
    return rule["path"].startswith(addresses.RECORDINGS)


def _is_document(rule: SourceRule) -> bool:
    """Whether a program may ask for it with ?source=. An export has its source in its name."""
    return rule["type"] != headers.HTML and not rule["path"].startswith((addresses.TABLES, _EXPORTS))


def _worker_paths(site: SiteTable, *, static_api: bool) -> list[str]:
    paths = (rule["path"] for rule in site["sourceRules"] if _is_document(rule) and rule["path"] not in _CLIENT_FILES)
    seldom_asked = [addresses.CLIENT_TYPES, *(addresses.prefix("*") + path for path in _CLIENT_FILES)]
    documents = [f"{_API}*", *(path for path in paths if not path.startswith(_API))]
    if static_api:
        # The header rules are shared by all sources, and would give a draft the year-long cache.
        drafts = [source["prefix"] for source in site["sources"].values() if not source["pinned"]]
        return [f"{_RECORDS}*", *seldom_asked, *(f"{prefix}{_API}*" for prefix in drafts)]
    everywhere = (prefix + path for prefix in ("", addresses.prefix("*")) for path in documents)
    return [f"{_RECORDS}*", *seldom_asked, *everywhere]


def _header_rules(site: SiteTable, *, static_api: bool, other_sources: bool) -> Iterator[str]:
    """Types and caches are stated once for all sources, so that a source costs only the two rules for its root."""
    yield _rule(site, "*", site["headers"]["every"] | headers.provenance(site, site["default"]))
    for shared in site["sourceRules"]:
        if shared["path"] in _CLIENT_FILES:
            if shared["type"] == headers.SCRIPT:
                yield _of_kind(site, shared["path"], shared["type"], shared["cache"])
        elif (static_api or not _is_document(shared)) and not _is_redirected(shared["path"]):
            for prefix in ("", ANY_SOURCE) if other_sources else ("",):
                yield _of_kind(site, prefix + shared["path"].replace("{id}", "*"), shared["type"], shared["cache"])
    for rule in site["rules"]:
        if (
            not rule["path"].startswith((_API, _RECORDS, _EXPORTS, addresses.RECORDINGS))
            and rule["type"] != headers.HTML
        ):
            yield _of_kind(site, rule["path"], rule["type"], rule["cache"])
    # In sorted order, the rule for the exports of "a.b" follows that of "a", which matches them too.
    for source in sorted(site["sources"]) if other_sources else ():
        for path in (f"{addresses.prefix(source)}*", addresses.export(source, "*")):
            yield _rule(site, path, headers.provenance(site, source), replaces=True)


def _of_kind(site: SiteTable, path: str, kind: str, cache: str) -> str:
    return _rule(site, path, headers.type_and_cache(site, kind, cache))


def _rule(site: SiteTable, path: str, values: dict[str, str], *, replaces: bool = False) -> str:
    """Cloudflare joins the values of overlapping rules, unless the later one first removes the header with `!`."""
    lines = [f"! {name}" for name in values if replaces] + [f"{name}: {value}" for name, value in values.items()]
    return f"{site['path']}{path}\n" + "".join(f"  {line}\n" for line in lines)
