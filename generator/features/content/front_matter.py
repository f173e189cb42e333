"""What stands above a page's Markdown: YAML between lines of ---, or TOML between lines of +++."""

import re
import tomllib
from typing import NamedTuple

import yaml

from generator.errors import InputError

KEYS = ("title", "description")
MAX_LENGTH = 5000
_FENCED = re.compile(r"\s*(?P<fence>---|\+\+\+)[ \t]*\n(?P<matter>.*?)^(?P=fence)[ \t]*$", re.DOTALL | re.MULTILINE)
_CUT_SHORT = re.compile(r"""^\w+:[ \t]+(?:[^\s"'#].*[ \t])?#""", re.MULTILINE)
_OPENING = re.compile(r"\s*(?:---|\+\+\+)[ \t]*\n\w+\s*[:=]")


class Page(NamedTuple):
    markdown: str
    """With empty lines where the front matter was, so that a line keeps its number."""
    title: str = ""
    description: str = ""


def split(place: str, text: str) -> Page:
    if not (found := _FENCED.match(text)):
        if _OPENING.match(text):
            raise InputError(f"{place}:1: the front matter has no end. Close it with a line like its first.")
        return Page(text)
    above = text.count("\n", 0, found.start("matter"))
    facts = {}
    for key, value in _parse(place, found["matter"], above, is_toml=found["fence"] == "+++").items():
        if (name := str(key).strip().lower()) not in KEYS or not isinstance(value, str):
            raise InputError(
                f"{place}: the front matter has {name[:40]!r}. It takes only {' and '.join(KEYS)}, each as text. "
                "To keep a page from being published, move it out of the folder."
            )
        facts[name] = " ".join(value.split())
    return Page("\n" * found[0].count("\n") + text[found.end() :], **facts)


def _parse(place: str, matter: str, lines_above: int, *, is_toml: bool) -> dict[str, object]:
    if len(matter) > MAX_LENGTH:
        raise InputError(f"{place}: the front matter has over {MAX_LENGTH:,} characters. Shorten it.")
    line = lines_above + 1
    if not is_toml and (cut := _CUT_SHORT.search(matter)):
        line += matter.count("\n", 0, cut.start())
        raise InputError(f"{place}:{line}: YAML takes the # for a comment. Put the value in quotes, or remove that.")
    try:
        # This loader keeps every value as text, so `title: 1611` and `title: No` are titles.
        facts = tomllib.loads(matter) if is_toml else yaml.load(matter, yaml.BaseLoader) or {}
        if isinstance(facts, dict):
            return facts
    except (yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError) as error:
        line += mark.line if (mark := getattr(error, "problem_mark", None)) else 0
    example = 'title = "Who we are"' if is_toml else 'title: "Who we are"'
    raise InputError(f"{place}:{line}: the front matter cannot be read. Put each value in quotes, as in {example}")
