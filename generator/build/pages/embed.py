"""/embed.js, which other sites load. Each edition has its own copy, with its book names and counts of verses.

That is enough to make links with no further request. The script's modules are in templates/embed, and those
that it loads later are in templates/assets/embed.
"""

from collections.abc import Iterator
from functools import cache
from typing import TypedDict

import orjson

from generator import __version__, bundled
from generator.build.model import Site, Source
from generator.build.pages import templates
from generator.build.pages.catalogues import N_, Catalogue
from generator.javascript import bundling
from generator.model import usual_names
from generator.model.canon import ALL_BOOKS, ONE_CHAPTER, Book
from generator.model.edition import Metadata
from generator.output.files import Files
from generator.protocol import addresses
from generator.protocol.edition_tables import Credit
from generator.protocol.references import book_names
from generator.protocol.references.grammar import canon_table
from generator.protocol.references.plain_form_grammar import PART_WORDS
from generator.protocol.tables import SourceTable

_MESSAGES = {
    "loading": N_("Loading…"),
    "unanswered": N_("The site did not answer. Check your connection and try again."),
}

# Beyond each book's name, OSIS code and USFM code. The API takes many more, but they would be false links in prose.
_ABBREVIATIONS = (
    "Gn, Ge, Ex, Lv, Nm, Dt, Jgs, # Sm, # Kg, # Kin, # Chron, Ne, Jb, Psalm, Pss, Pr, Prv, Eccles, Qoh, Song of Songs, "
    "Canticles, Is, Jr, Eze, Dn, Jl, Am, Mi, Zec, Mt, Mk, Mar, Lk, Jn, Joh, Ac, Ro, Rm, Ephes, Philem, # Thes, # Tm, "
    "# Ti, He, Jam, Jm, # Pt, # Jn, # Jo, Re, Rv, Revelations, Ecclesiasticus, # Mac"
)
_MORE_PROSE = {
    "ar": {
        # It is also the name of Numbers, so it means "verse" only before a number alone.
        "verse": r"|(?:ال)?عدد(?! ?\d+:)",
        # "And", "so" and "in" are joined to the next word.
        "starts": r"|(?<=(?<!\p{L})[وفب])\p{L}(?=\p{L}{3})",
        "everyday": "عدد العدد خروج اعمال امثال رويا قضاة",
    },
    # A name of one character is too little to go by, except after a word such as "see".
    "zh": {"starts": r"|(?<=[见見参參考读讀])\p{sc=Han}"},
}
_ORDINALS = {"1": ("I", "1st", "First"), "2": ("II", "2nd", "Second"), "3": ("III", "3rd", "Third")}


class EmbeddedBooks(TypedDict):
    """`Books` in templates/embed/names.js."""

    ids: list[str]
    names: list[str]
    lastVerses: list[str]
    oneChapter: list[str]


def files(site: Site, source: Source, outline: SourceTable) -> Files:
    # The owner's catalogues are left out, so that `verify` can confirm each byte of a script that other sites run.
    words = templates.catalogue(None, site.languages(source))
    facts = {
        "source": source.id,
        "defaultSource": site.default.id,
        "vocabulary": vocabulary(source.metadata, outline),
        "paths": {
            "prefix": addresses.prefix("%"),
            "chapter": f"{addresses.book_page('%')}/%",
            "anchor": addresses.anchor("%"),
            "passage": f"{addresses.PASSAGE_PAGE}?ref=%",
            "reading": site.assets["embed/reading.js"],
        },
        "words": {"language": words.language} | {name: words.gettext(text) for name, text in _MESSAGES.items()},
    }
    # It exports nothing and imports only by a call, so that it runs as a classic script and as a module. The byte
    # order mark keeps it UTF-8 where the host names no character set and the blog has another.
    start = f"start({orjson.dumps(facts).decode()}, (url) => import(url));"
    script = f'\ufeff// The embed of harness {__version__}.\n(() => {{\n"use strict";\n{_code()}{start}\n}})();\n'
    yield (source.prefix + addresses.EMBED,), script.encode()
    yield (source.prefix + addresses.CREDIT_TABLE,), orjson.dumps(_credit(source, words))


