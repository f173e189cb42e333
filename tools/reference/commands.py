"""Every command and option, from Click."""

import inspect
from collections.abc import Iterator

import click

from generator.cli import main
from tools.reference.markdown import table

TITLE = "Commands"


def blocks() -> Iterator[str]:
    yield "`python -m harness` runs the same commands. Results go to stdout, and progress goes to stderr."
    for context in every_command(click.Context(main, info_name="harness")):
        command = context.command
        yield f"## {context.command_path}"
        yield f"```\n{' '.join([context.command_path, *command.collect_usage_pieces(context)])}\n```"
        yield inspect.cleandoc(command.help or "")
        options = (each for each in command.params if isinstance(each, click.Option))
        yield table(("option", "meaning"), (_row(option) for option in options))


def every_command(context: click.Context) -> Iterator[click.Context]:
    group = context.command
    if not isinstance(group, click.Group):
        yield context
        return
    for name in group.list_commands(context):
        if command := group.get_command(context, name):
            yield from every_command(click.Context(command, context, info_name=name))


def _row(option: click.Option) -> tuple[str, str]:
    """Click's own spelling of a row changes between its versions."""
    choices = "|".join(option.type.choices) if isinstance(option.type, click.Choice) else ""
    value = "" if option.is_flag else f" {option.metavar or choices or 'TEXT'}"
    return f"`{', '.join(option.opts)}{value}`", f"{option.help}{' [required]' if option.required else ''}"
