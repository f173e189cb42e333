"""Reads tables of format 1, whose rows are lists, so that a site from that release can still be served and checked.

Each function gives a table of the current format back unchanged.
"""

from typing import Any, cast

from generator.protocol import grammar, linker
from generator.protocol.headers import rule_for
from generator.protocol.site_table import site_table as make_site_table
from generator.protocol.tables import FORMAT, CanonTable, ChapterOutline, LinkRow, SiteTable, SourceTable


def canon_table(table: Any) -> CanonTable:
    if "grammar" in table:
        return cast(CanonTable, table)
    return {**grammar.canon_table(), "names": table["names"], "numbered": table["numbered"]}


def site_table(table: Any) -> SiteTable:
    if table["format"] != 1:
        return cast(SiteTable, table)
    current = make_site_table(
        {
            "base": table["base"],
            "default": table["default"],
            "sources": table["sources"],
            "registered": table["registered"],
            "rules": [
                {"path": path, "type": kind, "cache": cache, "source": source}
                for path, kind, cache, source in table["rules"]
            ],
            "linker": linker.table(table["linker"]["dialect"], table["linker"]["chains"], {}),
            "siteLayers": {},
            "concordances": {},
        }
    )
    # A rule that names one file says that the file exists, and an old site lacks those that came later.
    named = {rule["path"] for rule in current["rules"]}
    current["sourceRules"] = [
        rule for rule in current["sourceRules"] if rule["path"] in named or {"*", "{"} & set(rule["path"])
    ]
    # Format 1 spelt out each source's rules.
    current["rules"] = [rule for rule in current["rules"] if not rule_for({**current, "rules": []}, rule["path"])]
    return {**current, **canon_table(table)}


def source_table(table: Any) -> SourceTable:
    if "format" in table:
        return cast(SourceTable, table)
    chapters: dict[str, ChapterOutline] = {
        ref: {"last": last, "index": index} for ref, (last, index) in table.get("chapters", {}).items()
    }
    for ref, missing in table.get("missing", {}).items():
        chapters[ref]["missing"] = missing
    for ref, bridges in table.get("bridges", {}).items():
        chapters[ref]["bridges"] = [{"first": first, "last": last} for first, last in bridges]
    books = table.get("books", {})
    return {
        "format": FORMAT,
        "count": table.get("count", 0),
        "names": table.get("names", {}),
        "books": {book: {"name": name, "lastChapter": last} for book, (name, last) in books.items()},
        "readingOrder": list(books),
        "layers": [],
        "notes": [],
        "chapters": chapters,
    }


def link_rows(rows: Any) -> list[LinkRow]:
    if all(isinstance(row, dict) for row in rows):
        return cast(list[LinkRow], rows)
    return [{"zome": zome, "type": kind, "tag": tag, "link": link} for zome, kind, tag, link in rows]