@cache
def _code() -> str:
    return bundling.script(bundled.TEMPLATES / "embed/main.js").replace("\nexport const ", "\nconst ")


def _credit(source: Source, words: Catalogue) -> Credit:
    metadata = source.metadata
    return {
        "name": metadata.name if source.pinned else words.gettext(N_("%(name)s (draft)")) % {"name": metadata.name},
        "language": metadata.language,
        "direction": metadata.direction,
        "license": "" if metadata.license == "unspecified" else metadata.license,
        "provenance": metadata.provenance,
        "messages": words.language if words.messages else "",
    }


def vocabulary(metadata: Metadata, outline: SourceTable) -> dict[str, object]:
    """What templates/embed/detect.js needs to know of an edition."""
    language, canon = usual_names.language_of(metadata), canon_table()
    rows = usual_names.rows_of(usual_names.FOLDER / f"{language}.tsv") if language in usual_names.LANGUAGES else {}
    names: dict[str | None, list[str]] = {}
    for name in dict.fromkeys(name.lower() for name in _names(metadata, rows)):
        # The API says what a name means, so a link never leads to another book than a search for its words would.
        names.setdefault(book_names.exact(name, canon, outline), []).append(name)
    # A numbered book is listed even if the edition lacks it, or "1 John 1:9" would be linked as John 1:9.
    listed = [b for b in ALL_BOOKS if b.id in outline["books"] or (b.id[0].isdigit() and b.testament != "DC")]
    return {
        "books": EmbeddedBooks(
            ids=[book.id for book in listed],
            names=[_joined_names(book, metadata, names.get(book.id, [])) for book in listed],
            lastVerses=[_last_verses(book, outline) for book in listed],
            oneChapter=[book.id for book in listed if book.id in ONE_CHAPTER],
        ),
        "ordinals": [[*english, *rows.get(number, ())] for number, english in _ORDINALS.items()],
        "verseComma": outline.get("verseComma", False),
        "prose": _prose(language),
    }


def _prose(language: str) -> dict[str, str]:
    """`Prose` in templates/embed/names.js."""
    chapter, verse = (f"|{words}" for words in PART_WORDS[language]) if language in PART_WORDS else ("", "")
    prose = {"chapter": f"chapter{chapter}", "verse": f"verses?|vv?{verse}", "starts": "", "everyday": ""}
    return prose | {key: prose[key] + more for key, more in _MORE_PROSE.get(language, {}).items()}


def _names(metadata: Metadata, rows: dict[str, list[str]]) -> Iterator[str]:
    """`rows` are the usual names of its language. They take the room of the English abbreviations."""
    english = [*(name for book in ALL_BOOKS for name in (book.osis, book.usfm)), *_ABBREVIATIONS.split(", ")]
    usual = [name.removeprefix("@ ") for label in rows if label.lstrip("#")[-1].isalpha() for name in rows[label]]
    yield from (name.replace("#", number) for name in usual or english for number in "123")
    yield from (name for aliases in metadata.aliases.values() for name in aliases)


def _joined_names(book: Book, metadata: Metadata, others: list[str]) -> str:
    full = [book.name.lower(), metadata.book_name(book).lower()]
    return "|".join(name.replace("|", " ") for name in (*full, *(name for name in others if name not in full)))


def _last_verses(book: Book, outline: SourceTable) -> str:
    last = outline["books"][book.id]["lastChapter"] if book.id in outline["books"] else 0
    chapters = (outline["chapters"].get(f"{book.id}.{n}") for n in range(1, last + 1))
    return "".join(chr(ord("0") + (chapter["last"] if chapter else 0)) for chapter in chapters)
