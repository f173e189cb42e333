"""Reads cross references: OpenBible.info's file, or any table of from, to and votes."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.errors import InputError, some
from generator.features.crossrefs import CROSSREFS
from generator.ingest import credits, layer_inputs, limits
from generator.ingest.inputs import File
from generator.ingest.readers import rows
from generator.ingest.table_passages import PassageReader
from generator.model import site_layers, spreadsheet
from generator.model.canon import BY_ID
from generator.model.schemes import Place, places_of
from generator.model.site_layers import DEFAULT_NUMBERING, SiteLayer

MAX_VERSES = 500
"""In one passage. OpenBible.info's longest has under 200."""

_OPENBIBLE = re.compile(r"#\s*www\.openbible\.info CC-BY(?: ([0-9-]{10}))?", re.IGNORECASE)
_OF_A_VERSE = "(verse|ref|reference|passage)?"
_HEADINGS = {
    "from": (f"from{_OF_A_VERSE}", f"source{_OF_A_VERSE}", "verse"),
    "to": (f"to{_OF_A_VERSE}(start)?", f"target{_OF_A_VERSE}(start)?", "crossref(erence)?"),
    "end": (f"(to|target){_OF_A_VERSE}end",),
    "votes": ("votes?|votecount", "weight|score"),
}
"""The patterns for each column's heading, the likeliest first."""
_LIKE_A_VERSE = re.compile(r"\s*[1-4]? ?[^\W\d]+(?:[ .]*\d+:|\.\d+\.)\d[\d:.–-]*\s*")
_VOTES = re.compile(r"([-+−]?)([0-9]{1,9})(?:[.,]0{1,2})?")


class _Shape(NamedTuple):
    delimiter: str
    start: int
    """How many lines are above the first row."""
    columns: dict[str, int]
    """By the keys of _HEADINGS."""
    header: list[str]


class _Table(NamedTuple):
    references: Iterator[tuple[str, str, int]]
    """(verse, target, votes)"""
    facts: SiteLayer
    """For its credit."""
    unread: list[str]
    """Its titles and other columns."""


def read(files: Sequence[File], encoding: str, numbering: str) -> tuple[SiteLayer, list[tuple[str, str]]]:
    passages, counts = PassageReader(numbering or DEFAULT_NUMBERING, MAX_VERSES), Counter[str]()
    votes_by_verse: dict[str, dict[str, int]] = defaultdict(dict)
    passed_over, facts = [], {}
    for file in files:
        is_export = site_layers.is_export(file.content)
        if not (table := _exported(file, passages.numbering) if is_export else _table(file, encoding, passages)):
            passed_over.append(file.name)
            continue
        passed_over += table.unread
        facts[file.name] = table.facts
        for verse, target, votes in table.references:
            counts["read"] += 1
            if votes < 0:
                counts["negative"] += 1
            else:
                targets = votes_by_verse[verse]
                targets[target] = max(votes, targets.get(target, 0))
        limits.check(file.name, counts["read"], limits.CROSSREFS)
    if not votes_by_verse:
        names = some([file.name for file in files])
        wanted = "cross reference with votes of 0 or more" if counts["negative"] else "table of cross references"
        raise InputError(f"No {wanted} was found in {names or 'the input'}.")
    kept = sum(map(len, votes_by_verse.values()))
    findings = [("read", f"{counts['read']:,} cross references, of which {kept:,} are kept")]
    for count, reason in (
        (counts["negative"], "with negative votes"),
        (counts["read"] - counts["negative"] - kept, "that repeat another, which keeps the higher votes"),
    ):
        findings += [("dropped", f"{count:,} {reason}")] if count else []
    if not any(any(targets.values()) for targets in votes_by_verse.values()):
        findings.append(("votes", "none, so the table's order is kept. If it has some, call their column `votes`"))
    findings += [("skipped", some(passed_over))] if passed_over else []
    if (uncredited := [name for name, own in facts.items() if not own.credit]) and len(uncredited) < len(facts):
        findings.append(("credit", f"only --credit and --license can give that of {some(uncredited)}"))
    return credits.crediting(_layer(votes_by_verse, passages.numbering), [*facts.values()]), findings


def _table(file: File, encoding: str, passages: PassageReader) -> _Table | None:
    """None for another file of an archive or a folder."""
    text = layer_inputs.table_text(file, encoding)
    limits.check(file.name, text.count("\n"), limits.CROSSREFS)
    if not (shape := _shape(file.name, text, passages)):
        if file.named:
            raise InputError(
                f"{file.name}: no table of cross references was found. Give it the columns from, to and votes, "
                "with rows such as Gen.1.1, John.1.1-John.1.3, 12."
            )
        return None
    lines = text.split("\n")
    titles = enumerate(lines[: shape.start - bool(shape.header)], 1)
    unread = [f"{file.name}:{n}" for n, line in titles if line.strip(spreadsheet.DELIMITERS + ' "')]
    others = [cell.strip() for n, cell in enumerate(shape.header) if n not in shape.columns.values()]
    unread += [f"the column {heading!r}" for heading in others if heading and not heading.startswith("#")]
    return _Table(_references(file.name, lines, shape, passages), _facts("\n".join(lines[: shape.start])), unread)


