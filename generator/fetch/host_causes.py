"""Says why a host serves other bytes than were built, where the signs show it. A cause excuses no fault."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from generator.errors import SiteError
from generator.fetch.reader import Folder
from generator.fetch.remote import Remote
from generator.protocol import addresses

_ADDITIONS = {
    "/.netlify/scripts/": (
        "Netlify adds its badge's script to each page. Turn it off under Project configuration > General > Powered by "
        "Netlify badge."
    ),
    "cloudflareinsights.com": "Cloudflare adds its analytics script to each page. Turn it off under Web Analytics.",
    "/cdn-cgi/": (
        "Cloudflare adds a script to each page. Turn off Rocket Loader, Email Address Obfuscation and JavaScript "
        "Detections for the domain."
    ),
    "vercel.live": "Vercel adds its toolbar to each page. Turn it off under Settings > General > Vercel Toolbar.",
}
"""By a part of the script's address."""
PRETTY_URLS = (
    "The host rewrites the pages' links, as Netlify's Pretty URLs does. In netlify.toml, set `pretty_urls = false` "
    "under [build.processing.html], as `harness upgrade` does."
)
UNKNOWN_REWRITING = (
    "Only pages differ, and most of them do, so the host may be changing HTML as it serves it. Turn off its "
    "post-processing, minifying and snippet injection. On Netlify, set `pretty_urls = false` in netlify.toml."
)
_PURGES = {
    "cloudfront": "run `aws cloudfront create-invalidation --distribution-id ID --paths '/*'`",
    "cloudflare": "choose Caching > Configuration > Purge Everything",
    "netlify": "publish the latest deploy under Deploys",
    "vercel": "promote the latest deployment to production",
}
"""By a word that the host has in its headers."""
_MAX_PAGE_BYTES = 2**20
_SCRIPT = re.compile(r"""<script\b(?:[^<>]*?\ssrc=["']?([^"'\s<>]*))?""", re.IGNORECASE)
_SINGLE_QUOTED_LINK = re.compile(r"<a\s[^<>]*?href='")


def rewriting(pages: Iterable[bytes], *, own_design: bool) -> list[str]:
    """Our templates quote with double marks and load scripts only from assets/, but an owner's may do anything."""
    causes = []
    for page in (content[:_MAX_PAGE_BYTES].decode(errors="replace") for content in pages):
        for script in (found[1] or "" for found in _SCRIPT.finditer(page)):
            if known := [cause for sign, cause in _ADDITIONS.items() if sign in script]:
                causes.append(known[0])
            elif not own_design and not re.match(r"(/[^/]+)*?/assets/js/", script):
                named = f", {script[:80]!r}," if script else ""
                causes.append(f"A script{named} was added to a page. Turn off the host's snippet injection.")
        if not own_design and _SINGLE_QUOTED_LINK.search(page):
            causes.append(PRETTY_URLS)
    return list(dict.fromkeys(causes))[:3]


def stale_cache(remote: Remote, served: Mapping[str, bytes | None]) -> list[str]:
    """Asks again by an address that no cache has seen. It asks twice, as a host may vary a page each time."""
    with suppress(SiteError):
        for path, content in served.items():
            fresh = remote.request_past_caches(path)
            is_newer = fresh.status_code == 200 and fresh.content != content
            if is_newer and remote.request_past_caches(path).content == fresh.content:
                headers = " ".join(f"{name} {value}" for name, value in fresh.headers.items()).lower()
                purge = next((steps for host, steps in _PURGES.items() if host in headers), "purge the CDN's cache")
                return [
                    f"A cache is still serving an earlier deploy: the host has a newer /{path}. Wait ten minutes "
                    f"or, as scripture is cached for a year, {purge}."
                ]
    return []


def behind_the_build(remote: Remote, dist: Path = Path("dist")) -> list[str]:
    """A host that is wholly a deploy behind agrees with itself. Only a build that was made for it shows that."""
    built = Folder(dist)
    with suppress(SiteError, OSError):
        if f'"{remote.base}/{addresses.OPENAPI}"'.encode() not in (built.read(addresses.DISCOVERY) or b""):
            return []
        if any(remote.read(path) != built.read(path) for path in (addresses.DISCOVERY, addresses.BUILD_TABLE)):
            return [
                f"The host is serving another deploy than the one in {dist}/. If you have just deployed, the CDN may "
                "keep the earlier deploy for ten minutes. After that, see that yours finished, and purge the cache."
            ]
    return []
