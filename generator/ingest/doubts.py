"""A verse may hold words, numbers and punctuation. Anything else is in doubt, as a pin would keep it for ever."""

from collections.abc import Iterator
from functools import lru_cache

import regex

from generator.ingest.intake import Intake
from generator.model.edition import Chapter, Edition

_WORDS = r"\p{L}\p{M} \u00ad\u061c\u070f\u180e\u200b-\u200f\u202a-\u202c\u2060\u2066-\u2069[\p{Sk}--[\^＾]]"
"""Letters and accents, and the invisible signs that join, part or direct them."""
_NUMBERS = r"\p{Nd}\p{Nl}¼-¾⅐-⅞[\p{No}--\p{Common}]"
_PUNCTUATION = (
    r"\p{Terminal_Punctuation}\p{Quotation_Mark}\p{Pd}[\p{Ps}\p{Pe}--[{}｛｝]]¶¡¿·…‥⋯‧・･჻−─～"
    r"[[\p{P}\p{S}]--[\p{Common}٭]]"  # A script's own signs, such as the Hebrew paseq
)
_ALLOWED = regex.compile(f"(?V1)[{_WORDS}{_NUMBERS}{_PUNCTUATION}]")
_ALLOWED_IN_PLACE = regex.compile(
    r"(?V1)(?<![\w&])&(?![\w#&]{2})"  # As in "heauen & earth", or "&c."
    r"|(?<=[\w--\p{Hebrew}])/(?=\w)"  # As in "and/or". In Hebrew it parts morphemes.
    r"|(?<=\d ?)[%°\p{Sc}](?!\w)|\p{Sc}(?=\d)"
    r"|(?<=\p{Han})•(?=\p{Han})"
)

_MARKUP = "with leftover markup"
_NOTE = "with what may be a note, which stays in the text"
_SHAPES = {
    _MARKUP: regex.compile(r"\\\+?[a-zA-Z]+\d*\*?|</?\w[^<>]{0,200}>|&#?\w{2,8};|[GH]\d{3,5}\b"),
    "with what a program or a table left there": regex.compile(
        r'^(?:None|null|undefined|\[object Object\])$|,,$| ""\p{L}|\bwww\.\w+'
    ),
    # Square brackets around words are the translators' own, so only a note's letter, number or opening counts.
    _NOTE: regex.compile(
        r"\{[^{}]{0,200}\}?|\[\^?\d{1,3}\]|\[(?<=\S.)[a-z]\](?!\w)|\((?<=\S.)[a-rA-H]\)(?!\w)|[ᵃᵇᶜᵈᵉᶠ](?!\w)"
        r"|(?<= )\([b-dfg]\)(?!\w)|(?<=\p{Han})[0-9]{1,2}(?=[，。；])"
        r"|[\[(](?:(?i:fn\b|(?:foot)?note:)|(?:Heb|Gr|Gk|Lit)\.|Or,)|\[\w{1,9}:\w[^\]]{0,200}\]?"
    ),
    "with letters that may have been read in the wrong encoding": regex.compile(
        r"[À-ÿ]{5,}|[ÂÃ][¡-ª¬-º¼-¿]|\ufffd|\?(?:\?\?|(?<=\p{Ll}.)\p{Ll})"
    ),
}
"""These say what a stray sign belongs to, and find the few things that are written with allowed signs alone."""
_DIGIT = regex.compile(r"\d")
_NO_QUANTITY = regex.compile(
    r"(?V1)(?<!\d)\d++[:：](?!00)\d++"  # A reference
    r"|[(\[（【][^()\[\]（【]{0,40}\d[a-f]?\.?[)\]）】]"  # Likewise, or a note's number
    r"|[\p{Latin}\p{Greek}\p{Cyrillic}]\p{M}*+[.,;:!?”’]*+\d++"  # A number that hangs on a word
    r"|(?<![\d.,:] ?)0\d++|\d \p{L}++ \d++ \p{L}++ \d++"  # Strong's numbers
)
_LOOSE_PUNCTUATION = regex.compile(r" (?<=\p{L} )\.(?! ?\.)|,\.(?! ?\.)|“(?<!\S.) \p{L}[^”]*+(?<! )”")
_LETTER = regex.compile(r"\p{L}")
_QUOTATION_MARK = regex.compile(r"(?V1)[\p{Quotation_Mark}--['’]]|(?<![\p{L}\p{M}])['’]")


def find(edition: Edition, found: Intake) -> None:
    for chapter in edition.chapters:
        for label, text in chapter.rows():
            if finding := next(_findings(chapter, label, text), None):
                found.doubt(finding[0], f"{label} ({finding[1][:40]})")
    for place in found.unplaced:
        found.doubt("with text in no verse, which is left out", place)
    _find_lost_quotation_marks(edition, found)


def _findings(chapter: Chapter, label: str, text: str) -> Iterator[tuple[str, str]]:
    """(meaning, the words in doubt), the most telling first."""
    for meaning, shape in _SHAPES.items():
        if match := shape.search(text):
            yield meaning, match[0]
    if signs := set(filter(_needs_a_look, set(text))):
        for at, sign in enumerate(text):
            if sign in signs and not _ALLOWED_IN_PLACE.match(text, at):
                word = text[:at].rpartition(" ")[2][-15:] + text[at:].partition(" ")[0]
                shown = word if sign.isprintable() else f"U+{ord(sign):04X}"
                yield "with a sign that is no letter, number or punctuation", shown
    if label.endswith((".title", ".heading")):  # These may well cite a passage.
        return
    if _DIGIT.search(text) and (match := _NO_QUANTITY.search(text) or _verse_number(chapter, label, text)):
        yield "with what may be a reference or a verse's or note's number", match[0]
    if match := _LOOSE_PUNCTUATION.search(text):
        yield "with punctuation that stands apart from its word", text[max(match.start() - 10, 0) : match.end() + 10]
    if not _LETTER.search(text):
        yield "with no words", text


@lru_cache(maxsize=2**15)
def _needs_a_look(sign: str) -> bool:
    return not _ALLOWED.match(sign)


def _verse_number(chapter: Chapter, label: str, text: str) -> regex.Match[str] | None:
    """The verse's own number before its words, or among them the number of a next verse that the chapter lacks."""
    numbers = [int(n) for n in label.rpartition(".")[2].split("-")]
    for match in regex.finditer(r"(?<=^|\D\p{P} ?(?:v ?)?)\d{1,3}(?![\p{N},]|\.\d{3})", text):
        n = int(match[0])
        if (n == numbers[0] and match.start() == 0) or (n == numbers[-1] + 1 and n not in chapter.verses):
            return match
    return None


def _find_lost_quotation_marks(edition: Edition, found: Intake) -> None:
    if not found.unmarked_quotations:
        return
    marked = {ref for ref, text in edition.verses() if _QUOTATION_MARK.search(text)}
    for ref, may_run_on in found.unmarked_quotations.items():
        if not (marked if may_run_on else ref in marked):
            found.doubt("with a quotation whose marks are not in the text", ref)
