"""A folder for `vercel deploy --prebuilt`, in the form of Vercel's Build Output API: files, routes and one function."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from generator.hosts import deploy_folder, vercel_routes
from generator.output.files import Files
from generator.protocol.tables import SiteTable

OUT = ".vercel/output"
"""Vercel's command looks nowhere else."""

MAX_ROUTES = 2048
MAX_UPLOADED_FILES = 15_000
FREE_BYTES, PAID_BYTES = 100 * 10**6, 10**9

_ADAPTER = "vercel/function.js"
_FUNCTION = {
    "runtime": "nodejs22.x",
    "launcherType": "Nodejs",
    "handler": _ADAPTER,
    "shouldAddHelpers": False,
    "supportsResponseStreaming": True,
}


def write(site: SiteTable, folder: Path, out: Path) -> list[str]:
    """Gives a warning for each of Vercel's limits that the site is over."""
    paths = deploy_folder.paths_behind_resolver(folder)
    routes = vercel_routes.routes(site)
    deploy_folder.write(folder, out, partial(_files, folder, paths, routes), last="config.json")
    return list(_warnings(len(routes), len(paths), sum((folder / path).stat().st_size for path in paths)))


def next_step(out: Path) -> str:
    move = "" if out.resolve() == Path(OUT).resolve() else f", move it to {OUT} and run"
    return f"To publish it{move}: npx vercel deploy --prebuilt --prod --archive=tgz"


def _files(folder: Path, paths: list[str], routes: list[vercel_routes.Route]) -> Files:
    function = f"functions{vercel_routes.FUNCTION}.func/"
    yield from deploy_folder.copies(folder, paths, "static/")
    yield from deploy_folder.resolver(_ADAPTER, function)
    yield deploy_folder.json_file(f"{function}package.json", {"type": "module"})
    yield deploy_folder.json_file(f"{function}.vc-config.json", _FUNCTION)
    yield deploy_folder.json_file("config.json", {"version": 3, "routes": routes})


def _warnings(routes: int, files: int, size: int) -> Iterator[str]:
    if routes > MAX_ROUTES:
        yield f"The site needs {routes:,} routes, and Vercel takes {MAX_ROUTES:,}. Share its sources between two sites."
    if files > MAX_UPLOADED_FILES:
        yield (
            f"Vercel uploads up to {MAX_UPLOADED_FILES:,} files one by one, and the site has {files:,}. "
            "Deploy with --archive=tgz, or build with --layout compact."
        )
    if size > FREE_BYTES:
        yield (
            f"The site is {size // 10**6:,} MB, and Vercel may refuse an upload of over {FREE_BYTES // 10**6:,} MB on "
            f"the free plan, or {PAID_BYTES // 10**6:,} MB on Pro. The compact layout is the smaller one."
        )
