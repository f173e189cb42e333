"""The documents that hold scripture, as the build writes them. edge/documents.js makes the same bytes.

client/answers.py has their types.
"""

from collections.abc import Iterable
from typing import Any

from generator.protocol import addresses

Json = dict[str, Any]


def verses(source: str, home: str, book: Json, chapter: int, rows: Iterable[tuple[int, str, bytes]]) -> list[Json]:
    """A verse object for each (number, text, leaf). `home` is the URL of the source's home page, with its slash."""
    ref, display = f"{book['id']}.{chapter}.", f"{book['name']} {chapter}:"
    quartet = addresses.quartet(book["ordinal"], chapter, "")
    url = home + addresses.chapter_page(book["id"], chapter) + addresses.anchor("")
    return [
        {
            "ref": ref + number,
            "display": display + number,
            "book": book,
            "chapter": chapter,
            "verse": n,
            "text": text,
            "source": source,
            "sha256": leaf.hex(),
            "quartet": quartet + number,
            "url": url + number,
        }
        for n, text, leaf in rows
        for number in [str(n)]
    ]


def passage(chapter: Json) -> Json:
    """A whole chapter's verses."""
    head = {key: chapter[key] for key in ("ref", "display", "quartet", "source")}
    missing = {"missing": chapter["missing"]} if "missing" in chapter else {}
    return {**head, "count": len(chapter["verses"]), "verses": chapter["verses"], **missing}


def proofs(source: str, count: int, root: str, rows: Iterable[tuple[str, bytes, int, list[str]]]) -> list[Json]:
    """A proof for each (ref, leaf, index, path)."""
    return [
        {
            "ref": ref,
            "source": source,
            "sha256": leaf.hex(),
            "index": index,
            "count": count,
            "path": path,
            "merkleRoot": root,
        }
        for ref, leaf, index, path in rows
    ]
