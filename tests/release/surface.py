"""Describes the commands, settings, templates and Python names of whichever release `generator` is."""

import tempfile
from pathlib import Path
from unittest import mock

import click
import jinja2
from click.testing import CliRunner

from generator import bundled
from generator.build.steps import build
from generator.cli import main
from generator.store import registry
from generator.store import settings as keys
from tests.release.frozen import CORPUS

RUNS = (
    "--version|nonsense|build --nonsense|build --corpus {corpus} --out {new}|build --corpus {new}-not --out {new}|"
    "verify {site}|verify {site} --root {zeros}|verify {site} --root x|verify {site}/api|verify {site} --source nobody|"
    "get Ps 3:1-2 --from {site}|get Ps 9 --from {site}|get Jude 1 --source scratch --from {site}|get|"
    "search uno --from {site}|search zzz --from {site}|search uno --json --from {site}|check nowhere|"
    "host nginx {site}|host caddy {site}|host nginx {site}/api|diff sample sample --corpus {corpus}|"
    "diff sample scratch --corpus {corpus}"
)


def commands():
    context = click.Context(main)
    return {
        name: _parameters(each.to_info_dict() for each in main.get_command(context, name).params)
        for name in main.list_commands(context)
    }


def _parameters(parameters):
    described, position = {}, 0
    for each in parameters:
        facts = {"choices": dict.fromkeys(each["type"].get("choices", ())), "flag": each.get("is_flag", False)}
        if isinstance(each["default"], str | int):
            facts["default"] = each["default"]
        if each["param_type_name"] == "argument":
            position += 1
            described[f"argument {position}"] = facts
        else:
            described |= dict.fromkeys(each["opts"] + each["secondary_opts"], facts)
    return described


def runs(site):
    """The exit code of each of RUNS, and the output that is meant for programs."""
    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        for line in RUNS.split("|"):
            words = [
                word.format(site=site, corpus=CORPUS, new=f"{scratch}/new", zeros="0" * 64) for word in line.split()
            ]
            result = CliRunner().invoke(main, words, catch_exceptions=False)
            results[line] = {"exit": result.exit_code}
            if words[0] in ("get", "search") and "--json" not in words:
                results[line]["stdout"] = result.stdout
    return results


def settings():
    choices = {name: dict.fromkeys(getattr(keys, name)) for name in ("LAYOUTS", "DIALECTS", "STATUSES")}
    return {"site": vars(registry.Settings()), "source": vars(registry.Entry("id")), **choices}


def template_blocks():
    environment = jinja2.Environment()
    return {
        path.relative_to(bundled.TEMPLATES).as_posix(): dict.fromkeys(
            node.name for node in environment.parse(path.read_text()).find_all((jinja2.nodes.Block, jinja2.nodes.Macro))
        )
        for path in sorted([*bundled.TEMPLATES.glob("pages/*.html"), *bundled.TEMPLATES.glob("*.txt")])
    }


def template_contexts():
    """The names that each template is given while the frozen corpus is built."""
    contexts, render = {}, jinja2.Template.render

    def record(template, *arguments, **keywords):
        contexts[template.name] = {*template.globals, *dict(*arguments, **keywords)}
        return render(template, *arguments, **keywords)

    with tempfile.TemporaryDirectory() as out, mock.patch.object(jinja2.Template, "render", record):
        build(CORPUS, Path(out))
    return contexts
