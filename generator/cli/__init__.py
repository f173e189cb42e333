"""The `harness` command. Each command's module is imported only when it runs, so that a build starts fast."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from generator import __version__
from generator.errors import HarnessError

COMMANDS = {
    "build": "cli.building",
    "serve": "cli.serving",
    "verify": "cli.auditing",
    "check": "cli.auditing",
    "get": "cli.auditing",
    "search": "features.search.commands",
    "mcp": "cli.mcp_serving",
    "quote": "features.quote.commands",
    "init": "cli.scaffolding",
    "upgrade": "cli.scaffolding",
    "ingest": "cli.ingesting",
    "layer": "cli.layering",
    "revise": "cli.editions",
    "pin": "cli.editions",
    "diff": "cli.editions",
    "keygen": "features.signing.commands",
    "sign": "features.signing.commands",
    "note": "features.notes.commands",
    "host": "cli.hosting",
    "deploy": "cli.deploying",
}


class Harness(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"generator.{COMMANDS[cmd_name]}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HarnessError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}.") from None


@click.group(cls=Harness, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="harness")
def main() -> None:
    """Turn a Bible text into a precomputed, verifiable API that any CDN can serve."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def harnessd() -> None:
    main(["serve", *sys.argv[1:]], prog_name="harness")
