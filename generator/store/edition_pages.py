"""corpus/{id}/pages/{name}.md: an edition's own preface, introductions and glossary, as Markdown."""

from collections.abc import Mapping
from pathlib import Path

from generator.errors import InputError
from generator.model import edition_pages
from generator.store.own_files import read_page

FOLDER = "pages"


def file_name(name: str) -> str:
    return f"{FOLDER}/{name}.md"


def files(pages: Mapping[str, str]) -> dict[str, bytes]:
    return {file_name(name): text.encode() for name, text in pages.items()}


def read(source_folder: Path) -> dict[str, str]:
    pages = {}
    for path in (source_folder / FOLDER).glob("[!.~]*"):
        if path.suffix.lower() != ".md" or path.stem.lower() not in edition_pages.NAMES:
            known = ", ".join(f"{name}.md" for name in edition_pages.NAMES)
            raise InputError(f"{path} is not a page of an edition ({known}). Rename it or move it away.")
        pages[path.stem.lower()] = read_page(path)
    return edition_pages.in_order(pages)
