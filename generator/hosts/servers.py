"""Configs for nginx and Caddy, from a built site's table of rules."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import jinja2

from generator import bundled
from generator.errors import InputError
from generator.hosts import rewrites
from generator.protocol import addresses, headers, linker, problems
from generator.protocol.problems import Problem
from generator.protocol.tables import SiteTable

_UNQUOTABLE = re.compile(r'["$\\{}\x00-\x1f]')
_ANY_SOURCE = "(/sources/[^/]+)?"


def write_side_steps(site: SiteTable, harnessd: str) -> str:
    port = harnessd.rpartition(":")[2]
    other_port = "" if port == str(addresses.PORT) else f" --port {port}"
    return (
        f"harnessd answers a proxy only if it has a secret. Set {linker.SECRET_VARIABLE}, "
        f"and run `harness serve --store FILE --allow-host {urlsplit(site['base']).hostname}{other_port}`."
    )


def config(
    server: str, site: SiteTable, folder: Path, listen: str | None, harnessd: str | None, write_side: bool = False
) -> str:
    """`write_side` also passes /ws, publishing, and the reads and zome calls that have a token, to harnessd's store."""
    root, base = folder.resolve().as_posix(), urlsplit(site["base"])
    if found := _UNQUOTABLE.search(root):
        raise InputError(f"{root} holds {found[0]!r}, which {server} would not read as part of a path. Move the site.")
    if not listen and base.hostname == "127.0.0.1":
        listen = f"127.0.0.1:{base.port or 80}"
    if harnessd and listen and harnessd in (listen, f"127.0.0.1:{listen}"):
        raise InputError(f"{server} and harnessd cannot both listen on {listen}. Choose another with --listen.")
    table = rewrites.table(site)
    loader = jinja2.FileSystemLoader(bundled.TEMPLATES / "hosts")
    environment = jinja2.Environment(
        loader=loader,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(f"{server}.conf").render(
        site=site,
        root=root,
        base=base,
        mount=re.escape(base.path),
        moves=[rewrites.regex(rule) for rule in (*table.base, *table.moves, *table.documents)],
        needs_resolver=_any_of(table.needs_resolver),
        no_document=_any_of(table.no_document),
        no_record=_any_of([table.no_record]),
        registered={source: _any_of([rule]) for source, rule in zip(site["registered"], table.registered, strict=True)},
        listen=listen,
        harnessd=harnessd,
        read_only_host=linker.READ_ONLY_PROXY_HOST,
        write_side=write_side,
        steps=write_side and harnessd and write_side_steps(site, harnessd),
        writes=f"{_ANY_SOURCE}/(ws|dht/[^/]+/publish)/?$",
        reads=f"{_ANY_SOURCE}/(dht/|k2/|api/uhC)",
        rules=[{**rule, "headers": headers.of_rule(site, rule)} for rule in headers.all_rules(site)],
        problem=lambda case, **values: problems.document(site, Problem(case, **values)).decode(),
        linker_error=lambda case: linker.error_document(site, Problem(case)).decode(),
    )


def _any_of(rules: list[rewrites.Rewrite]) -> str:
    return "|".join(rewrites.regex(rule).pattern for rule in rules)
