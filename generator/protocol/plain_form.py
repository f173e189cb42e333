"""Turns references in the reader's own form into the form that the parser reads. edge/plain-form.js is the twin."""

import re

import regex

from generator.protocol import book_names
from generator.protocol.patterns import compiled, match_whole, rewrite
from generator.protocol.tables import CanonTable, SourceTable
from generator.scripture.aliases import key

_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_HAN_UNITS = {"十": 10, "百": 100}


def plain_form(text: str, canon: CanonTable, outline: SourceTable) -> str:
    """`text` is one reference or a whole list, already in lower case and tidied."""
    grammar = canon["grammar"]["plainForm"]
    text = compiled(r"(?![0-9])\p{Nd}").sub(lambda found: _digit(found[0]), text)
    text = compiled(grammar["hanChapter"]).sub(lambda found: _han_chapter(found, canon, outline), text)
    text = compiled(grammar["hanNumber"]).sub(lambda found: _han_number(found[0], grammar["hanDigits"]), text)
    text = _roman_chapters(rewrite(text, grammar["wording"]), canon, outline)
    if outline.get("verseComma"):
        text = ";".join(_verse_comma(part, canon, outline) for part in text.split(";"))
    return text


def _digit(digit: str) -> str:
    """Unicode keeps each script's ten digits in a row, from zero. JavaScript has no other way to tell their values."""
    before = 0
    while compiled(r"\p{Nd}").match(chr(ord(digit) - before - 1)):
        before += 1
    return str(before % 10)


def _han_number(numeral: str, digits: str) -> str:
    """一百一十九 and 一一九 are both 119."""
    total = waiting = 0
    for character in numeral:
        if unit := _HAN_UNITS.get(character):
            total, waiting = total + (waiting or 1) * unit, 0
        else:
            waiting = 10 * waiting + max(digits.find(character), 0)
    return str(total + waiting)


def _han_chapter(found: "regex.Match[str]", canon: CanonTable, outline: SourceTable) -> str:
    """創一1 is Genesis 1:1. But 約三 is also the name of 3 John, so the verse must tell which of the two is meant."""
    written, name, numeral, verse = str(found[0]), found["name"], found["numeral"], int(found["verse"])
    book = book_names.exact(name, canon, outline)
    if not book and (name.strip(" ") or not found.start()):
        return written
    chapter = _han_number(numeral, canon["grammar"]["plainForm"]["hanDigits"])
    if book and not found["colon"] and (other := book_names.exact(name + numeral, canon, outline)):
        places = {book: [int(chapter), verse], other: [verse]}
        is_own_name = other in outline["books"] and key(outline["books"][other]["name"]) == key(name + numeral)
        if is_own_name or book_names.choose(name + numeral, places, canon, outline) == other:
            return written
    return f"{name}{chapter}:"


def _roman_chapters(text: str, canon: CanonTable, outline: SourceTable) -> str:
    """A numeral is a chapter after a book's name, and from then on wherever it cannot be a name, as Lv can."""
    plain, done = "", 0
    for found in compiled(canon["grammar"]["plainForm"]["roman"]).finditer(text):
        numeral, before = found["numeral"], plain + text[done : found.start()]
        book = _book_at_end(before, numeral, canon, outline)
        continues = done and re.search("[;-] ?$", before) and found["verse"]
        if not numeral or not (book or (continues and not book_names.is_name(numeral, canon, outline))):
            continue
        # "Jude v. 9" is verse 9.
        chapter = 1 if numeral == "v" and found["verse"] and book in canon["oneChapter"] else _roman(numeral)
        plain, done = f"{before}{chapter}{':' if found['verse'] else ''}", found.end()
    return plain + text[done:]


def _book_at_end(text: str, numeral: str, canon: CanonTable, outline: SourceTable) -> str | None:
    """The book whose name ends the text, unless the numeral is the rest of a name, as in "Samuel II"."""
    found = re.search("(?:(?<![0-9:])[1-5])?[^0-9;,&]*$", text)
    name = found[0].split(" and ")[-1].strip(" ") if found else ""
    if key(name + numeral) in outline["names"]:
        return None
    books = book_names.meanings(name, canon, outline)
    return books[0] if books else None


def _roman(numeral: str) -> int:
    values = [_ROMAN[letter] for letter in numeral]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=False))


def _verse_comma(part: str, canon: CanonTable, outline: SourceTable) -> str:
    """`Lk 2,7.9` becomes `Lk 2:7,9`. What starts in another way, as `Lk 2:7,9` does, is left as it is."""
    grammar = canon["grammar"]["plainForm"]
    if not (found := match_whole(grammar["commaFirst"], part)):
        return part
    # "Judas 3,4" is two verses.
    if found["chapter"] != "1" and book_names.exact(found["name"], canon, outline) in canon["oneChapter"]:
        return part
    rest = compiled(grammar["spacedChapterComma" if found["space"] else "chapterComma"]).sub(":", found["rest"])
    return f"{found['name']}{found['chapter']}" + str(compiled(grammar["verseDot"]).sub(",", f":{rest}"))