def _facts(head: str) -> SiteLayer:
    if not (openbible := _OPENBIBLE.search(head)):
        return SiteLayer(CROSSREFS, ())
    credit = "Cross references from OpenBible.info" + (f", {openbible[1]}" if openbible[1] else "")
    return SiteLayer(CROSSREFS, (), credit, "CC BY", "https://www.openbible.info/labs/cross-references/")


def _exported(file: File, numbering: str) -> _Table:
    layer = layer_inputs.exported(CROSSREFS, file, numbering)
    voted = ((verse, *entry.split("=")) for verse, targets in layer.rows() for entry in targets.split(" "))
    return _Table(((verse, target, int(votes)) for verse, target, votes in voted), layer, [])


def _layer(votes_by_verse: dict[str, dict[str, int]], numbering: str) -> SiteLayer:
    def in_canon(ref: str) -> tuple[int, Place]:
        place = places_of(ref)[0]
        return BY_ID[place.book].ordinal, place

    lines = []
    for ref in sorted(votes_by_verse, key=in_canon):
        by_votes = sorted(votes_by_verse[ref].items(), key=lambda entry: -entry[1])
        lines.append(f"{ref}\t" + " ".join(f"{target}={votes}" for target, votes in by_votes))
    return SiteLayer(CROSSREFS, lines, numbering=numbering)


def _shape(name: str, text: str, passages: PassageReader) -> _Shape | None:
    for number, line, delimiter, cells in spreadsheet.splits(text):
        names = [spreadsheet.heading_key(cell) for cell in cells]
        found = {key: places for key in _HEADINGS if (places := _columns_for(key, names))}
        if {"from", "to"} <= found.keys():
            for key, places in found.items():
                if len(places) > 1:
                    headings = some([repr(cells[n].strip()) for n in places])
                    raise InputError(
                        f"{name}:{number + 1}: the columns {headings} may each be `{key}`, and only one is read. "
                        "Rename the others, or give their values rows of their own."
                    )
            return _Shape(delimiter, number + 1, {key: places[0] for key, places in found.items()}, cells)
        filled = [n for n, cell in enumerate(cells) if cell.strip()]
        if len(filled) >= 2 and not line.startswith("#") and _is_row([cells[n] for n in filled[:2]], passages):
            return _Shape(delimiter, number, {"from": filled[0], "to": filled[1], "votes": filled[1] + 1}, [])
    return None


def _columns_for(key: str, names: list[str]) -> list[int]:
    """Those with the likeliest heading, so that `source` is a note beside `from`, and is `from` without it."""
    matching = ([n for n, name in enumerate(names) if re.fullmatch(heading, name)] for heading in _HEADINGS[key])
    return next(filter(None, matching), [])


def _is_row(cells: list[str], passages: PassageReader) -> bool:
    """A slip in the first row must be reported, and not taken for a title."""
    return any(map(passages.is_one, cells)) or all(map(_LIKE_A_VERSE.fullmatch, cells))


def _references(name: str, lines: list[str], shape: _Shape, passages: PassageReader) -> Iterator[tuple[str, str, int]]:
    """(verse, target, votes). A row that is from several verses gives a reference for each."""
    reader = csv.reader(lines[shape.start :], delimiter=shape.delimiter, strict=True, skipinitialspace=True)
    width = max(len(shape.header), max(shape.columns.values()) + 1)
    # A column that the table lacks is read from the empty cell that each row is given at its end.
    origin, target, end, votes = (shape.columns.get(key, width) for key in _HEADINGS)
    try:
        for row in reader:
            # Files that were joined repeat their header.
            if row == shape.header or not "".join(row).strip():
                continue
            if row[0].startswith("#"):
                rows.refuse_lost_cell((name, shape.start + reader.line_num), shape.delimiter.join(row))
                continue
            if "".join(row[width:]).strip():
                raise ValueError(f"this row has over {width} cells. A cell with {shape.delimiter!r} must be in quotes")
            row += [""] * (width + 1 - len(row))
            passage = passages.runs(f"{row[target]}-{row[end]}" if row[end].strip() else row[target])
            count = _votes(row[votes].strip())
            for verse in passages.verses(row[origin]):
                yield verse, passage, count
    except (ValueError, csv.Error) as error:
        raise InputError(f"{name}:{shape.start + reader.line_num}: {error}.") from None


def _votes(cell: str) -> int:
    if not (found := _VOTES.fullmatch(cell or "0")):
        raise ValueError(f"{cell[:40]!r} is not a count of votes. Write a whole number with no separator, as in 1200")
    sign, digits = found.groups()
    return int(digits) if sign in ("", "+") else -int(digits)
