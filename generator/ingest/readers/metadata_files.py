"""Reads the files that travel with a text and describe it: DBL's, Paratext's, eBible's and those in JSON."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from html.parser import HTMLParser
from typing import Any
from xml.etree import ElementTree

import orjson

from generator.errors import InputError
from generator.ingest.inputs import File
from generator.ingest.intake import Intake
from generator.model.canon import BY_USFM
from generator.model.collector import fold_spaces
from generator.model.edition import FACTS

MAX_BYTES = 4 * 2**20

_CREATIVE_COMMONS = re.compile(r"creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)")
_BURRITO_PARTS = ("copyright", "identification", "localizedNames")


@dataclass(frozen=True)
class Description:
    """What one file says. A fact that it does not state is empty."""

    name: str = ""
    language: str = ""
    direction: str = ""
    license: str = ""
    provenance: str = ""
    book_names: dict[str, str] = field(default_factory=dict)
    """By USFM code."""


def read(files: Sequence[File], found: Intake, encoding: str | None) -> list[File]:
    """Note what the metadata files say, before the text's own files speak. Returns the other files."""
    used = set()
    for name, reader in _READERS.items():
        for file in files:
            if file.path.name.lower() == name and (description := _read_file(file, reader, found, encoding)):
                _note(description, found)
                found.remarks.append(("described", f"by {file.name}"))
                used.add(file.name)
    return [file for file in files if file.name not in used]


def _read_file(
    file: File, reader: Callable[[str], Description], found: Intake, encoding: str | None
) -> Description | None:
    try:
        if len(file.content) > MAX_BYTES:
            raise ValueError(f"it is over {MAX_BYTES >> 20} MB")
        # Paratext writes its settings in UTF-8 even where --encoding is needed for the books.
        description = reader(file.text("utf-8" if not encoding or file.is_utf8 else encoding))
    except (InputError, ValueError, RecursionError, AssertionError, ElementTree.ParseError) as error:
        found.remarks.append(("warning", f"no name, language or licence was taken from {file.name}: {error}"))
        return None
    return description if description != Description() else None


def _note(description: Description, found: Intake) -> None:
    for key in FACTS:
        value = getattr(description, key)
        found.describe(key, value.lower() if key == "direction" else value)
    for code, name in description.book_names.items():
        if name and code.upper() in BY_USFM:
            found.book_names.setdefault(BY_USFM[code.upper()].id, name)


def _parse_xml(text: str) -> ElementTree.Element:
    if "<!ENTITY" in text:
        raise ValueError("XML entities are not accepted")
    return ElementTree.fromstring(text.lstrip())


def _first_text(element: ElementTree.Element, *paths: str) -> str:
    texts = (fold_spaces(" ".join(each.itertext())) for path in paths for each in element.iterfind(path))
    return next(filter(None, texts), "")


def _dbl(text: str) -> Description:
    """The Digital Bible Library's metadata.xml, of version 1 or 2."""
    root = _parse_xml(text)
    books = [*root.iterfind("names/name"), *root.iterfind("bookNames/book")]
    return Description(
        name=_first_text(root, "identification/nameLocal", "identification/name"),
        language=_first_text(root, "language/ldml", "language/iso", "language/name"),
        direction=_first_text(root, "language/scriptDirection"),
        license=_first_text(
            root, "copyright/fullStatement", "copyright/shortStatement", "copyright/statement", "rights/rightsStatement"
        ),
        book_names={
            book.get("code") or book.get("id", "").removeprefix("book-"): _first_text(book, "short", "long")
            for book in books
        },
    )


def _paratext_settings(text: str) -> Description:
    root = _parse_xml(text)
    # It is written as language:script:region:variant, with the parts that are not needed left empty.
    tag = "-".join(filter(None, _first_text(root, "LanguageIsoCode").split(":")))
    return Description(
        name=_first_text(root, "FullName"),
        language=tag or _first_text(root, "Language"),
        direction={"T": "ltr", "F": "rtl"}.get(_first_text(root, "LeftToRight")[:1].upper(), ""),
        license=_first_text(root, "Copyright"),
    )


def _paratext_book_names(text: str) -> Description:
    books = _parse_xml(text).iterfind("book")
    return Description(book_names={book.get("code", ""): book.get("short") or book.get("long", "") for book in books})


