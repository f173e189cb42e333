"""Every example in the README and in docs/ runs, with harness installed from a wheel, or is listed in exceptions.py."""

import ast
import os
import re
import shutil
import signal
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click
import pytest

from generator.cli import main
from tests import outside, servers
from tests.docs.blocks import DATA_LANGUAGES, LANGUAGES, PAGES, blocks, is_printed
from tests.docs.exceptions import NOT_RUN, NOTES_WALK_THROUGH, PREPARED, TUTORIAL
from tests.sites import ROOT_1769, SMALL, add_source, excerpt, load, sign

PLACEHOLDER_SITE = re.compile(r"https://(?:(?:bible\.)?example\.org|NAME\.[\w.]+)")
LOCAL_PROGRAM = re.compile(r"(?:\w+=\S* |\w+=\$\()?(?:harness|curl|python|node|cd|export|echo|printf|cat|mkdir|cp)\b")
END_OF_BLOCK = "--- end of block ---"
INTERPRETERS = {
    "sh": ("bash", "examples.sh", "echo '%s'"),
    "python": ("python", "examples.py", "print('%s')"),
    "js": ("node", "examples.mjs", "console.log('%s');"),
}


def listed(table, block, example):
    return next((value for start, value in table.get(block.page, {}).items() if f"{example}\n".startswith(start)), "")


def to_run(block):
    if block.language not in LANGUAGES or block.page == TUTORIAL or (block.page, block.section) == NOTES_WALK_THROUGH:
        return []
    return [example for example in block.examples if not listed(NOT_RUN, block, example)]


def unknown_words(command_line):
    """The commands and flags that `harness` does not have."""
    unquoted = re.sub(r"""'[^']*'|"[^"]*"| #.*""", " TEXT", command_line)
    for arguments in re.findall(r"(?:^|[\s(])harness((?: [^&;)>]*?)?)(?=$|[&;)>]| \| (?!-))", unquoted):
        command, words = main, re.findall(r"[^\s\[\]]+", arguments)
        while isinstance(command, click.Group) and words and not words[0].startswith("-"):
            name = words.pop(0)
            if not (command := command.get_command(click.Context(command), name)):
                yield name
        if command:
            parameters = command.get_params(click.Context(command))
            flags = {flag for each in parameters for flag in (*each.opts, *each.secondary_opts)}
            yield from (word for word in words if re.match(r"--?\w", word) and word.partition("=")[0] not in flags)


def test_a_wrong_command_or_flag_is_noticed():
    line = "A=$(harness note sned x) && harness build [--out DIR]\n  [--fast] > log; harness serve | grep --color x"
    assert list(unknown_words(line)) == ["sned", "--fast"]


@pytest.mark.parametrize("page", PAGES)
def test_each_example_parses_and_stays_on_this_machine(page):
    for block in blocks(page):
        assert block.language in LANGUAGES + DATA_LANGUAGES
        if block.language == "python":
            ast.parse(block.code)
        if block.language == "sh":
            assert [word for example in block.examples for word in unknown_words(example)] == [], block.code
        for example in to_run(block):
            advice = f"Make this run on loopback, or give the reason in tests/docs/exceptions.py:\n{example}"
            assert not re.search(r"https://|http://(?!127\.)|s3://", PLACEHOLDER_SITE.sub("", example)), advice
            if block.language == "sh":
                assert LOCAL_PROGRAM.match(example), advice


def test_every_exception_is_for_an_example_that_exists():
    for page, starts in (*NOT_RUN.items(), *PREPARED.items()):
        examples = [f"{example}\n" for block in blocks(page) for example in block.examples]
        assert [start for start in starts if not any(each.startswith(start) for each in examples)] == [], page


@pytest.mark.slow
def test_the_javascript_parses():
    for block in (block for page in PAGES for block in blocks(page) if block.language == "js"):
        subprocess.run([outside.node(), "--input-type=module", "--check"], input=block.code, text=True, check=True)


