"""The XML of the Corpus Encoding Standard, as Christodouloupoulos and Steedman's parallel Bibles have it."""

from generator.errors import InputError
from generator.ingest.readers.dialects import Attributes
from generator.ingest.running_text.flow import Flow
from generator.ingest.running_text.markers import INLINE, SKIP, UNKNOWN, Style, table
from generator.model.canon import BY_USFM
from generator.model.collector import where

_NOT_USFM = "SON:SNG EZE:EZK JOE:JOL NAH:NAM MAR:MRK JOH:JHN PHI:PHP JAM:JAS 1JO:1JN 2JO:2JN 3JO:3JN"
_BOOKS = BY_USFM | {pair[:3]: BY_USFM[pair[4:]] for pair in _NOT_USFM.split()}
_HEADER = table(
    {"name": "h.title", "license": "availability", "inline": "cesheader filedesc titlestmt publicationstmt"}
)


def element(flow: Flow, tag: str, attributes: Attributes, parents: list[str]) -> Style:
    if tag == "cesheader" or "cesheader" in parents:
        return _HEADER.get(tag, SKIP)
    if tag == "body":
        flow.intake.describe("language", attributes.get("lang", ""))
    if tag != "seg":
        return INLINE if tag in ("cesdoc", "text", "body", "div") else UNKNOWN
    if len(parts := attributes.get("id", "").split(".")) != 4:
        raise InputError(f"{where(flow.place)}: id={'.'.join(parts)[:40]!r} is not a verse's, such as b.MAT.5.4.")
    _, code, chapter, verse = parts
    if not (book := flow.intake.keep(_BOOKS.get(code.upper()), code)) or book != flow.book:
        flow.open_book(book)
    flow.open_chapter(chapter)
    flow.open_verse(verse)
    return Style("verse")
