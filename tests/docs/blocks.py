"""Finds the examples in the README and in docs/."""

import re
import textwrap
from dataclasses import dataclass

from tests.sites import REPO

PAGES = {
    path.relative_to(REPO).as_posix().removeprefix("docs/"): path
    for path in (REPO / "README.md", *sorted(REPO.glob("docs/**/*.md")))
}
LANGUAGES = ("sh", "python", "js")
DATA_LANGUAGES = ("", "text", "json", "toml", "html", "jinja", "po", "css", "yaml", "csv", "markdown")

_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```(?=(?:\n\n *```text\n(.*?)^ *```)?)", re.DOTALL | re.MULTILINE)
# A command goes on within quotes, after a backslash, on an indented line, and through a here-document.
_COMMAND = re.compile(r"""(?:<<'?(\w+)'?.*\n(?s:.*?)\n\1$|\ #.*|'[^']*'|"[^"]*"|\\\n|\n\ +|.)+""", re.MULTILINE)
_PRINTED = re.compile(r"^\s*(?:print|console\.log)\(.*\);? +(?:#|//) (.*)", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    page: str
    section: str
    language: str
    code: str
    output: str
    """The block of `text` that follows it, if one does."""

    @property
    def examples(self):
        """Each command of a shell block, or else the whole block."""
        return [found[0] for found in _COMMAND.finditer(self.code)] if self.language == "sh" else [self.code]

    @property
    def shown(self):
        """Lines that it must print, in which … stands for anything. A comment after a `print` is one."""
        return self.output.splitlines() + _PRINTED.findall(self.code)


def blocks(page):
    return [
        Block(page, text.partition("\n")[0], language, textwrap.dedent(code), textwrap.dedent(shown))
        for text in PAGES[page].read_text(encoding="utf-8").split("\n## ")
        for language, code, shown in _BLOCK.findall(text)
    ]


def is_printed(line, printed):
    return re.search(".*".join(map(re.escape, line.split("…"))), printed)
