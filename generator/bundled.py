"""Where the files that ship with the program are: inside the package in a wheel, beside it in a checkout."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent
ROOT = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent
CORPUS = ROOT / "corpus"
TEMPLATES = ROOT / "templates"
EDGE = ROOT / "edge"


def files(name: str, folder: Path) -> dict[str, bytes]:
    """What one of these folders holds, by its path in a folder called `name`."""
    found = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {
        f"{name}/{relative.as_posix()}": path.read_bytes()
        for relative, path in found.items()
        if not any(part.startswith((".", "__pycache__", "_bundled")) for part in relative.parts)
    }


def imported(importer: Path, specifier: str) -> Path:
    """The file that a script imports. Its imports are written for a checkout, and a wheel is laid out otherwise."""
    path = Path(os.path.normpath(importer.parent / specifier))
    homes = {ROOT / "generator": PACKAGE, PACKAGE.parent / "edge": EDGE, PACKAGE.parent / "templates": TEMPLATES}
    return next((home / path.relative_to(seen) for seen, home in homes.items() if path.is_relative_to(seen)), path)


def edge_folder() -> dict[str, bytes]:
    """edge/ as a host or a browser gets it, by path. Each feature's routes are within it, in edge/features/."""
    scripts = {f"generator/{path.relative_to(PACKAGE).as_posix()}": path for path in PACKAGE.glob("features/*/**/*.js")}
    return gather_edge(files("edge", EDGE) | {name: path.read_bytes() for name, path in scripts.items()})


def gather_edge(checkout: Mapping[str, bytes]) -> dict[str, bytes]:
    """`edge_folder`, from files by their paths in a checkout."""
    gathered = {}
    for name, content in sorted(checkout.items()):
        if name.startswith("edge/") and not name.startswith("edge/embedded/"):
            gathered[name] = content.replace(b'"../generator/features/', b'"./features/')
        elif name.startswith("generator/features/") and name.endswith(".js") and not name.endswith("/client.js"):
            gathered[name.replace("generator/", "edge/", 1)] = content.replace(b"../edge/", b"")
    return {name: content.replace(b"\r\n", b"\n") for name, content in gathered.items()}


@cache
def resolver_modules() -> Mapping[str, bytes]:
    """`edge_folder` without the CDNs' adapters."""
    return {
        name: content
        for name, content in edge_folder().items()
        if name.endswith(".js") and name.split("/")[1] not in ("aws", "cloudflare", "netlify", "vercel")
    }
