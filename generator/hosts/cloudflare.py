"""A folder that `wrangler deploy` takes: the Worker, its config, and the site as Cloudflare should store it.

Cloudflare sends a file without running the Worker, unless the config lists its path. A miss always runs it.
"""

import re
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import orjson

from generator.hosts import cloudflare_rules, deploy_folder
from generator.hosts.cloudflare_rules import Routing
from generator.output.files import Files
from generator.protocol import addresses, headers
from generator.protocol.feature import features
from generator.protocol.tables import SiteTable

FREE_FILES, PAID_FILES = 20_000, 100_000
MAX_BYTES = 25 * 2**20
MAX_NAME = 63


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


def notes(folder: Path, site: SiteTable) -> Iterator[str]:
    """What to know before the deploy, though it need not stop it."""
    slow = tuple(f"/{address}" for each in features() for address in each.slow_addresses)
    paths = orjson.loads((folder / addresses.OPENAPI).read_bytes())["paths"]
    listed = ", ".join(path.partition("{")[0] for path in paths if path.startswith(slow))
    yield (
        f"The free plan allows 100,000 API requests a day, and 10 ms of CPU for each. Requests to {listed} and "
        f"/{addresses.MCP} may need more, and then fail with error 1102. The pages and the clients work these out "
        "themselves, but other programs need the paid plan."
    )
    if "routes" in worker_address(site["base"]):
        needs = "have a proxied DNS record" if site["path"] != "/" else "have no DNS record yet"
        yield f"{urlsplit(site['base']).hostname} must be in a domain of your Cloudflare account, and {needs}."


def worker_address(base: str) -> dict[str, object]:
    """A Worker's name and routes. Two sites of one account must not share a name, or each deploy replaces the other."""
    host, path = (urlsplit(base).hostname or "").encode("idna").decode(), urlsplit(base).path
    if host.endswith(".workers.dev"):
        return {"name": host.partition(".")[0]}
    name = re.sub("[^a-z0-9]+", "-", f"{host}{path}".lower()).strip("-")
    # Other addresses may give the same words, as a-b.org and a.b.org do.
    name = f"{name[: MAX_NAME - 7].rstrip('-')}-{sha256(f'{host}{path}'.encode()).hexdigest()[:6]}"
    if not re.search(r"\.[a-z][\w-]*$", host):
        return {"name": name}  # An IP address or localhost, as in the emulator.
    routes = [f"{host}{path}", f"{host}{path}/*"] if path else [{"pattern": host, "custom_domain": True}]
    return {"name": name, "routes": routes}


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
    config = {
        **worker_address(site["base"]),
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
