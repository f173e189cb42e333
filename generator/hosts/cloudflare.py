"""A folder that `wrangler deploy` takes: the Worker, its config, and the site as Cloudflare should store it.

Cloudflare sends a file without running the Worker, unless the config lists its path. A miss always runs it.
"""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from generator.hosts import cloudflare_rules, deploy_folder
from generator.hosts.cloudflare_rules import Routing
from generator.output.files import Files
from generator.protocol import addresses, headers
from generator.protocol.tables import SiteTable

FREE_FILES, PAID_FILES = 20_000, 100_000
MAX_BYTES = 25 * 2**20


def write(folder: Path, out: Path, site: SiteTable, *, static_api: bool = False) -> Iterator[str]:
    """Gives a warning for each of Cloudflare's limits that the site is over."""
    paths = deploy_folder.paths_behind_resolver(folder)
    assets = {_asset_name(site, path): path for path in paths}
    routing = cloudflare_rules.routing(site, static_api=static_api)
    deploy_folder.write(folder, out, partial(_files, folder, site, assets, routing), last="wrangler.json")
    if len(assets) > FREE_FILES:
        plans = "any plan" if len(assets) > PAID_FILES else "the free plan"
        yield (
            f"{len(assets):,} files are too many for {plans}: Cloudflare takes {FREE_FILES:,} free and "
            f"{PAID_FILES:,} paid. Build with --layout compact."
        )
    yield from (f"{path} is over Cloudflare's 25 MiB." for path in paths if (folder / path).stat().st_size > MAX_BYTES)
    if routing.overflows:
        yield (
            f"{len(site['sources']):,} sources need more than Cloudflare's {cloudflare_rules.MAX_HEADER_RULES} header "
            "rules, so the Worker will also run for exports and for everything under /sources/."
        )


def _asset_name(site: SiteTable, path: str) -> str:
    """A page is stored once, as x.html, which Cloudflare serves at /x. It redirects /x/ there."""
    page = path.removesuffix("/index.html")
    rule = headers.rule_for(site, page) if page != path else None
    return addresses.page_copy(page) if rule and rule["type"] == headers.HTML and rule["path"][-1] == "*" else path


def _files(folder: Path, site: SiteTable, assets: dict[str, str], routing: Routing) -> Files:
    for name, path in assets.items():
        yield (f"assets{site['path']}{name}",), (folder / path).read_bytes()
    yield (f"assets/{addresses.HEADERS}",), routing.headers.encode()
    yield from deploy_folder.resolver("cloudflare/worker.js", "edge/")
    host = urlsplit(site["base"]).hostname or ""
    config = {
        "name": re.sub("[^a-z0-9]+", "-", host.partition(".")[0] if host.endswith(".workers.dev") else "harness"),
        "main": "edge/cloudflare/worker.js",
        "compatibility_date": "2025-09-01",
        "vars": {"BASE_PATH": site["path"]},
        "assets": {
            "directory": "assets",
            "binding": "ASSETS",
            "run_worker_first": routing.worker_first,
            "html_handling": "auto-trailing-slash",
        },
    }
    yield deploy_folder.json_file("wrangler.json", config)
