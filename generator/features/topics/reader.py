"""Reads topics: OpenBible.info's file, or any table of topic, passage and perhaps score."""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from generator.errors import InputError, some
from generator.features.topics import TOPICS
from generator.ingest import credits, limits
from generator.ingest.inputs import File
from generator.ingest.table_passages import PassageReader, each_in_full
from generator.model import site_layers, spreadsheet
from generator.model.edition import one_line
from generator.model.schemes import places_of
from generator.model.site_layers import DEFAULT_NUMBERING, Findings, SiteLayer
from generator.protocol.limits import LIMITS

MAX_NAME = 200
MAX_PASSAGES = 500
"""Of one topic, as a resolver carries each into an edition's numbers."""
_WHOLE_BIBLE = 50_000

_OPENBIBLE = re.compile(r"Generated ([0-9-]{10})\. CC-BY License: www\.openbible\.info", re.IGNORECASE)
_HEADINGS = (
    "topics?|subjects?|themes?|name",
    "osis|ref(erence)?s?|passages?|verses?|scriptures?",
    "(quality)?score.*|votes?|weight",
)
"""The patterns for the columns of the topic, the passage and the score."""
_SCORE = re.compile(r"([0-9]{1,9})(?:[.,]0{1,2})?")


class _Row(NamedTuple):
    name: str
    passage: str
    score: int


class _Shape(NamedTuple):
    delimiter: str
    start: int
    """How many lines are above the first row."""
    columns: Sequence[int | None]
    """In the order of _HEADINGS."""
    header: list[str]


def read(files: Sequence[File], encoding: str, numbering: str) -> tuple[SiteLayer, Findings]:
    passages = PassageReader(numbering or DEFAULT_NUMBERING, _WHOLE_BIBLE)
    rows: list[_Row] = []
    facts, skipped = [], []
    for file in files:
        if site_layers.is_export(file.content):
            facts.append(layer := site_layers.parse(TOPICS, file.name, file.text("utf-8")))
            rows += _exported(layer, passages.numbering)
            continue
        text = file.text(encoding) if file.named or file.path.suffix.lower() in (".txt", ".tsv", ".csv") else ""
        limits.check(file.name, text.count("\n"), limits.CROSSREFS)
        if shape := _shape(text, passages):
            facts.append(_facts(text[:1000]))
            rows += _rows(file.name, [f"{line}\n" for line in text.split("\n")], shape, passages)
        else:
            skipped.append(file.name)
    if not rows or any(file.named and file.name in skipped for file in files):
        raise InputError(
            f"{some(skipped or [file.name for file in files])}: no table of topics was found. Give it the columns "
            "topic, ref and perhaps score, with rows such as Hope, Romans 15:13, 12."
        )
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


def _exported(layer: SiteLayer, numbering: str) -> Iterator[_Row]:
    if (own := layer.numbering or DEFAULT_NUMBERING) != numbering:
        raise InputError(
            f"{layer.file} has the numbering {own}. Number your tables so too, and give --numbering {own}."
        )
    for _, name, scored in layer.rows():
        yield from (_Row(name, passage, int(score)) for passage, score in (each.split("=") for each in scored.split()))


def _shape(text: str, passages: PassageReader) -> _Shape | None:
    for number, line, delimiter, cells in spreadsheet.splits(text):
        names = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
        columns = [next((n for n, name in enumerate(names) if re.fullmatch(each, name)), None) for each in _HEADINGS]
        if None not in columns[:2]:
            return _Shape(delimiter, number + 1, columns, cells)
        # A slip in the first row must be reported, and not taken for a title.
        second = "".join(cells[1:2])
        if not line.startswith("#") and (passages.is_one(second) or re.search(r"[^\W\d][ .]*\d+[:.]\d", second)):
            return _Shape(delimiter, number, (0, 1, 2), [])
    return None


def _rows(file: str, lines: list[str], shape: _Shape, passages: PassageReader) -> Iterator[_Row]:
    """A spreadsheet often names a topic only on its first row, and lists several passages in one cell."""
    reader = csv.reader(lines[shape.start :], delimiter=shape.delimiter, strict=True, skipinitialspace=True)
    width, name = len(shape.header) or len(_HEADINGS), ""
    try:
        for row in reader:
            if row == shape.header or not "".join(row).strip() or (row[0].startswith("#") and not any(row[1:])):
                continue
            if "".join(row[width:]).strip():
                raise ValueError(f"this row has over {width} cells. A cell with {shape.delimiter!r} must be in quotes")
            topic, listed, score = (row[n].strip() if n is not None and n < len(row) else "" for n in shape.columns)
            name = _checked_name(topic) if topic or not name else name
            yield from (_Row(name, passages.runs(passage), _score(score)) for passage in each_in_full(listed))
    except (ValueError, csv.Error) as error:
        raise InputError(f"{file}:{shape.start + reader.line_num}: {error}.") from None


def _checked_name(cell: str) -> str:
    if len(cell) > MAX_NAME or not any(map(str.isalnum, cell)):
        raise ValueError(f"{cell[:40]!r} is not a topic's name. Write one of at most {MAX_NAME} characters")
    return " ".join(one_line(cell).split())


def _score(cell: str) -> int:
    if not (found := _SCORE.fullmatch(cell or "0")):
        raise ValueError(f"{cell[:40]!r} is not a score. Write a whole number with no sign or separator, as in 1200")
    return int(found[1])
