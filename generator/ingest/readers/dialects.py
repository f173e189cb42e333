"""What the elements of USX, USFX, OSIS, Zefania and plain XML are. Text in any other is kept, and is in doubt."""

import re

from generator.errors import InputError
from generator.ingest.readers.usfm import bridge, open_book
from generator.ingest.running_text import alignments, markers
from generator.ingest.running_text.flow import Flow
from generator.ingest.running_text.markers import BLOCK, INLINE, RAISED, SKIP, UNKNOWN, Style, table
from generator.model.canon import ALL_BOOKS, BY_ID
from generator.model.collector import where

Attributes = dict[str, str]


_USX = table({"dropped:figures": "figure", "dropped": "periph", "note:note": "sidebar", "block": "optbreak cell"})
_USX |= table({"inline": "usx chapter verse ms ref link table"}) | {"row": Style("block", "item", 1)}
_USFX = table(
    {"dropped": "cp cl generated", "skip": "id ide rem", "block": "optionallinebreak table", "language": "languagecode"}
) | table({"inline": "usfx ve quotestart quoteend quoteremind"})
_OSIS = table(
    {
        "dropped:figures": "figure",
        "dropped": "index",
        "block": "div row cell chapter",
        "block:paragraph": "closer salute signed",
        "heading": "head",
        "heading:speaker": "speaker",
        "capitals:divine": "divinename",
        "inline:supplied": "transchange",
        "inline:emphasis": "foreign",
        "inline": "osis osiscorpus osistext entry header verse milestone w a abbr date name inscription "
        "mentioned reference speech table",
    }
)
_OSIS_WORK = table({"name": "title", "language": "language", "license": "rights"})
_OSIS_TITLES = table(
    {"title": "psalm", "skip": "main chapter runningHead x-chapterLabel", "annotation:parallel": "parallel scope"}
)
_OSIS_SECTIONS = ("majorSection", "section", "subSection")
_OSIS_PAGES = {"front": "preface", "back": "appendix"} | {n: n for n in ("preface", "introduction", "glossary")}
_ZEFANIA = table({"note:note": "note div", "note:crossref": "xref", "dropped:figures": "media"})
_ZEFANIA |= table({"inline": "xmlbible information chapter style gr gram", "inline:raised": "sup"})
_IN_PLAIN_VERSE = table({"note:note": "note", "inline": "i b em strong u span wj"}) | {"br": Style("block", "new line")}
_RED = re.compile(r"color:\s*(?:#f00\b|#ff0000|red)", re.IGNORECASE)
BY_OSIS = {book.osis.lower(): book for book in ALL_BOOKS} | {"addesth": BY_ID["esg"]}


def usx(flow: Flow, tag: str, attributes: Attributes, parents: list[str]) -> Style:
    name = attributes.get("style", "")
    if flow.book and name in markers.UNREAD_ATTRIBUTES:
        flow.intake.markup.drop(markers.UNREAD_ATTRIBUTES[name])
    if tag == "periph" and flow.page:
        return BLOCK
    if tag == "book":
        open_book(attributes.get("code", ""), flow)
        return SKIP
    if tag == "chapter" and "eid" not in attributes:
        flow.open_chapter(attributes.get("number", ""))
    elif tag == "verse":
        flow.close_verse() if "eid" in attributes else flow.open_verse(bridge(attributes.get("number", "")))
    elif tag == "para" and name.startswith("z"):
        if flow.book and flow.in_chapter:
            flow.intake.doubt("with a custom paragraph, which is kept as a note", f"{where(flow.place)} ({name[:40]})")
        return Style("annotation", "note") if flow.in_chapter else SKIP
    elif tag == "char":
        return (not name.startswith("z") and markers.style(name)) or UNKNOWN
    elif tag == "para":
        return markers.style(name) or _unknown_paragraph(flow, name)
    elif tag == "note":
        return Style("note", "crossref" if name in ("x", "ex") else "note")
    elif tag == "ms" and name.endswith("-s") and attributes.get("who") == "Jesus":
        flow.open_span(name.replace("-s", "-e"), "jesus")
    elif tag == "ms" and name == alignments.START and flow.book:
        flow.alignments.start(attributes, flow.book.testament)
    elif tag == "ms" and name == alignments.END:
        flow.alignments.end()
    elif tag == "ms":
        flow.close_span(name)
    return _USX.get(tag, UNKNOWN)


def _unknown_paragraph(flow: Flow, name: str) -> Style:
    if flow.book and flow.in_chapter:
        flow.intake.doubt(
            "with a paragraph of a style that harness does not know", f"{where(flow.place)} ({name[:40]})"
        )
    return Style("block", "paragraph")


