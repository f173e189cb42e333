"""Turns positions in the canon into verse objects."""

from bisect import bisect_right
from collections.abc import Sequence

import orjson

from generator.resolver.scripture import Source
from generator.resolver.store import Table
from generator.scripture import merkle

OLD_TESTAMENT = 39


def verse_objects(source: Source, verses: Sequence[int], pack_size: int, most_reads: int) -> list[Table]:
    """From chapter documents if they are few enough. Otherwise from the packs, which are fewer and far larger."""
    refs, starts = list(source.outline["chapters"]), [start for _, start in source.outline["chapters"].values()]
    places = [(refs[at], verse - starts[at]) for verse in verses if (at := bisect_right(starts, verse) - 1) >= 0]
    needed = dict.fromkeys(ref for ref, _ in places)
    if len(needed) <= most_reads:
        chapters = {ref: source.store.json(f"{source.prefix}api/v1/chapters/{ref}") for ref in needed}
        return [chapters[ref]["verses"][offset] for ref, offset in places]
    packs = {
        n: source.store.need(f"{source.prefix}tables/search/text-{n}.json").split(b"\n")
        for n in {verse // pack_size for verse in verses}
    }
    texts = [orjson.loads(packs[verse // pack_size][verse % pack_size + 1].removesuffix(b",")) for verse in verses]
    return [_verse(source, ref, offset, text) for (ref, offset), text in zip(places, texts, strict=True)]


def _verse(source: Source, chapter_ref: str, offset: int, text: str) -> Table:
    book, chapter = chapter_ref.split(".")
    n = offset + 1
    for missing in source.outline["missing"].get(chapter_ref, ()):
        n += missing <= n
    name, ordinal = source.outline["books"][book][0], list(source.site["books"]).index(book) + 1
    return {
        "ref": f"{chapter_ref}.{n}",
        "display": f"{name} {chapter}:{n}",
        "book": {"id": book, "name": name, "ordinal": ordinal, "testament": "OT" if ordinal <= OLD_TESTAMENT else "NT"},
        "chapter": int(chapter),
        "verse": n,
        "text": text,
        "source": source.id,
        "sha256": merkle.leaf(f"{chapter_ref}.{n}", text).hex(),
        "quartet": f"127.{ordinal}.{chapter}.{n}",
        "url": f"{source.site['base']}/{source.prefix}foundation/{book}/{chapter}#v{n}",
    }
