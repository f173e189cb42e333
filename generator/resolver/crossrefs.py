"""The routes of cross references: the site's one table, in an edition's numbers and words."""

from functools import cache

import orjson

from generator.protocol import addresses, documents, references
from generator.protocol.crossref_tables import (
    ChapterCrossrefs,
    Crossref,
    CrossrefChapter,
    CrossrefIndex,
    CrossrefsHead,
    Links,
    VerseCrossrefs,
)
from generator.protocol.crossrefs import EditionMap, Target
from generator.protocol.documents import PassageDocument, Verse
from generator.protocol.problems import Problem
from generator.protocol.references import Reference
from generator.resolver import answers, by_reference, hits, renumbering
from generator.resolver.answers import Answer
from generator.resolver.parameters import clamped_integer
from generator.resolver.request import Call
from generator.resolver.scripture import PublishedSource
from generator.scripture.schemes import Place


def respond(call: Call) -> Answer:
    source, reference, _, _ = by_reference.in_a_chapter(call)
    asked, limits = _Asked(source, reference), call.site["limits"]
    document: ChapterCrossrefs | VerseCrossrefs
    if reference.first is None:
        totals = {str(verse["verse"]): len(asked.targets([verse])) for verse in asked.passage["verses"]}
        document = {**asked.head, "kind": "chapter", "verses": {n: total for n, total in totals.items() if total}}
    else:
        targets, is_range = asked.targets(asked.passage["verses"]), reference.last not in (None, reference.first)
        most = limits["rangeLinks"] if is_range else len(targets)
        shown = asked.previews(targets[: most if call.query.get("all") in ("1", "true") else limits["defaultLinks"]])
        document = {
            **asked.head,
            "kind": "range" if is_range else "verse",
            "total": len(targets),
            "count": len(shown),
            "references": shown,
        }
    return answers.document(call, orjson.dumps(document))


def links(call: Call) -> Answer:
    source, limits = PublishedSource(call.store, call.source), call.site["limits"]
    reference = references.parse_quartet(call.parts["given"], call.site)
    if reference.first is None:
        raise Problem("links_of_a_verse")
    renumbering.check(source, reference)
    asked = _Asked(source, reference)
    targets, verse = asked.targets(asked.passage["verses"]), asked.passage["verses"][0]
    limit = clamped_integer(call.query.get("limit"), limits["defaultLinks"], 1, limits["links"])
    shown = asked.previews(targets[:limit])
    document: Links = {
        "address": verse["quartet"],
        "scope": "links",
        **asked.head,
        "sha256": verse["sha256"],
        "total": len(targets),
        "count": len(shown),
        "links": shown,
    }
    return answers.document(call, orjson.dumps(document))


class _Asked:
    """Some verses of one chapter, with the tables that have their cross references."""

    def __init__(self, source: PublishedSource, reference: Reference) -> None:
        if (attribution := source.site["siteLayers"].get("crossrefs")) is None:
            raise Problem("lacks_site_layer", name="crossrefs")
        book, chapter, first, last = reference
        self.passage: PassageDocument = documents.passage(source.chapter(f"{book}.{chapter}"), first, last or first)
        self.head: CrossrefsHead = {
            "ref": self.passage["ref"],
            "display": self.passage["display"],
            "source": source.id,
            "attribution": attribution,
        }
        index: CrossrefIndex = source.store.table(addresses.crossrefs_table("index"))
        schemes = source.store.numbering_table()["schemes"]
        book_schemes = {book: schemes[name] for book, name in source.outline["numbering"].items()}
        self._source, self._listed = source, index["chapters"]
        self._map = EditionMap(schemes[index["numbering"]], book_schemes, cache(source.numbering))
        self._tables: dict[str, CrossrefChapter] = {}

    def targets(self, verses: list[Verse]) -> list[Target]:
        places = (Place(verse["book"]["id"], verse["chapter"], verse["verse"]) for verse in verses)
        numbers = dict.fromkeys(number for place in places for number in self._map.in_table(place))
        return self._map.targets(filter(None, map(self._row, numbers)))

    def previews(self, targets: list[Target]) -> list[Crossref]:
        source, limits = self._source, self._source.site["limits"]
        openings = [target.verses[: limits["previewVerses"]] for target in targets]
        places = list(dict.fromkeys(place for opening in openings for place in opening))
        index = source.search_index()
        positions = [source.position(f"{book}.{chapter}", verse) for book, chapter, verse in places]
        found = hits.verse_objects(source, positions, index["packSize"], limits["chapterReads"])
        by_place = dict(zip(places, found, strict=True))
        return [
            self._preview(target, [by_place[place] for place in opening])
            for target, opening in zip(targets, openings, strict=True)
        ]

    def _preview(self, target: Target, verses: list[Verse]) -> Crossref:
        ref, display = self._map.name(target.verses)
        return {
            "ref": ref,
            "votes": target.votes,
            "display": display,
            "text": " ".join(verse["text"] for verse in verses),
            "address": verses[0]["quartet"],
            "sha256": verses[0]["sha256"],
        }

    def _row(self, number: Place) -> str | None:
        if (ref := f"{number.book}.{number.chapter}") not in self._tables:
            self._tables[ref] = self._source.store.json(addresses.crossrefs_table(ref)) if ref in self._listed else {}
        return self._tables[ref].get(str(number.verse))