def usfx(flow: Flow, tag: str, attributes: Attributes, parents: list[str]) -> Style:
    if tag == "book":
        open_book(attributes.get("id", ""), flow)
        return Style("book")
    if tag in ("c", "v"):
        (flow.open_chapter if tag == "c" else flow.open_verse)(bridge(attributes.get("id", "")))
        return Style("number")
    if tag == "ve":
        flow.close_verse()
    elif tag == "quotestart":
        flow.seams.open_unmarked_quotation(may_run_on=False)
    name = attributes.get("sfm", tag)
    if flow.book and name in markers.UNREAD_ATTRIBUTES:
        flow.intake.markup.drop(markers.UNREAD_ATTRIBUTES[name])
    style = _USFX.get(tag) or (None if name.startswith("z") else markers.style(name))
    style = style or (_unknown_paragraph(flow, name) if tag in ("p", "q") else markers.style(tag)) or UNKNOWN
    style = UNKNOWN if tag.startswith("z") else style
    return style._replace(level=markers.level(attributes["level"])) if style.level and "level" in attributes else style


def osis(flow: Flow, tag: str, attributes: Attributes, parents: list[str]) -> Style:
    kind, ids = attributes.get("type", ""), attributes.get("osisid") or attributes.get("sid", "")
    if "header" in parents:
        return _OSIS_WORK.get(tag, SKIP) if parents[-1] == "work" else INLINE if tag == "work" else SKIP
    if tag == "osistext":
        flow.intake.describe("language", attributes.get("xml:lang", ""))
    elif tag == "div" and kind in ("book", "glossary", "back") and "eid" in attributes:
        flow.close()
    elif tag == "div" and (kind in ("glossary", "back") or (kind in _OSIS_PAGES and not (flow.book or flow.page))):
        flow.open_page(_OSIS_PAGES[kind])
        return BLOCK if "sid" in attributes else Style("book")
    elif tag == "title" and flow.page:
        return Style("heading", in_page="title" if kind == "main" else "heading")
    elif tag == "div" and kind == "book":
        _osis_book(flow, ids)
    elif tag == "div" and kind in ("introduction", "colophon") and not flow.page:
        return Style("annotation", "note" if kind == "colophon" else "argument")
    elif tag == "div" and kind in _OSIS_SECTIONS and "eid" not in attributes and not flow.aside_role:
        flow.has_sections |= "intro" not in attributes.get("subtype", "")
    elif tag in ("verse", "chapter") and "eid" in attributes:
        flow.close_verse()
    elif tag == "chapter":
        book, _, chapter = ids.rpartition(":")[2].partition(".")
        _osis_book(flow, book)
        flow.open_chapter(chapter)
    elif tag == "verse":
        _osis_verse(flow, ids)
        return INLINE if "sid" in attributes else Style("verse")
    elif tag == "title":
        heading = Style("heading", kind if kind == "acrostic" else "", markers.level(attributes.get("level", "")))
        return _OSIS_TITLES.get(kind, heading if flow.in_chapter or flow.has_sections else SKIP)
    elif tag == "milestone" and kind == "x-usfm-h" and flow.book:
        flow.intake.book_names.setdefault(flow.book.id, attributes.get("n", ""))
    elif tag == "seg" and attributes.get("subtype") == "x-2":
        return Style("note", "note")  # The second of two variant readings.
    elif tag == "note":
        return Style("note", "crossref" if kind == "crossReference" else "note")
    return _osis_break(flow, tag, attributes) or _osis_span(flow, tag, attributes) or _OSIS.get(tag, UNKNOWN)


def _osis_break(flow: Flow, tag: str, attributes: Attributes) -> Style | None:
    """Each of these may hold its text, or be a pair of milestones with `sID` and `eID`."""
    kind, holds_text = attributes.get("type", ""), "sid" not in attributes
    if tag in ("l", "item"):
        if "eid" in attributes:
            flow.close_span("selah")
            return BLOCK
        flow.open_span("selah", "selah") if kind == "selah" else flow.close_span("selah")
        level = markers.level(attributes.get("level") or kind.removeprefix("x-indent-"))
        return Style("block", "line" if tag == "l" else "item", 2 if kind == "x-indent" else level)
    if tag in ("lg", "list", "p") or (tag == "div" and kind in ("paragraph", "x-p")):
        flow.close_span("selah")
        if "eid" in attributes:
            return Style("block", "paragraph")
        mark = {"lg": "stanza", "list": ""}.get(tag, "paragraph")
        return Style("block", mark, then="paragraph" if holds_text else "")
    if tag == "lb" or (tag, kind) == ("milestone", "line"):
        flow.close_span("selah")
        return Style("block", "stanza" if kind == "x-p" else "paragraph" if "paragraph" in kind else "new line")
    if tag == "milestone" and kind in ("x-p", "x-extra-p"):
        flow.intake.markup.count(flow.file)
        flow.styling.add_break("paragraph")
    return None


