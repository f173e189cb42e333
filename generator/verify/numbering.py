"""Checks the tables from which a resolver finds a passage in another edition. They could lead to any other verse."""

from collections.abc import Mapping
from typing import Any

from generator.fetch.mounts import Mount
from generator.model import stated_numbers
from generator.model.canon import BY_ID
from generator.model.layers import ATTRIBUTION, Layer
from generator.model.recognition import recognise
from generator.model.shifts import Moves
from generator.protocol import numbering_tables
from generator.protocol.edition_tables import ListedEdition
from generator.verify import originals
from generator.verify.compare import ABSENT
from generator.verify.expected import Document, Expected
from generator.verify.inspection import Inspection
from generator.verify.names import SOURCE_TABLE

NUMBERING_TABLE = "tables/numbering.json"

BySource = Mapping[str, Mapping[str, Document]]
"""Facts by source, and then by book."""


def of_source(expected: Expected) -> dict[str, Document]:
    """What the lists of editions must say of each of a source's books."""
    outlines: dict[str, dict[int, Document]] = {}
    for ref, outline in expected.outline()["chapters"].items():
        book, chapter = ref.split(".")
        outlines.setdefault(book, {})[int(chapter)] = outline
    lasts = {book: {n: outline["last"] for n, outline in chapters.items()} for book, chapters in outlines.items()}
    books: dict[str, Document] = {}
    for book, fit in recognise(lasts, expected.metadata.get("numbering", ""), _stated(expected)).items():
        books[book] = {
            "name": expected.names.get(book, BY_ID[book].name),
            "scheme": fit.scheme,
            "lastVerses": [lasts[book].get(n, 0) for n in range(1, max(lasts[book]) + 1)],
            "approximate": list(fit.approximate),
            "gaps": {
                f"{chapter}.{n}": _bridged_to(outline, n)
                for chapter, outline in outlines[book].items()
                for n in _listed(outline, "missing")
            },
        }
        if fit.shifts is not None:
            books[book]["shifts"] = [numbering_tables.as_shift(text) for text in fit.shifts]
    return books


def _stated(expected: Expected) -> Moves:
    kind = stated_numbers.NUMBERING
    exported = expected.layers.get(kind.name, {})
    rows = {ref: list(map(kind.from_json, listed)) for ref, listed in exported.items() if ref != ATTRIBUTION}
    return stated_numbers.moves(Layer(rows))


def _listed(outline: Document, key: str) -> list[Any]:
    return found if isinstance(found := outline.get(key), list) else []


def _bridged_to(outline: Document, verse: int) -> int:
    return next((each["first"] for each in _listed(outline, "bridges") if each["first"] < verse <= each["last"]), 0)


def check_source(inspection: Inspection, books: Mapping[str, Document]) -> None:
    """`books` is what `of_source` gave."""
    table = inspection.json(SOURCE_TABLE)
    found = {key: table.get(key, {}) for key in ("numbering", "shifts")} if isinstance(table, dict) else None
    expected = {
        "numbering": {book: facts["scheme"] for book, facts in books.items()},
        "shifts": {book: facts["shifts"] for book, facts in books.items() if "shifts" in facts},
    }
    inspection.compare(SOURCE_TABLE, expected, found, exact=True)


def check_site(
    inspection: Inspection, sources: BySource, tagged: BySource, mounts: list[Mount], shared: set[str]
) -> None:
    """For each source that was checked, `sources` has what `of_source` gave, and `tagged` the same for its words.

    `shared` are the sources that the lists must have.
    """
    if (table := inspection.json(NUMBERING_TABLE)) is None:
        return
    books = {book for held in sources.values() for book in held}
    if len(sources) < len(mounts) and isinstance(table, dict):
        books |= {book for book in BY_ID if book in _listed(table, "books")}
    inspection.compare(NUMBERING_TABLE, numbering_tables.table(books), table, exact=True)
    sources, tagged = ({key: facts[key] for key in facts.keys() & shared} for facts in (sources, tagged))
    for book in inspection.sample(sorted(books)):
        path = f"tables/editions/{book}.json"
        if (listed := inspection.json(path, shape=list[ListedEdition])) is None:
            continue
        found = {edition["id"]: edition for edition in listed}
        if len(found) != len(listed) or found.keys() != shared:
            inspection.fault(path, "does not list the site's sources")
            continue
        expected = {source: held.get(book, ABSENT) for source, held in sources.items()}
        numberings = {source: found[source].get("numbering", ABSENT) for source in sources}
        inspection.compare(path, expected, numberings, exact=True)
        originals.check_listing(inspection, book, tagged, list(found.values()))
