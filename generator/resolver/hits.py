"""Turns positions among the leaves into verse objects, and those into hits."""

from collections.abc import Sequence

import orjson

from generator.protocol import addresses, documents
from generator.protocol.documents import Hit, Verse
from generator.resolver.ranking import Found, Scored
from generator.resolver.scripture import PublishedSource
from generator.scripture import merkle
from generator.search.words import Words


def verse_objects(source: PublishedSource, verses: Sequence[int], pack_size: int, max_reads: int) -> list[Verse]:
    """From chapter documents if they are few enough. Otherwise from the packs, which are fewer and far larger."""
    places = [source.chapter_at(verse) for verse in verses]
    needed = dict.fromkeys(ref for ref, _ in places)
    if len(needed) <= max_reads:
        chapters = {ref: source.chapter(ref) for ref in needed}
        return [chapters[ref]["verses"][offset] for ref, offset in places]
    packs = {
        n: source.file(addresses.search_shard("text", n)).split(b"\n") for n in {verse // pack_size for verse in verses}
    }
    texts = [_text(packs[verse // pack_size], verse % pack_size) for verse in verses]
    return [_verse(source, ref, offset, text) for (ref, offset), text in zip(places, texts, strict=True)]


def marked(verse: Verse, scored: Scored, terms: Sequence[Found], words: Words) -> Hit:
    at = {start + n for term in terms for start in term.positions.get(scored.verse, ()) for n in range(term.width)}
    spans = dict.fromkeys((start, end) for n, (_, start, end) in enumerate(words.spans(verse["text"])) if n in at)
    matched = list(dict.fromkeys(verse["text"][start:end] for start, end in spans))
    return {**verse, "score": scored.score, "matched": matched, "marks": [list(span) for span in spans]}


def _text(pack_lines: list[bytes], n: int) -> str:
    """A pack is a JSON list with an item a line, so that a hit need not decode the 3,000 verses beside it."""
    return str(orjson.loads(pack_lines[n + 1].removesuffix(b",")))


def _verse(source: PublishedSource, chapter_ref: str, offset: int, text: str) -> Verse:
    n = offset + 1
    for missing in source.outline["chapters"][chapter_ref].get("missing", ()):
        if missing <= n:
            n += 1
    return documents.verses(source.place(chapter_ref), [(n, text, merkle.leaf(f"{chapter_ref}.{n}", text))])[0]
