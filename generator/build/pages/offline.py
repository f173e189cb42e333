"""What a browser needs to install the site and to keep an edition. docs/offline.md describes the scripts' part."""

import orjson

from generator import bundled
from generator.build.model import Site
from generator.output.files import Files
from generator.protocol import addresses

_PAPER = "#fbf8f1"
"""The colour of the pages in style.css, which a browser shows while the installed site starts."""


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
