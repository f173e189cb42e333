"""Netlify's _headers and _redirects, which every build writes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from generator.hosts import rewrites
from generator.hosts.rewrites import ANY_SOURCE, QUERY_VALUE, Rewrite, Rewrites
from generator.output.files import Files
from generator.protocol import addresses, headers
from generator.protocol.feature import features
from generator.protocol.tables import HeaderRule, SiteTable


def files(site: SiteTable, without_page_copies: Sequence[str] = (), *, moves_exports: bool = False) -> Files:
    """`without_page_copies` are the sources whose pages are stored only as x/index.html.

    `moves_exports` says that a source's exports are stored only under its prefix.
    """
    yield (addresses.HEADERS,), "".join(_headers(site)).encode()
    lines = [*(_to_exports(site) if moves_exports else ()), *_redirects(site, without_page_copies)]
    yield (addresses.REDIRECTS,), "".join(f"{line}\n" for line in lines).encode()


def _to_exports(site: SiteTable) -> Iterator[str]:
    """The edge function is not called for exports, so these do what the resolver does elsewhere."""
    exports = [rule["path"] for rule in site["sourceRules"] if rule["path"].startswith(addresses.EXPORTS)]
    for source, facts in site["sources"].items():
        for path in (each.replace("{id}", source) for each in exports if facts["prefix"]):
            yield from (f"{mount}{path} {site['path']}{facts['prefix']}{path} 302" for mount in _mounts(site))


def _mounts(site: SiteTable) -> list[str]:
    """A base URL's path is either still on the request, or a proxy in front has taken it off."""
    return list(dict.fromkeys([site["path"], "/"]))


def _headers(site: SiteTable) -> Iterator[str]:
    blocks = {"/*": site["headers"]["every"]}
    problems = [addresses.PROBLEMS, *(addresses.prefix(source) for source in site["registered"])]
    for mount in _mounts(site):
        blocks |= {
            mount + rule["path"]: headers.of_rule(site, rule) for rule in headers.all_rules(site) + _aliases(site)
        }
        blocks |= {f"{mount}{path}*": site["headers"]["problem"] for path in problems}
    for path, block in blocks.items():
        yield path + "\n" + "".join(f"  {name}: {value}\n" for name, value in block.items())


def _aliases(site: SiteTable) -> list[HeaderRule]:
    """Rules for what a source's prefix reaches by a rewrite, as Netlify matches headers before it rewrites."""
    moved = [
        rule for rule in headers.all_rules(site) if rule["source"] == site["default"] or rule["path"].startswith("dht/")
    ]
    return [{**rule, "path": addresses.prefix(rule["source"]) + rule["path"]} for rule in moved]


def _redirects(site: SiteTable, without_page_copies: Sequence[str]) -> Iterator[str]:
    """Only the first rule that matches applies, so each is written out for every mount and prefix.

    A file shadows any rule without a `!`.
    """
    table = rewrites.table(site)
    to_default, to_records = table.moves
    for mount in _mounts(site):
        yield from _by_query(table, mount)
        for rule in table.documents:
            yield _line(mount, _under(rule, addresses.prefix(site["default"]), ""))
            yield from (_line(mount, _under(rule, source["prefix"]), "!") for source in site["sources"].values())
        yield from (_line(mount, rule) for rule in table.registered)
        if site["linker"]["chains"]:
            yield from _errors(mount, table.needs_resolver)
            yield _line(mount, table.no_record if mount == "/" else _unchanged(table.no_record.path))
            yield _line(mount, to_records)
        yield _line(mount, to_default)
        for prefix in _page_prefixes(site, without_page_copies):
            yield from _pages(table, mount, prefix)
        if mount != "/":
            yield from (_line(mount, _unchanged(f"/{path}")) for path in _documents(site))
        yield from _errors(mount, table.no_document)
        if mount != "/":
            yield from (_line("/", rule) for rule in table.base)


def _line(mount: str, rule: Rewrite, force: str = "") -> str:
    return f"{mount}{rule.path[1:]} {rule.target.replace('*', ':splat')} {rule.status}{force}"


def _under(rule: Rewrite, prefix: str, stored_under: str | None = None) -> Rewrite:
    target = prefix if stored_under is None else stored_under
    return replace(rule, path=f"/{prefix}{rule.path[1:]}", target=f"/{target}{rule.target[1:]}")


def _unchanged(path: str) -> Rewrite:
    """Under the base URL's path, such a rule takes off that path and no more."""
    return Rewrite(path, path)


def _errors(mount: str, rules: list[Rewrite]) -> Iterator[str]:
    return (_line(mount, _under(rule, prefix, "")) for prefix in ("", ANY_SOURCE) for rule in rules)


def _by_query(table: Rewrites, mount: str) -> Iterator[str]:
    """What a site has only once, such as an asset, is left out, as it has no address under a prefix."""
    folders = [*addresses.PROBLEM_SCOPES, f"{addresses.FOUNDATION}/"]
    for path in (*(f"{folder}*" for folder in folders), *addresses.TOP_PAGES):
        # A query of its own keeps the request's from being passed on, which would make a loop.
        target = f"{mount}{addresses.prefix(QUERY_VALUE)}{path.replace('*', ':splat')}?redirected=1"
        for prefix in (addresses.prefix(":other"), ""):
            yield f"{mount}{prefix}{path} source={QUERY_VALUE} {target} {table.by_query.status}!"


def _page_prefixes(site: SiteTable, sources: Sequence[str]) -> list[str]:
    """One placeholder stands for all the other sources where it can, as there may be a thousand."""
    prefixes = [site["sources"][source]["prefix"] for source in sources]
    if len(site["sources"]) > 1 and len(set(prefixes) - {""}) == len(site["sources"]) - 1:
        return [ANY_SOURCE, *(prefix for prefix in prefixes if not prefix)]
    return prefixes


def _pages(table: Rewrites, mount: str, prefix: str) -> Iterator[str]:
    """Unless a rule is forced, Netlify redirects /x to /x/. A placeholder must not take index.html for a name."""
    pages = [_under(rule, prefix) for rule in table.pages if rule.path != "/"]
    folders = {rule.path.rpartition("/:")[0] for rule in pages if rule.path.rpartition("/")[2].startswith(":")}
    yield from (_line(mount, _unchanged(rule.target)) for rule in pages if rule.path in folders)
    yield from (_line(mount, rule, "!") for rule in pages)


def _documents(site: SiteTable) -> Iterator[str]:
    """The paths that must be found under the base URL's path before the rules for misses are reached."""
    yield from (f"{source['prefix']}*" for source in site["sources"].values() if source["prefix"])
    yield from (f"{folder}*" for folder in addresses.API_FOLDERS)
    yield from (f"{folder}/*" for each in features() for folder in each.json_folders)
    yield from (rule["path"] for rule in site["rules"] if re.fullmatch(r"api/.*/\*", rule["path"]))
    for path in (rule["path"] for rule in headers.all_rules(site)):
        if path.startswith(addresses.PROBLEM_SCOPES) and not path.endswith("*") and path != addresses.BOOKS:
            yield path
