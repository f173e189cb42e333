"""The usual names of the books in languages other than English, from the files in names/.

A row of such a file is a book's id, a tab, and its names with commas between them. A row such as `#sm` is for each
numbered book of that id, and `#` in its names stands for the number or for any word in the row of that number. `@` at
the start of a name stands for nothing, or for any phrase in the row `@`, such as "Gospel of". `;` starts a comment.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from generator.model import aliases
from generator.model.canon import BY_ID
from generator.model.edition import Metadata

FOLDER = Path(__file__).with_name("names")
CONVERTED = FOLDER / "converted"
LANGUAGES = ("ar", "de", "el", "es", "fr", "he", "hi", "ko", "pt", "ru", "zh")
_OTHER_TAGS = {"ara": "ar", "arb": "ar", "deu": "de", "spa": "es", "fra": "fr", "hin": "hi", "por": "pt", "rus": "ru"}
_OTHER_TAGS |= dict.fromkeys(("zho", "cmn", "yue", "lzh"), "zh")
_OTHER_TAGS |= {"ell": "el", "grc": "el", "hbo": "he", "heb": "he", "kor": "ko"}
_SHORT_ORDINAL = 3
"""An abbreviation takes only an ordinal this short: "II Cor", but not "Segunda Cor"."""


def language_of(metadata: Metadata) -> str:
    """The first part of the tag. An edition that states none has the language in which most of its books are named."""
    tag = metadata.primary_language
    if tag != "und" or not metadata.book_names:
        return _OTHER_TAGS.get(tag, tag)
    own = {(aliases.spelling(name), book) for book, name in metadata.book_names.items()}
    counts = Counter({language: len(own & set(_spellings(language))) for language in LANGUAGES})
    (best, most), (_, second) = counts.most_common(2)
    return best if most > second and 2 * most >= len(own) else tag


@cache
def of(language: str) -> tuple[tuple[str, str], ...]:
    """(name, book id). Empty for a language that we have no names for."""
    if language not in LANGUAGES:
        return ()
    return (*read(FOLDER / f"{language}.tsv"), *read(CONVERTED / f"{language}.tsv"))


def read(path: Path) -> tuple[tuple[str, str], ...]:
    rows = rows_of(path)
    return tuple(pair for label in rows for pair in _expanded(label, rows))


def rows_of(path: Path) -> dict[str, list[str]]:
    lines = path.read_text("utf-8").splitlines()
    cells = (line.split("\t") for line in lines if not line.startswith(";"))
    return {label: names.split(", ") for label, names in cells}


def _expanded(label: str, rows: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    if label in BY_ID:
        for name in rows[label]:
            yield name.removeprefix("@ "), label
            if name.startswith("@"):
                yield from ((name.replace("@", phrase), label) for phrase in rows["@"])
    for number in "1234":
        if label.startswith("#") and (book := number + label[1:]) in BY_ID:
            for place, name in enumerate(rows[label]):
                yield name.replace("#", number), book
                for word in rows.get(number, ()):
                    spelt = name.replace("#", word)
                    # "I Sa" must not take the letters of Isaiah.
                    if (not place or len(word) <= _SHORT_ORDINAL) and aliases.key(spelt) not in aliases.all_table():
                        yield spelt, book


def _spellings(language: str) -> Iterator[tuple[str, str]]:
    return ((aliases.spelling(name), book) for name, book in of(language))


@cache
def in_any_language() -> dict[str, str]:
    """Book id by spelling, for the names that mean one book in all of these languages."""
    pairs = {pair for language in LANGUAGES for pair in _spellings(language)}
    uses = Counter(name for name, _ in pairs)
    return {name: book for name, book in pairs if uses[name] == 1}
