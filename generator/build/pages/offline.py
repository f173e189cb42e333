"""What a browser needs to install the site and to keep an edition.

A kept copy belongs to one base path, source and version, and is used only once it is whole. The worker gives scripture
only to a request that names its source, so an earlier default never appears at the new one's addresses. It answers
when the host is unreachable, fails or is silent for a second, and leaves other sites on the same host alone.
"""

import orjson

from generator import bundled
from generator.build.model import Site
from generator.model.edition import Edition
from generator.output.files import Files
from generator.protocol import addresses

_PAPER = "#fbf8f1"
"""The colour of the pages in style.css, which a browser shows while the installed site starts."""


def megabytes(edition: Edition) -> int:
    """About how much a kept copy takes. It gives 41 for the King James Version, whose copy takes 44."""
    text = sum(len("".join(chapter.verses.values()).encode()) for chapter in edition.chapters)
    verses = sum(len(chapter.verses) for chapter in edition.chapters)
    return round((2_500_000 + 7_500 * len(edition.chapters) + 500 * verses + 3.5 * text) / 1e6)


def files(site: Site) -> Files:
    manifest = {
        "id": site.path,
        "name": site.settings.title,
        "start_url": site.path,
        "scope": site.path,
        "display": "minimal-ui",
        "background_color": _PAPER,
        "icons": [{"src": site.asset("icon.svg"), "sizes": "any", "type": "image/svg+xml"}],
    }
    yield (addresses.MANIFEST,), orjson.dumps(manifest)
    yield (addresses.SERVICE_WORKER,), (bundled.TEMPLATES / addresses.SERVICE_WORKER).read_bytes()
