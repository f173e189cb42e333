"""/client.js and its types. docs/guides/programs.md describes them."""

from generator import __version__
from generator.build.model import Site, Source
from generator.javascript import client_script
from generator.output.files import Files
from generator.protocol import addresses

_SHARED_CLIENT = f"""// The client is at the site's root. This module makes its own edition the default.
import {{ Client as Shared }} from "../../{addresses.CLIENT}";
export * from "../../{addresses.CLIENT}";
export class Client extends Shared {{
  constructor(url = new URL(".", import.meta.url), options = {{}}) {{
    super(url, options);
  }}
}}
"""


def files(site: Site) -> Files:
    """They are the same in every site, so a copy can be compared with any other of its version."""
    types = (client_script.HOME / "client.d.ts").read_text("utf-8")
    sources = [site.default] if site.is_library else site.sources
    for path, content in {addresses.CLIENT: script(), addresses.CLIENT_TYPES: types}.items():
        yield tuple(source.prefix + path for source in sources), content.encode()


def of_a_librarys_source(source: Source) -> Files:
    """A copy of the client would be half of a small edition."""
    if not source.default:
        yield (source.prefix + addresses.CLIENT,), _SHARED_CLIENT.encode()
        yield (source.prefix + addresses.CLIENT_TYPES,), f'export * from "../../{addresses.CLIENT}";\n'.encode()


def script() -> str:
    return f"// The client of harness {__version__}. Its types are in client.d.ts.\n{client_script.script('client.js')}"
