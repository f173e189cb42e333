"""The `harness` command. Each command's module is imported only when it runs, so that a build starts fast."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from generator import __version__
from generator.errors import HarnessError

_MODULES = {
    "build": "building",
    "serve": "serving",
    "verify": "auditing",
    "check": "auditing",
    "get": "getting",
    "mcp": "mcp_serving",
    "init": "scaffolding",
    "upgrade": "scaffolding",
    "ingest": "ingesting",
    "remove": "removing",
    "layer": "layering",
    "revise": "editions",
    "pin": "editions",
    "diff": "editions",
    "host": "hosting",
    "deploy": "deploying",
}


def _of_features() -> dict[str, Any]:
    from generator.protocol.feature import features

    return {name: command for each in features() for name, command in each.commands.items()}


class Harness(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_MODULES, *_of_features()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command | None
        if cmd_name in _MODULES:
            command = getattr(import_module(f"generator.cli.{_MODULES[cmd_name]}"), cmd_name)
        else:
            command = later.load() if (later := _of_features().get(cmd_name)) else None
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
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write to a file or a pipe in its old code page, which lacks most scripts.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def harnessd() -> None:
    main(["serve", *sys.argv[1:]], prog_name="harness")
