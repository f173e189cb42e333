"""Collects the pages' messages into templates/locale/messages.pot, and merges them into each catalogue beside it.

Run `python -m tools.update_catalogues` after changing a message, then translate the entries that are empty.
"""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from generator.build.pages.catalogues import STUDY

ROOT = Path(__file__).parent.parent
LOCALE = ROOT / "templates/locale"
TEMPLATE = LOCALE / "messages.pot"

_SOURCES = {
    "jinja2.ext:babel_extract": "templates/pages/*.html",
    "javascript": "templates/assets/**/*.js",
    "python": "generator/**/*.py",
}
_OPTIONS = {"silent": "false", "template_string": True, "parse_template_string": True, "jsx": False}
_KEPT_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")
_NOTES = {
    "ltr": "The direction of the language: ltr or rtl.",
    "0123456789": "The language's ten digits, from zero to nine.",
    ", ": "What stands between the terms of a parsing, as in: noun, feminine, singular.",
    "1,000": "One thousand with the language's separator, in these same digits.",
}


def extract(root: Path = ROOT) -> Catalog:
    """Each message names its files but no lines, so that an edit elsewhere in a file changes nothing."""
    template = Catalog(header_comment="# The words of the pages. See docs/guides/customise.md.", fuzzy=False)
    paths_by_message: dict[str | tuple[str, ...], list[Path]] = {}
    for method, pattern in _SOURCES.items():
        for path in sorted(root.glob(pattern)):
            for _line, message, _comments, _context in extract_from_file(method, path, options=_OPTIONS):
                paths_by_message.setdefault(message, []).append(path)
    for message, paths in paths_by_message.items():
        template.add(
            message,
            locations=[(path.name, 0) for path in paths],
            auto_comments=[_NOTES[message]] if message in _NOTES else [],
            context=STUDY if all(path.parent.name == STUDY for path in paths) else None,
        )
    return template


def merged(path: Path, template: Catalog) -> Catalog:
    catalogue = read_po(path.read_text("utf-8").splitlines(), abort_invalid=True)
    catalogue.update(template, no_fuzzy_matching=True)
    return catalogue


def as_text(catalogue: Catalog) -> str:
    """Without the dates and the blank credits that Babel puts in a header."""
    file = BytesIO()
    write_po(file, catalogue, width=0, sort_output=True, ignore_obsolete=True, no_location=bool(catalogue.locale))
    header, _, entries = file.getvalue().decode().partition("\n\n")
    comments = [line for line in header.splitlines() if line.startswith("#")]
    fields = [f'"{name}: {value}\\n"' for name, value in catalogue.mime_headers if name in _KEPT_HEADERS]
    return "\n".join([*comments, 'msgid ""', 'msgstr ""', *fields, "", entries.rstrip(), ""])


def main() -> None:
    template = extract()
    TEMPLATE.write_text(as_text(template), "utf-8")
    for path in sorted(LOCALE.glob("*.po")):
        path.write_text(as_text(merged(path, template)), "utf-8")


if __name__ == "__main__":
    main()
