"""What a reference looks like, as data: the resolver reads it from the site table."""

from collections.abc import Iterable

from generator.model import aliases
from generator.model.canon import ALL_BOOKS, ONE_CHAPTER
from generator.protocol.limits import LIMITS
from generator.protocol.references.passage_grammar import PARTS, PASSAGE_GRAMMAR, SPAN
from generator.protocol.references.plain_form_grammar import PLAIN_FORM
from generator.protocol.references.substitution import Substitution
from generator.protocol.tables import CanonTable, Grammar


def rewrites(pairs: Iterable[tuple[str, str]]) -> list[Substitution]:
    return [{"pattern": pattern, "replacement": replacement} for pattern, replacement in pairs]


_QUOTES = "\"'“”‘’„«»‹›【】〔〕『』"

GRAMMAR: Grammar = {
    "canonical": r"(?<book>[1-4]?[a-z]{2,3})\.(?<chapter>[0-9]+)(?:\.(?<verse>[0-9]+))?",
    "quartet": r"127\.(?<ordinal>[0-9]{1,3})\.(?<chapter>[0-9]{1,3})\.(?<verse>[0-9]{1,3})",
    "likeAQuartet": r"127\..*|[0-9]+(?:\.[0-9]+){3,}",
    "ordinalFirst": r"(?:the )?(?<chapter>[0-9]+)(?:st|nd|rd|th) (?:chapter of (?<name>.+)|psalm)",
    "beforeName": r"^(?:the )?(?:(?:book|gospel|epistle|letter) (?:of|according to|to the|to) )?(?:(?:st|saint)[. ]+)?",
    "afterName": r"(?:chapters?|chapt?s?|chpt|chs?)$",
    "verseAfterName": r"[ ,]+(?:verses?|vss?|vv)[. ]*$",
    # Most references are like "1 John 4:8", which needs none of the rewriting below.
    "alreadyPlain": r"(?:[1-3] )?[A-Za-z][a-z]+ [0-9]+(?::[0-9]+(?:-[0-9]+)?)?",
    # In capitals and before its only chapter, JUD is USFM's code for Jude. In any other way it may be Judges.
    "codes": rewrites([(r"\bJUD(?=[. ]1(?![0-9]))", "JUDE")]),
    # For the whole of a reference. "I Sa" is 1 Samuel, though its letters spell the start of Isaiah.
    "tidying": rewrites(
        [
            (r"\p{Cf}", ""),
            (r"[\p{Pd}−~]+", "-"),
            # In an address + is a space. A lectionary has it for "and": "Psalm 25:10+14".
            (r"\+(?= ?[0-9])(?<=[0-9][a-g]* ?\+)(?<=(?: |[0-9][:.,][0-9]).*)", " and "),
            (r"[\p{Z}\t\n\r+_]+", " "),
            # What stands around a reference in a sentence.
            (rf"^(?:[ (\[{_QUOTES}]|(?:see|also|compare|cf)[.:, ])+|[ {_QUOTES}]+(?=[.,;]?$)", ""),
            (r"(?<=^[^(\[]*)[)\]]+(?=[.,;]?$)", ""),
            (r"^i[ .-]+(?=sa?(?![a-z]))", "1 "),
        ]
    ),
    "plainForm": PLAIN_FORM,
    # For the part after the book's name.
    "rewordings": rewrites(
        [
            (r"[ .,;:!?)]+$", ""),
            (r"through|thru|to", "-"),
            (r"and|&", ","),
            (r"[ ,]*(?:verses?|ver|vss?|vv?)\.?", ":"),
            (rf"(?<=[0-9])(?:{PARTS}| ?[a-e])(?![a-z0-9])", ""),
            (r" ?- ?", "-"),
            (r" ?, ?", ","),
            (r"[ :./]+", ":"),
        ]
    ),
    "separator": r"[,;]:?",
    "span": SPAN,
    "passages": PASSAGE_GRAMMAR,
    # A search is for a passage only if it has a number: without one, "Jude" and "Job" are words.
    "numbered": r"\P{Nd}\p{Nd}|.[十百一二三四五六七八九][章篇]|^[0-9]+(?:st|nd|rd|th) ps",
}


def canon_table() -> CanonTable:
    return {
        "books": {
            book.id: {"name": book.name, "ordinal": book.ordinal, "testament": book.testament} for book in ALL_BOOKS
        },
        "oneChapter": list(ONE_CHAPTER),
        "names": aliases.typed(),
        "ambiguous": aliases.AMBIGUOUS,
        "numbered": aliases.without_numbers(),
        "outside": sorted(map(aliases.key, aliases.OUTSIDE)),
        "grammar": GRAMMAR,
        "limits": LIMITS,
    }
