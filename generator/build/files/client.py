"""/client.js and its types. docs/guides/programs.md describes them."""

from generator import __version__
from generator.build.model import Site
from generator.javascript import client_script
from generator.output.files import Files
from generator.protocol import addresses


def files(site: Site) -> Files:
    """They are the same in every site, so a copy can be compared with any other of its version."""
    types = (client_script.HOME / "client.d.ts").read_text("utf-8")
    for path, content in {addresses.CLIENT: script(), addresses.CLIENT_TYPES: types}.items():
        yield tuple(source.prefix + path for source in site.sources), content.encode()


def script() -> str:
    return f"// The client of harness {__version__}. Its types are in client.d.ts.\n{client_script.script('client.js')}"
