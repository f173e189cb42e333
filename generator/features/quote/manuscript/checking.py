"""Puts each quotation of a file to the client."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import pairwise
from pathlib import PurePath
from typing import IO, NamedTuple

import regex

from generator.client.errors import Error
from generator.errors import InputError
from generator.features.quote.answers import Quote
from generator.features.quote.client import Client
from generator.features.quote.manuscript import prose, quotations
from generator.features.quote.manuscript.mentions import Mention
from generator.features.quote.manuscript.quotations import Quotation
from generator.ingest.inputs import File
from generator.protocol import addresses

MAX_BYTES = 2 << 20
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")

_NO_REFERENCE = ("ref_unparseable", "book_unknown", "quartet_invalid")
_WRONG_PLACE = ("chapter_out_of_range", "verse_out_of_range")
_CANNOT_CHECK = ("not_found", "source_not_ingested", "query_too_long", "range_too_large")
_VERSE_NUMBER = regex.compile(r"[\[(]\d{1,3}[\])]|(?<![\d,.:])(?:\d{1,3}:)?\d{1,3}(?![,.]?\d)|[⁰¹²³⁴-⁹]+")
_NOTE_LETTER = regex.compile(r"(?<=\S)\[[a-z]\]|\[[a-z]\](?=\w)|\([A-C]?[A-Z]\)|\[sic\]")
"""A Bible's website marks its footnotes and cross references so. Alone, [a] is a word."""
_MAX_CHAPTERS_TRIED = 12
_MIN_WORDS = 5
"""Fewer words than this are in scripture by chance."""


@dataclass(frozen=True)
class Finding:
    quotation: Quotation
    result: Quote | None
    """None if it could not be checked."""
    message: str

    @property
    def verdict(self) -> str:
        return self.result.verdict if self.result else "not_checked"


def read(name: str, stream: IO[bytes], encoding: str) -> prose.Prose:
    content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(f"{name}: the file is over {MAX_BYTES >> 20} MB. Check it in parts.")
    if content.startswith((b"PK\3\4", b"%PDF", b"{\\rtf")) or "\0" in (
        text := File(name, content, True).text(encoding)
    ):
        raise InputError(f"{name}: this is not text. Save it as plain text or Markdown, or name its --encoding.")
    return prose.read(text, indented_code=PurePath(name).suffix.lower() in MARKDOWN_SUFFIXES)


class _Passage(NamedTuple):
    """What the site has at a reference, or why it has nothing."""

    source: str = ""
    verse_refs: tuple[str, ...] = ()
    error: Error | None = None


def _look_up(client: Client, ref: str) -> _Passage:
    try:
        found = client.passage(ref)
    except Error as error:
        if error.title not in (*_NO_REFERENCE, *_WRONG_PLACE, *_CANNOT_CHECK):
            raise
        return _Passage(error=error)
    return _Passage(found.source, tuple(verse.ref for verse in found.verses))


def check(client: Client, document: prose.Prose) -> Iterator[Finding]:
    # A source that the site lacks must stop the check, and not leave every quotation "not checked".
    client.resolve(addresses.CORPUS_QUARTET)
    look_up = cache(partial(_look_up, client))

    def is_reference(ref: str) -> bool:
        return not (error := look_up(ref).error) or error.title not in _NO_REFERENCE

    for quotation in quotations.find(document, is_reference):
        if quotation.context:
            yield _in_context(client, quotation, look_up)
            continue
        cited, ref = quotation.cited, _asked(quotation.cited)
        error = look_up(ref).error
        if cited.is_known and not is_reference(ref):
            finding = Finding(quotation, None, f"This site does not have the translation {cited.translation}.")
        elif error and error.title == "source_not_ingested":
            finding = Finding(quotation, None, error.detail)
        else:
            finding = _checked(client, quotation, ref)
        if _is_meant_as_scripture(finding, look_up(ref)):
            yield finding
        elif quotation.is_attributed and not cited.is_known:
            yield Finding(quotation, None, "This edition has no book of that name.")


def _asked(cited: Mention) -> str:
    return f"{cited.ref} ({cited.translation})" if cited.translation and cited.is_known else cited.ref


def _in_context(client: Client, quotation: Quotation, look_up: Callable[[str], _Passage]) -> Finding:
    """For (v. 37) or (11:37). These may as well be a hymn's verse or a time, so the words must be from that chapter."""
    cited, nearest = quotation.cited, quotation.context[0]
    translation = cited.translation or nearest.translation
    if translation and look_up(f"{nearest.ref} ({translation})").error and not look_up(nearest.ref).error:
        return Finding(quotation, None, f"This site does not have the translation {translation}.")
    context = [_asked(replace(each, translation=cited.translation or each.translation)) for each in quotation.context]
    earlier = [(*ref.split(".")[:2], each.source) for each in map(look_up, context) for ref in each.verse_refs]
    roman = regex.match(r"(?!vv?\.)([ivxlc]+)\.", cited.ref)
    chapter, _, verses = regex.sub(r"^\D+", "", cited.ref).rpartition(":")
    if roman:
        chapter = str(_roman_number(roman[1]))
    chapters = dict.fromkeys((f"{book}.{chapter or own}.", source) for book, own, source in earlier)
    findings = []
    for start, source in list(chapters)[:_MAX_CHAPTERS_TRIED]:
        finding = _checked(client, quotation, f"{start}{verses} ({source})")
        if finding.verdict == "exact":
            return finding
        found = finding.result.verses if finding.result else []
        if quotation.is_attributed or any(verse.ref.startswith(start) for verse in found):
            findings.append(finding)
    unclear = Finding(quotation, None, "The words are from no chapter that is cited before them. Name the book.")
    return findings[0] if findings else unclear


def _roman_number(numeral: str) -> int:
    values = [{"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}[letter] for letter in numeral]
    return sum(-value if value < following else value for value, following in pairwise([*values, 0]))


def _checked(client: Client, quotation: Quotation, ref: str) -> Finding:
    """A number or a bracketed letter in a quotation is a mark, unless the text has it too."""
    unmarked = _NOTE_LETTER.sub(" ", _VERSE_NUMBER.sub(" ", quotation.text))
    try:
        result = client.quote(quotation.text, ref)
        if result.verdict != "exact" and unmarked != quotation.text:
            retried = client.quote(unmarked, ref)
            # The first letter of "[t]he" is no mark.
            result = result if 0 < len(result.differences) < len(retried.differences) else retried
    except Error as error:
        if error.title not in (*_CANNOT_CHECK, "query_empty"):
            raise
        return Finding(quotation, None, error.detail)
    return Finding(quotation, result, result.message)


def _is_meant_as_scripture(finding: Finding, passage: _Passage) -> bool:
    """Where the writer has not clearly said so, the words themselves must show it."""
    quotation, result = finding.quotation, finding.result
    if quotation.is_attributed and quotation.cited.is_known:
        return True
    if not result or result.verdict == "not_found":
        return False
    words, own_words = len(quotation.text.split()), sum(len(each.quoted.split()) for each in result.differences)
    is_alike = words >= max(_MIN_WORDS, 3 * own_words)
    if not quotation.cited.is_known:
        return is_alike
    if result.verdict == "altered" and is_alike:
        return any(verse.ref in passage.verse_refs for verse in result.verses)
    return result.verdict == "exact"