@dataclass(frozen=True)
class Example:
    """The site that the examples read."""

    project: Path
    """A corpus and its dist/, which each page gets a copy of."""
    port: int
    """Where a signed build of that corpus is served."""
    discovery: dict

    def adapted(self, text):
        """An example, or a line that it prints, with this site's root and key and a real secret."""
        text = text.replace(ROOT_1769, self.discovery["corpus"]["merkleRoot"]).replace("=…", "=secret")
        return text.replace("uhCAk…", self.discovery["records"]["publisher"])


@pytest.fixture(scope="module")
def site(installed, tmp_path_factory):
    home, port = tmp_path_factory.mktemp("examples"), servers.free_port()
    (corpus := home / "project/corpus").mkdir(parents=True)
    (corpus / "sources.toml").write_text('format = 1\ndefault = "kjv-1769"\n')
    add_source(corpus, "kjv-1769", excerpt(*set(SMALL) - {"ps.119", "jn.1", "jn.2"}))
    sign(shutil.copytree(corpus, home / "served/corpus"), "kjv-1769")
    for folder in ("project", "served"):
        build = ["harness", "build", "--base-url", f"http://127.0.0.1:{port}"]
        subprocess.run(build, cwd=home / folder, env=installed, check=True)
    where = ["python", "-c", "import generator, harness; print(generator.__file__, harness.__file__)"]
    assert subprocess.check_output(where, cwd=home, env=installed, text=True).count(installed["PYTHONPATH"]) == 2
    with servers.running(["harnessd", "--port", port], port, installed, cwd=home / "served"):
        yield Example(home / "project", port, load(home / "served/dist/.well-known/harness.json"))


def as_script(chosen, site):
    """A page's blocks of one language, as one program. A server that a command starts runs until the next one does."""
    language, port = chosen[0].language, site.port
    lines = ["set -e -o pipefail", 'curl() { command curl --fail --no-progress-meter "$@"; }'] * (language == "sh")
    for block in chosen:
        for example in to_run(block):
            lines.append(listed(PREPARED, block, example))
            example = site.adapted(example)
            if language == "sh" and (server := re.match(r"[^#]*harness serve[^#]*", example)):
                port = servers.free_port()
                lines += ['if [ "$!" ]; then kill $!; wait $! || true; fi', f"{server[0]} --port {port} &"]
                example = f"curl -so /dev/null --retry 30 --retry-delay 1 --retry-connrefused 127.0.0.1:{port}/health"
            example = re.sub(r"(127\.[\d.]+):1611", rf"\1:{port}", example)
            lines.append(PLACEHOLDER_SITE.sub(f"http://127.0.0.1:{site.port}", example))
        lines.append(INTERPRETERS[language][2] % END_OF_BLOCK)
    return "\n".join(lines)


def run(command, env):
    """Returns all that it printed, and stops whatever it left running."""
    with Path("log").open("w") as log:
        options = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, "start_new_session": True}
        process = subprocess.Popen(command, cwd="project", env=env, **options)
    try:
        process.wait(300)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    printed = Path("log").read_text(encoding="utf-8")
    assert process.returncode == 0, printed
    return printed


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if any(map(to_run, blocks(page)))])
def test_the_examples_run(page, site, installed, tmp_path):
    outside.program("curl")
    shutil.copytree(site.project, "project")
    records, names = site.discovery["records"], ("GIT_AUTHOR", "GIT_COMMITTER")
    env = installed | {"HOME": str(tmp_path), "DNA": records["dna"], "ROOT": records["root"]}
    env["NODE_OPTIONS"] = f"--import={(outside.NODE_HOME / 'url-imports.js').as_uri()}"
    env |= {f"{name}_{part}": "test" for name in names for part in ("NAME", "EMAIL")}
    for language, (program, file, _) in INTERPRETERS.items():
        if chosen := [block for block in blocks(page) if block.language == language and to_run(block)]:
            outside.program(program)
            Path("project", file).write_text(as_script(chosen, site), encoding="utf-8")
            for block, printed in zip(chosen, run([program, file], env).split(END_OF_BLOCK)[:-1], strict=True):
                assert [line for line in block.shown if not is_printed(site.adapted(line), printed)] == [], printed
