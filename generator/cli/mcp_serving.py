"""harness mcp"""

import click

from generator import options
from generator.client.tools import ProvingTools
from generator.errors import InputError
from generator.features.public import Client


@click.command(short_help="Serve a site to an AI assistant, over MCP.")
@options.site
@options.source
@options.root
@options.publisher
def mcp(site: str, source: str | None, root: str | None, publisher: str | None) -> None:
    """Serve a site to an AI assistant, as an MCP server on standard input and output.

    Each verse is proved before it is given. With --root or --publisher, a mirror cannot change one unnoticed.
    """
    try:
        from generator.client import mcp_server
    except ImportError:
        raise InputError("The MCP server needs the library mcp. Install it with `pip install 'mcp>=2.4,<3'`.") from None
    mcp_server.serve(ProvingTools(Client(site, root, publisher, source), site, root, publisher))