class _Page(HTMLParser):
    """An HTML page's language, title, links, and lines of text."""

    def __init__(self) -> None:
        super().__init__()
        self.language, self.title = "", ""
        self.links: list[str] = []
        self.pieces: list[str] = []
        self._in_title = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes, self._in_title = dict(attrs), tag == "title"
        if tag == "html":
            self.language = attributes.get("lang") or attributes.get("xml:lang") or ""
        elif tag == "a":
            self.links.append(attributes.get("href") or "")
        elif tag not in ("b", "i", "em", "strong", "span"):
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        self._in_title = False

    def handle_data(self, data: str) -> None:
        self.title += data if self._in_title else ""
        self.pieces.append(data.replace("\n", " "))


def _ebible(text: str) -> Description:
    """eBible.org's copyright page. Its first notice is the text's own, and later ones may be of pictures or sources."""
    page = _Page()
    page.feed(text)
    lines = [fold_spaces(line) for line in "".join(page.pieces).split("\n")]
    notice = _starting_with(lines, "copyright ©", "©", "public domain")
    terms = next(filter(None, map(_CREATIVE_COMMONS.search, page.links)), None)
    return Description(
        name=page.title,
        language=page.language,
        license=_joined(notice, f"CC {terms[1].upper()} {terms[2]}" if terms else ""),
        provenance=_starting_with(page.links, "https://ebible.org/", "http://ebible.org/"),
    )


def _starting_with(lines: Iterable[str], *starts: str) -> str:
    return next((line for line in lines if line.lower().startswith(starts)), "")


def _json(text: str) -> Description:
    is_burrito = "scripture burrito" in text.lower()
    if not is_burrito and ('"text"' in text or ('"verses"' in text and '"chapters"' in text)):
        return Description()  # It may hold verses, whatever its name, so it is left to their reader.
    document = orjson.loads(text)
    if is_burrito:
        return _burrito(document)
    first = partial(_first, document)
    return Description(
        name=first("name", "name.local", "name.english", "title", "translation"),
        language=first("lang", "language", "language.code", "language.iso", "language.tag", "language.name"),
        direction=first("direction", "textDirection", "dir", "language.direction"),
        license=_joined(
            first("license", "licence", "copyright.licenses.license", "copyright", "rights"),
            first("licenseUrl", "license_url", "copyright.licenses.url"),
        ),
        provenance=_joined(
            first("provenance", "attribution", "copyright.attribution"),
            first("copyright.attribution_url", "source", "website", "source.url"),
        ),
    )


def _burrito(document: Any) -> Description:
    """Scripture Burrito's metadata.json, which gives each name in several languages."""
    first = partial(_first, document)
    language, locale = first("languages.tag"), first("meta.defaultLocale")

    def localised(names: object) -> str:
        return _at(names, [language.lower()]) or _at(names, [locale.lower()])

    facts = document if isinstance(document, dict) else {}
    terms, about, books = (each if isinstance(each, dict) else {} for each in map(facts.get, _BURRITO_PARTS))
    statement = re.sub(r"<[^<>]*>", " ", first("copyright.shortStatements.statement"))
    return Description(
        name=localised(about.get("name")),
        language=language,
        direction=first("languages.scriptDirection"),
        license=_joined(
            "Public domain" if terms.get("publicDomain") is True else "", statement, first("copyright.licenses.url")
        ),
        book_names={
            key.removeprefix("book-"): localised(names.get("short")) or localised(names.get("long"))
            for key, names in books.items()
            if isinstance(names, dict)
        },
    )


def _joined(*facts: str) -> str:
    return "; ".join(dict.fromkeys(filter(None, map(fold_spaces, facts))))


def _first(document: object, *paths: str) -> str:
    return next(filter(None, (_at(document, path.lower().split(".")) for path in paths)), "")


def _at(value: object, keys: Sequence[str]) -> str:
    """The text under these keys, in any letter case. Of a list, the first item counts."""
    if isinstance(value, list):
        return _at(value[0], keys) if value else ""
    if isinstance(value, dict) and keys:
        return _at({key.lower(): inner for key, inner in value.items()}.get(keys[0]), keys[1:])
    return value if isinstance(value, str) and not keys else ""


_READERS: dict[str, Callable[[str], Description]] = {
    "meta.json": _json,
    "metadata.json": _json,
    "metadata.xml": _dbl,
    "copr.htm": _ebible,
    "settings.xml": _paratext_settings,
    "booknames.xml": _paratext_book_names,
}
"""By the file's name. Where two files state one fact, the earlier here is believed."""
