"""Reads topics: OpenBible.info's file, or any table of topic, passage and perhaps score."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import regex

from generator.errors import InputError, some
from generator.features.topics import TOPICS
from generator.ingest import credits, layer_inputs, sheet_rows
from generator.ingest.inputs import File
from generator.ingest.table_passages import PassageReader, each_in_full
from generator.model import site_layers
from generator.model.schemes import places_of
from generator.model.site_layers import DEFAULT_NUMBERING, Findings, SiteLayer
from generator.model.spreadsheet import LOST_CELL
from generator.protocol.limits import LIMITS

MAX_NAME = 200
MAX_PASSAGES = 500
"""Of one topic, as a resolver carries each into an edition's numbers."""
_WHOLE_BIBLE = 50_000

_OPENBIBLE = re.compile(r"Generated ([0-9-]{10})\. CC-BY License: www\.openbible\.info", re.IGNORECASE)
_COLUMNS = {
    "topic": "topics?|subjects?|themes?|name",
    "ref": r"(osis|ref(erence)?s?|passages?|verses?|scriptures?)\d*",
    "score": "(quality)?score.*|votes?|weight",
}
_SCORE = re.compile(r"([0-9]{1,9})(?:[.,]0{1,2})?")


class _Row(NamedTuple):
    name: str
    passage: str
    score: int


def read(files: Sequence[File], encoding: str, numbering: str) -> tuple[SiteLayer, Findings]:
    passages = PassageReader(numbering or DEFAULT_NUMBERING, _WHOLE_BIBLE)
    layout = sheet_rows.Layout(_COLUMNS, 2, partial(_is_a_row, passages), "Hope, Romans 15:13, 12", has_hashtags=True)
    rows: list[_Row] = []
    facts, skipped = [], []
    for file in files:
        if site_layers.is_export(file.content):
            facts.append(layer := layer_inputs.exported(TOPICS, file, passages.numbering))
            rows += _exported(layer)
            continue
        try:
            sheet = sheet_rows.read(file.name, text := layer_inputs.table_text(file, encoding), layout)
        except sheet_rows.NoTableError:
            if file.named:
                raise
            skipped.append(file.name)
            continue
        facts.append(_facts(text[:1000]))
        rows += _rows(sheet.rows, passages)
        skipped += [f"the column {heading[:40]!r}" for heading in sheet.unread if not heading.startswith("#")]
    if not rows:
        raise InputError(f"No table of topics was found in {some([file.name for file in files]) or 'the input'}.")
    too_long = {passage for passage in {row.passage for row in rows} if not _fits_a_page(passage)}
    dropped = [row.name for row in rows if row.passage in too_long]
    if not (lines := list(_lines([row for row in rows if row.passage not in too_long]))):
        raise InputError(f"Each passage of {some(dropped)} is too long for a page. Give shorter ones.")
    findings = [("read", f"{len(rows):,} passages of {len(lines):,} topics")]
    findings += [("dropped", f"{len(dropped):,} too long for a page, under {some(dropped)}")] if dropped else []
    findings += [("skipped", some(skipped))] if skipped else []
    return credits.crediting(SiteLayer(TOPICS, lines, numbering=passages.numbering), facts), findings


def _fits_a_page(passage: str) -> bool:
    return passage.count(",") < LIMITS["passageChapters"] and len(places_of(passage)) <= LIMITS["passageVerses"]


def slug_of(name: str) -> str:
    plain = re.sub("['’]", "", unicodedata.normalize("NFKC", name).lower())
    return "-".join(regex.findall(r"[\p{L}\p{M}\p{N}]+", plain))


def _lines(rows: list[_Row]) -> Iterator[str]:
    """Names with one slug are one topic. A passage that is repeated keeps its highest score."""
    names: dict[str, str] = {}
    scores: dict[str, dict[str, int]] = defaultdict(dict)
    slugs = {name: slug_of(name) for name in {row.name for row in rows}}
    for name, passage, score in rows:
        names.setdefault(slug := slugs[name], name)
        scores[slug][passage] = max(score, scores[slug].get(passage, 0))
    for slug, name in sorted(names.items()):
        if len(scores[slug]) > MAX_PASSAGES:
            raise InputError(f"The topic {name!r} has over {MAX_PASSAGES} passages. Divide it, or keep the best.")
        best_first = sorted(scores[slug].items(), key=lambda each: -each[1])
        yield f"{slug}\t{name}\t" + " ".join(f"{passage}={score}" for passage, score in best_first)


def _facts(head: str) -> SiteLayer:
    if not (found := _OPENBIBLE.search(head)):
        return SiteLayer(TOPICS, ())
    return SiteLayer(
        TOPICS, (), f"Topics from OpenBible.info, {found[1]}", "CC BY", "https://www.openbible.info/topics/"
    )


def _exported(layer: SiteLayer) -> Iterator[_Row]:
    for _, name, scored in layer.rows():
        yield from (_Row(name, passage, int(score)) for passage, score in (each.split("=") for each in scored.split()))


def _is_a_row(passages: PassageReader, cells: Sequence[str]) -> bool:
    """A slip in the first row must be reported, and not taken for a title."""
    return passages.is_one(cells[1]) or bool(re.search(r"[^\W\d][ .]*\d+[:.]\d", cells[1]))


def _rows(table: Sequence[sheet_rows.Row], passages: PassageReader) -> Iterator[_Row]:
    """A spreadsheet often names a topic only on its first row, and lists its passages in one cell or in several."""
    name = ""
    for row in table:
        with sheet_rows.at(row.place):
            name, score = _checked_name(row.cell("topic") or name), _score(row.cell("score"))
            if not (cells := [sheet_rows.with_plain_digits(cell) for cell in row.cells["ref"]]):
                raise ValueError("this row has no passage. Give it one, or remove it")
            listed = [passage for cell in cells for passage in each_in_full(cell)]
            yield from [_Row(name, passages.runs(passage), score) for passage in listed]


def _checked_name(cell: str) -> str:
    if len(cell) > MAX_NAME or not any(map(str.isalnum, cell)) or LOST_CELL.fullmatch(cell):
        raise ValueError(f"{cell[:40]!r} is not a topic's name. Write one of at most {MAX_NAME} characters")
    return cell


def _score(cell: str) -> int:
    if not (found := _SCORE.fullmatch(sheet_rows.with_plain_digits(cell) or "0")):
        raise ValueError(f"{cell[:40]!r} is not a score. Write a whole number with no sign or separator, as in 1200")
    return int(found[1])
