"""Styles, scripts and images, under names that change when any of them does, so that caches can keep them for ever.

The resolver's modules are among them: on a host that has no resolver, the browser runs it.
"""

import posixpath
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

import orjson

from generator import bundled
from generator.build.model import Site
from generator.errors import InputError
from generator.javascript import bundling
from generator.output.files import Files
from generator.protocol import addresses

TYPES = {
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    **{kind: f"image/{kind}" for kind in ("avif", "gif", "jpeg", "png", "webp")},
    **{kind: f"font/{kind}" for kind in ("otf", "ttf", "woff", "woff2")},
    "jpg": "image/jpeg",
    "ico": "image/x-icon",
    "svg": "image/svg+xml",
}

_REFERENCE = {
    "css": re.compile(rb"""(url\(\s*["']?|@import\s+["'])([^"')?#]+)"""),
    "js": re.compile(rb"""((?:\bfrom|\bimport|\bnew URL)\s*\(?["'])(\.[^"']+)"""),
}


def address_by_name(overrides: Path | None) -> dict[str, str]:
    """Each asset's address, by its name in templates/assets."""
    return address_by_hash(hashes(overrides))


def hashes(overrides: Path | None) -> dict[str, str]:
    """The SHA-256 of each asset's file, by its name."""
    return {name: sha256(content).hexdigest() for name, content in contents(overrides).items()}


def address_by_hash(by_name: Mapping[str, str]) -> dict[str, str]:
    """The addresses depend on the hashes alone, so `verify` can find them without the owner's files."""
    names = sorted(by_name)
    digest = sha256(b"".join(b"%b\0%b" % (name.encode(), bytes.fromhex(by_name[name])) for name in names))
    return {name: addresses.asset(name, digest.hexdigest()[:10]) for name in names}


def files(site: Site) -> Files:
    served, ours = {}, contents(None)
    for name, content in (contents(site.templates) if site.templates else ours).items():
        # Comments are a third of our scripts, and a reader would wait for them. An owner's are left as they are.
        is_our_script = kind(name) == "js" and ours.get(name) == content
        bare = bundling.without_comments(name, content.decode()).encode() if is_our_script else content
        linked = _link(name, bare, site.assets)
        served[site.assets[name]] = sha256(linked).hexdigest()
        yield (site.assets[name],), linked
    yield (addresses.ASSET_TABLE,), orjson.dumps(served)


def kind(name: str) -> str:
    return name.rpartition(".")[2].lower()


def is_linked(name: str) -> bool:
    """Whether the build puts the addresses of other assets into it."""
    return kind(name) in _REFERENCE


def contents(overrides: Path | None) -> dict[str, bytes]:
    paths: dict[str, Path] = {}
    for folder in (home / "assets" for home in (bundled.TEMPLATES, overrides) if home):
        found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
        paths |= {name: path for name, path in found.items() if kind(name) in TYPES and "/." not in f"/{name}"}
    by_address: dict[str, Path] = {}
    for name, path in paths.items():
        if (other := by_address.setdefault(addresses.asset(name, ""), path)) != path:
            raise InputError(f"{other} and {path} are too alike to have an address each. Rename one.")
        if not re.fullmatch(r"[A-Za-z0-9._/,@\[\] -]+", name):
            raise InputError(f"{path}: an asset's name goes into an address. Use ASCII letters, digits, - and _.")
    return dict(sorted({**bundled.resolver_modules(), **{name: _read(path) for name, path in paths.items()}}.items()))


def _read(path: Path) -> bytes:
    """Git changes line ends on Windows, and a seal that was made there must hold wherever the site is built."""
    content = path.read_bytes()
    return content.replace(b"\r\n", b"\n") if kind(path.name) in ("css", "js", "svg") else content


def _link(name: str, content: bytes, assets: Mapping[str, str]) -> bytes:
    """Point a file's imports and url()s at the other assets' addresses."""

    def address(found: re.Match[bytes]) -> bytes:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2].decode(errors="replace")))
        if not (other := assets.get(target.removeprefix("../../").replace("generator/features/", "edge/features/"))):
            return found[0]
        return found[1] + b"./" + posixpath.relpath(other, posixpath.dirname(assets[name])).encode()

    return _REFERENCE[kind(name)].sub(address, content) if is_linked(name) else content
