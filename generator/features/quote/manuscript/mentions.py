"""Finds references in prose. The site's own parser decides what is one."""

from collections.abc import Callable
from dataclasses import dataclass

import regex

from generator.model.aliases import key
from generator.protocol.references.passage_grammar import PASSAGE_GRAMMAR

_VERSE_WORD = r"(?i:vers\p{L}{0,6}|ver|vv?|vs)\.? ?"
_TO_VERSE = rf"(?:[:章篇] ?|[.,]|,? ?{_VERSE_WORD})"
_PLACE = rf"\d{{1,3}}(?:{_TO_VERSE}\d{{1,3}})?[a-c章篇節节]?"
_CHAPTER_AND_VERSE = regex.compile(rf"\d+{_TO_VERSE}\d")
# Chinese has no spaces, so a reference may start and end beside any character.
_JOINED = r"[^\W\p{Han}]"
_NOT_A_BOOKS_NUMBER = r"(?!\d|\.? ?\p{Lu}\p{Ll})"
_NUMBERS = regex.compile(
    rf"(?<=[\p{{L}}\p{{M}}]\.?\s?){_PLACE}(?: ?[-–—] ?{_PLACE}|(?:[,;] ?| and ){_PLACE}{_NOT_A_BOOKS_NUMBER})*(?:ff?)?"
    rf"(?!{_JOINED})"
)
_VERSES = r"\d{1,3}[a-c]?(?: ?[-–,] ?\d{1,3}[a-c]?)*"
_ROMAN = "[ivxlc]{1,8}"
_ROMAN_CHAPTER = regex.compile(rf"(?<=\p{{Lu}}\p{{Ll}}+\.?\s){_ROMAN}(?:, ?{_VERSES})?(?=[;,:)]|\.(?!\s?\d))")
_NO_BOOK = regex.compile(
    rf"(?<=[(\[])(?i:ibid\.?,? )?(?<ref>(?:{_VERSE_WORD}|\d{{1,3}}:|{_ROMAN}\.\s?){_VERSES})(?=\.?[)\]]|,? \p{{Lu}})"
    rf"|(?<![\d(\[],? ?)\b(?<ref>[Vv]erses? {_VERSES})(?!\d| of )"
)
_WORD = r"\p{L}[\p{L}\p{M}]*\.?"
_NAME = regex.compile(rf"(?<!{_JOINED}|['’])(?:[1-4]\.?\s?)?(?:{_WORD}\s){{0,3}}{_WORD}\s?\Z")
_WEEKDAY = regex.compile(r"(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?\b")
_NO_NAME = regex.compile(r"(?:see|also|compare|cf)\b|\p{Han}{10}", regex.IGNORECASE)
_MAX_NAME = 40

ABBREVIATION = r"\p{Lu}\p{L}?\p{Lu}[\p{Lu}\d]{0,6}"
_TITLE = r"(?:\p{Lu}[\p{L}'’]+ ){1,4}(?:Version|Bible|Translation)|King James|The Message"
_NAMED = f"(?<name>{ABBREVIATION}|{_TITLE})"
# In running prose, "the NT" and "the Hebrew Bible" are no translations, so only a well-known one counts there.
_LOOSELY = "(?<loosely>)"
_TRANSLATION = regex.compile(
    rf"[)\]]? ?[(\[](?<name>{ABBREVIATION}|{_TITLE}|[a-z]+-\d{{4}})[)\]]"
    rf"|(?:,|(?: [-–—]| in the){_LOOSELY})? {_NAMED}\b(?! ?\d)"
)
_TRANSLATION_BEFORE = regex.compile(
    rf"(?<=[(\[]{_NAMED}[,:]? |\b[Tt]he {_LOOSELY}{_NAMED}(?:,| renders| translates| has| gives| puts) )"
)


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    ref: str
    translation: str
    is_known: bool
    """False for what only looks like a reference, such as Hezekiah 3:16 or Hamlet 3:1."""
    lacks_book: bool = False
    """As (v. 37) and (11:37) do."""

    @property
    def has_verse(self) -> bool:
        return bool(_CHAPTER_AND_VERSE.search(self.ref))


def find(text: str, window: range, is_reference: Callable[[str], bool]) -> list[Mention]:
    mentions: list[Mention] = []
    for numbers in _NUMBERS.finditer(text, window.start, window.stop):
        if not (mention := _named(text, numbers, window.start, is_reference)):
            continue
        # "So 1" was the start of "So 1 John 4:8".
        if mentions and mention.start < mentions[-1].end:
            mentions.pop()
        if mentions and text[mentions[-1].end : mention.start] in ("; ", ", ", ";") and mention.is_known:
            first = mentions.pop()
            mention = Mention(first.start, mention.end, f"{first.ref}; {mention.ref}", mention.translation, True)
        mentions.append(mention)
    for numeral in _ROMAN_CHAPTER.finditer(text, window.start, window.stop):
        mentions += filter(None, [_named(text, numeral, window.start, is_reference)])
    for numbers in _NO_BOOK.finditer(text, window.start, window.stop + 1):
        translation, end = translation_at(text, numbers.end())
        mentions.append(Mention(numbers.start(), end, numbers["ref"], translation, is_known=False, lacks_book=True))
    return sorted(mentions, key=lambda mention: mention.start)


def translation_at(text: str, offset: int) -> tuple[str, int]:
    """The translation that is named there, or "", and where its name ends."""
    found = _if_meant(_TRANSLATION.match(text, offset))
    return (found["name"], found.end()) if found else ("", offset)


def _if_meant(found: regex.Match[str] | None) -> regex.Match[str] | None:
    is_meant = found and (found["loosely"] is None or key(found["name"]) in PASSAGE_GRAMMAR["translations"])
    return found if is_meant else None


def _named(text: str, numbers: regex.Match[str], earliest: int, is_reference: Callable[[str], bool]) -> Mention | None:
    """The longest run of words before the numbers that names a book."""
    has_verse = bool(_CHAPTER_AND_VERSE.match(numbers[0]))
    translation, end = translation_at(text, numbers.end())
    guess = None
    for name in _NAME.finditer(text, max(numbers.start() - _MAX_NAME, earliest), numbers.start(), overlapped=True):
        if _NO_NAME.match(name[0]) or (name[0][0].islower() and not has_verse):
            continue
        ref = " ".join(f"{name[0]}{numbers[0]}".split())
        if is_reference(ref):
            if not translation and (before := _if_meant(_TRANSLATION_BEFORE.match(text, name.start()))):
                return Mention(before.start("name"), end, ref, before["name"], True)
            return Mention(name.start(), end, ref, translation, True)
        if has_verse and "," not in numbers[0] and not name[0][0].islower() and not _WEEKDAY.match(name[0]):
            guess = Mention(name.start(), end, ref, translation, False)
    return guess