def _osis_span(flow: Flow, tag: str, attributes: Attributes) -> Style | None:
    kind = attributes.get("type", "")
    if tag not in ("q", "seg", "hi") and kind != "cQuote":
        return None
    mark = "jesus" if attributes.get("who") == "Jesus" else "quoted" if kind == "otPassage" else ""
    if tag == "hi" and kind in ("italic", "bold", "emphasis", "acrostic"):
        mark = "emphasis"
    elif tag == "hi" and kind == "super":
        mark = RAISED.mark
    if tag == "q" and not attributes.keys() & {"marker", "eid"}:
        # Red letters and set-off blocks start again in each verse of a long quotation.
        flow.seams.open_unmarked_quotation(may_run_on=mark == "jesus" or kind == "block")
    key = f"id {attributes['sid']}" if "sid" in attributes else "quotation mark"
    if mark:
        flow.open_span(key, mark)
    if tag == "q" or kind == "cQuote":
        flow.text(attributes.get("marker", ""))
    flow.close_span("quotation mark")
    if "eid" in attributes:
        flow.close_span(f"id {attributes['eid']}")
    return Style("quotation" if tag == "q" else "inline", mark)


def _osis_book(flow: Flow, code: str) -> None:
    book = flow.intake.keep(BY_OSIS.get(code.rpartition(":")[2].lower()), code)
    if book is None or book != flow.book:
        flow.open_book(book)


def _osis_verse(flow: Flow, ids: str) -> None:
    """`Gen.1.1`, `Gen.1.1 Gen.1.2` or `Gen.1.1-Gen.1.2` for a bridge, and `Gen.1.1!a` for a part."""
    refs = [ref.rpartition(":")[2].replace("!", "").split(".") for ref in ids.replace("-", " ").split()]
    if not refs or any(len(ref) != 3 or ref[:2] != refs[0][:2] for ref in refs):
        raise InputError(f"{where(flow.place)}: osisID={ids[:60]!r} is not a verse, or verses of one chapter.")
    _osis_book(flow, refs[0][0])
    flow.open_chapter(refs[0][1])
    flow.open_verse(refs[0][2] if len(refs) == 1 else f"{refs[0][2]}-{refs[-1][2]}")


def zefania(flow: Flow, tag: str, attributes: Attributes, parents: list[str]) -> Style:
    if "information" in parents:
        return _OSIS_WORK.get(tag, SKIP)
    if tag == "xmlbible":
        flow.intake.describe("name", attributes.get("biblename", ""))
    elif tag == "biblebook":
        flow.open_book(
            flow.intake.book(flow.place, attributes.get("bnumber", ""), attributes.get("bname", ""), counts_66=True)
        )
        if flow.book and attributes.get("bname"):
            flow.intake.book_names.setdefault(flow.book.id, attributes["bname"])
        return Style("book")
    elif tag == "chapter":
        flow.open_chapter(attributes.get("cnumber", ""))
    elif tag == "vers":
        last = f"-{attributes['enumber']}" if "enumber" in attributes else ""
        flow.open_verse(attributes.get("vnumber", "") + attributes.get("aix", "") + last)
        return Style("verse")
    elif tag in ("caption", "prolog", "remark"):
        before = int(vref) if (vref := attributes.get("vref", "")[:9]).isdecimal() else 0
        if tag == "caption":
            return Style("heading", level=markers.level(attributes.get("type", "")[3:]), before=before)
        role = "note" if "vers" in parents else "annotation"
        return Style(role, "argument" if tag == "prolog" else "note", before=before)
    elif tag == "br":
        return Style("block", "paragraph" if attributes.get("art") == "x-p" else "new line")
    elif attributes.get("fs") == "super" or "super" in attributes.get("css", ""):
        return RAISED
    elif attributes.get("fs") == "divineName":
        return Style("capitals", "divine")
    elif _RED.search(css := attributes.get("css", "")):
        return Style("inline", "jesus")
    elif "italic" in css or "bold" in css or attributes.get("fs") in ("italic", "bold", "emphasis"):
        return Style("inline", "emphasis")
    return _ZEFANIA.get(tag, UNKNOWN)


def plain(flow: Flow, tag: str, attributes: Attributes, parents: list[str]) -> Style:
    """A `<bible>` of `<book>`, `<chapter>` and `<verse>`, or of `<b>`, `<c>` and `<v>`."""
    number = attributes.get("number") or attributes.get("n", "")
    if "verse" in parents or "v" in parents:
        return _IN_PLAIN_VERSE.get(tag, UNKNOWN)
    if tag == "bible":
        flow.intake.describe("name", attributes.get("name") or attributes.get("translation", ""))
    elif tag in ("book", "b"):
        name = attributes.get("name", "")
        flow.open_book(flow.intake.book(flow.place, *dict.fromkeys((number, name, attributes.get("id", "")))))
        return Style("book")
    elif tag in ("chapter", "c"):
        flow.open_chapter(number)
    elif tag in ("verse", "v"):
        flow.open_verse(number)
        return Style("verse")
    return INLINE
