"""The manual is short, whole and linked up. tests/protocol/test_tables.py keeps its generated pages current."""

import re
import subprocess

import click

from generator.cli import main
from tests import outside
from tests.docs.blocks import PAGES
from tests.sites import REPO
from tools import reference
from tools.reference.commands import every_command

MAX_WORDS = 28_000


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """(target, anchor)"""
    found = re.findall(r'(?:\]\(|<img src=")(?!https?:|/)([^)#"]*)#?([^)"]*)', page.read_text(encoding="utf-8"))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def test_every_link_leads_somewhere():
    assert [
        f"{name}: {target.name}#{anchor}"
        for name, page in PAGES.items()
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ] == []


def test_the_contents_list_every_page():
    listed = {target for target, _ in links(PAGES["index.md"])}
    assert [name for name, page in PAGES.items() if page not in listed] == ["README.md", "index.md"]


def test_every_page_that_the_code_names_exists():
    command = [
        outside.program("grep"),
        "-rhoIE",
        r"docs/[a-z/-]+\.md",
        "generator",
        "edge",
        "templates",
        "netlify.toml",
    ]
    named = set(subprocess.check_output(command, cwd=REPO, text=True).split())
    assert [path for path in named if not (REPO / path).exists()] == []


def test_the_written_pages_stay_short():
    texts = [page.read_text(encoding="utf-8") for page in PAGES.values()]
    assert sum(len(text.split()) for text in texts if reference.NOTICE not in text[:200]) < MAX_WORDS


def test_every_option_is_explained():
    assert [
        f"{context.command_path} {option.opts[0]}"
        for context in every_command(click.Context(main, info_name="harness"))
        for option in context.command.params
        if isinstance(option, click.Option) and not re.match(r"[^\[]", option.help or "")
    ] == []
