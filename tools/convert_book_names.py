"""Writes generator/model/names/converted/ from the patterns of Stephen Smith's Bible Passage Reference Parser.

npm pack bible-passage-reference-parser@4.0.0
python -m tools.convert_book_names bible-passage-reference-parser-4.0.0.tgz
"""

import re
import sys
import tarfile
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby, product
from re import _parser  # type: ignore[attr-defined]  # The standard library has no public way to walk a pattern.
from typing import Any

from generator.model import aliases, usual_names
from generator.model.canon import ALL_BOOKS, BY_ID

_BOOK_IDS = {book.osis: book.id for book in ALL_BOOKS} | {"GkEsth": "esg", "AddEsth": "esg", "SgThree": "aza"}
_BOOK_PATTERN = re.compile(r'osis: \["(\w+)"\],\s+testament: "\w+",\s+regexp: /(.*?)/giu')
_NAME_GROUP = re.compile(r"\((?!\?).*\)(?=》?\??\(\?:\(\?=)")
_MAX_ALIKE = 8
_MAX_SPELLINGS = 40
"""A pattern with more than this lists misspellings, or every ordinal with every name."""


def texts(parsed: Any) -> list[str]:
    """Each text that a pattern matches, with a repeat taken at most once."""
    return ["".join(parts) for parts in product(*(_choices(str(kind), value) for kind, value in parsed))]


def _choices(kind: str, value: Any) -> list[str]:
    match kind:
        case "LITERAL":
            return [chr(value)]
        case "CATEGORY":
            return [" "]
        case "RANGE":
            return [chr(point) for point in range(value[0], value[1] + 1)]
        case "IN":
            return [text for item in value for text in texts([item])]
        case "BRANCH":
            return [text for branch in value[1] for text in texts(branch)]
        case "SUBPATTERN":
            return texts(value[-1])
        case "MAX_REPEAT" | "MIN_REPEAT":
            once = texts(value[2])
            # The patterns let each of Hindi's vowel signs be left out, which would make thousands of spellings.
            is_sign = unicodedata.category(once[0][:1] or " ").startswith("M")
            return once if value[0] or once == [" "] or is_sign else ["", *once]
    raise ValueError(f"a pattern has {kind}, which this script cannot spell out")


def rows(script: str, language: str) -> Iterator[str]:
    """Only the names that our own list lacks."""
    listed = {(aliases.spelling(name), book) for name, book in usual_names.read(usual_names.FOLDER / f"{language}.tsv")}
    by_book: dict[str, dict[str, str]] = {}
    for osis, pattern in _BOOK_PATTERN.findall(script):
        if not (book := _BOOK_IDS.get(osis)) or not (group := _NAME_GROUP.search(pattern)):
            continue
        names = [unicodedata.normalize("NFKC", " ".join(text.split())) for text in texts(_parser.parse(group[0]))]
        spelt = {aliases.spelling(name): name.replace(",", "") for name in reversed(names) if name != osis}
        if len(set(map(aliases.key, spelt))) <= _MAX_SPELLINGS:
            new = {
                each: spelt[each]
                for each in _fullest(spelt)
                if (each, book) not in listed and _is_usable(spelt[each], book)
            }
            by_book.setdefault(book, {}).update(new)
    yield from (f"{book}\t{', '.join(sorted(by_book[book].values()))}" for book in BY_ID if by_book.get(book))


def _fullest(spellings: Iterable[str]) -> Iterator[str]:
    """Of many spellings that differ only in their marks, the one with the most."""
    for _, alike in groupby(sorted(spellings, key=aliases.key), aliases.key):
        group = list(alike)
        yield from group if len(group) <= _MAX_ALIKE else [max(group, key=len)]


def _is_usable(name: str, book: str) -> bool:
    """A number inside a name could be taken for the chapter, and "I Sa" has the letters of Isaiah."""
    is_roman = name.startswith(("I ", "I.")) and aliases.key(name) in aliases.table()
    return not re.search(r"\D\d", name) and not is_roman and aliases.typed().get(aliases.key(name)) != book


def main(package: str) -> None:
    with tarfile.open(package) as archive:

        def text_of(path: str) -> str:
            file = archive.extractfile(f"package/{path}")
            return file.read().decode() if file else ""

        usual_names.CONVERTED.mkdir(exist_ok=True)
        (usual_names.CONVERTED / "LICENSE.md").write_text(text_of("LICENSE.md"), "utf-8")
        credit = "; Written by tools/convert_book_names.py from bible-passage-reference-parser. See LICENSE.md."
        for language in usual_names.LANGUAGES:
            lines = [credit, *rows(text_of(f"esm/lang/{language}.js"), language)]
            (usual_names.CONVERTED / f"{language}.tsv").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
