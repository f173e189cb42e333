"""What the hosts that deploy a folder share: which of a site's files go into it, and how it is written."""

import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from generator import bundled
from generator.errors import OutputError, SiteError
from generator.output import shard_notes
from generator.output.files import File, Files
from generator.output.publish import publish
from generator.output.staging import Job
from generator.progress import Progress
from generator.protocol import addresses
from generator.protocol.tables import SiteTable


def require_base_url(folder: Path, site: SiteTable) -> None:
    if site["base"] == addresses.LOCAL:
        raise SiteError(
            f"{folder} was built with no base URL, so its links lead to {addresses.LOCAL}, and caches would keep "
            'them for a year. Set base_url = "https://…" under [site] in corpus/sources.toml and build again, or run '
            "`harness build --base-url URL`."
        )


def write(site: Path, out: Path, files: Callable[[], Files], *, last: str) -> None:
    """Make `out` hold `files()`, with `last` put in place last. Only what an earlier run wrote is removed."""
    if out.resolve().is_relative_to(site.resolve()):
        raise OutputError(f"{out} is inside {site}. Choose another --out.")
    publish(out, [Job("deploy", "", files)], {}, last=last, cores=1, progress=Progress())


def public_paths(site: Path) -> list[str]:
    """Of a whole site."""
    shard_notes.refuse_part(site)
    paths = []
    for folder, inner, names in os.walk(site):
        inner[:] = sorted(name for name in inner if is_public(f"{name}/"))
        paths += [Path(folder, name).relative_to(site).as_posix() for name in sorted(names)]
    return list(filter(is_public, paths))


def is_public(path: str) -> bool:
    """All is but Netlify's config and whatever is hidden. `.well-known` is not hidden."""
    return "/." not in f"/{path}".replace("/.well-known/", "/") and path not in (addresses.HEADERS, addresses.REDIRECTS)


def paths_behind_resolver(site: Path) -> list[str]:
    """Only a host with no resolver needs the problem documents as files."""
    return [path for path in public_paths(site) if not path.startswith(addresses.PROBLEMS)]


def copies(site: Path, paths: Iterable[str], prefix: str = "") -> Files:
    for path in paths:
        yield (prefix + path,), (site / path).read_bytes()


def resolver(adapter: str, prefix: str) -> Files:
    """The resolver, with the one host's adapter that is at edge/`adapter`."""
    for name, content in bundled.resolver_modules().items():
        yield (prefix + name.removeprefix("edge/"),), content
    yield from copies(bundled.EDGE, [adapter], prefix)


def json_file(path: str, document: object) -> File:
    return (path,), json.dumps(document, indent=2).encode() + b"\n"
