"""A folder for GitHub Pages, which publishes either every hidden file or none: .harness, or not even .well-known."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import orjson

from generator.errors import SiteError
from generator.hosts import deploy_folder
from generator.output.files import Files
from generator.protocol import addresses, capabilities

PUBLIC = "public"
"""The site has a folder of its own, because the list of what we wrote is kept beside it."""

MAX_BYTES = 10**9
MANY_FILES = 30_000
"""Our own guess at what may not deploy in time, as GitHub gives no figure."""


def write(site: Path, out: Path) -> Iterator[str]:
    """Gives a warning for each of GitHub's limits that the site may be over."""
    settings = site / addresses.BUILD_TABLE
    if not settings.is_file() or capabilities.of_host(orjson.loads(settings.read_bytes())["host"]).resolver:
        raise SiteError(
            f"{site} advertises addresses that GitHub Pages cannot answer, or answers with the wrong edition. Under "
            '[site] in sources.toml, set host = "github-pages", and build again.'
        )
    paths = deploy_folder.public_paths(site)
    deploy_folder.write(site, out, partial(_files, site, paths), last=f"{PUBLIC}/{addresses.DISCOVERY}")
    if len(paths) > MANY_FILES:
        yield f"{len(paths):,} files may not deploy in the ten minutes that GitHub allows. Make sources compact."
    if (size := sum((site / path).stat().st_size for path in paths)) > MAX_BYTES:
        yield f"The site has {size / 10**9:.1f} GB, and GitHub Pages takes 1 GB. Make some sources compact."


def _files(site: Path, paths: list[str]) -> Files:
    yield from deploy_folder.copies(site, paths, f"{PUBLIC}/")
    # Without this, a deploy from a branch runs Jekyll, which drops .well-known.
    yield (f"{PUBLIC}/.nojekyll",), b""
