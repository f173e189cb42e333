"""Compares a quotation with the proved verses a second time. templates/client/quotations.js is the twin.

The resolver reads words by the site's search index, and a forged index could say that "hated" is a spelling of "loved".
"""

from collections.abc import Sequence
from typing import Literal, cast

from generator.client.errors import Error
from generator.client.store import verse_refs
from generator.protocol.documents import Difference, QuoteCheck, Verse
from generator.protocol.patterns import compiled
from generator.protocol.quoting import QUOTING
from generator.protocol.search_tables import SearchIndex, WordRules
from generator.protocol.spans import Span
from generator.resolver import passages
from generator.resolver.query import FormEntry, Index
from generator.resolver.quote_alignment import Budget
from generator.resolver.quote_comparison import Comparison
from generator.resolver.quote_words import WordReader, language_of
from generator.resolver.scripture import PublishedSource
from generator.scripture.canon import MAX_NUMBER
from generator.search import likeness
from generator.search.likeness import may_spell
from generator.search.words import Words


class _ScreenedIndex(Index):
    """Our rules for a language's words, with as much of a site's index as could be only spelling, or none of it."""

    def __init__(self, language: str, site: Index | None) -> None:
        own, self._site = likeness.own_rules(), site
        self.table = cast(SearchIndex, {"respellings": own["respellings"], "alignment": {"language": language}})
        is_old = site is not None and site.table["word"] == own["oldEnglish"]["word"]
        rules: WordRules = own["otherLanguages"] if language != "en" else own["oldEnglish" if is_old else "english"]
        splits = site.table["splits"].items() if site else ()
        self.words = Words({**rules, "splits": {form: words for form, words in splits if may_spell(form, words)}})

    def entry(self, form: str) -> FormEntry | None:
        if likeness.is_distinct(form):
            return FormEntry(form, form)
        entry = self._site.entry(form) if self._site else None
        return FormEntry(form, form) if entry and not may_spell(form, entry.word) else entry


def passages_of(source: PublishedSource, verses: Sequence[Verse]) -> list[list[Verse]]:
    """The verses in groups that the site says are side by side, and that a quotation may so have run across."""
    groups: dict[int, list[Verse]] = {}
    for n, verse in enumerate(verses):
        chapter = verse["ref"].rpartition(".")[0]
        position = source.outline["chapters"][chapter]["index"] + verse_refs(source, chapter).index(verse["ref"])
        groups.setdefault(position - n, []).append(verse)
    return list(groups.values())


def reviewed(text: str, answer: QuoteCheck, cited: PublishedSource, matched: PublishedSource) -> QuoteCheck:
    """The answer, made `altered` if the site's index passed over more than spelling. `cited` is that index's source."""
    verses = answer["verses"]
    if not verses or answer["differences"]:
        return answer
    # Only old printing needs the site's table of spellings.
    is_old = _has_sign("oldPrinting", [text, *(verse["text"] for verse in verses)])
    if differences := _differences(text, verses, _languages(verses, matched)[0], Index(cited) if is_old else None):
        message = QUOTING["messages"]["altered"].format(display=answer["display"], source=answer["source"])
        return {**answer, "verdict": "altered", "message": message, "differences": differences}
    if answer["verdict"] == "exact" and answer["cited"]:
        spans = passages.read(matched, answer["cited"]).spans
        if not all(any(_holds(span, verse) for span in spans) for verse in verses):
            raise Error("proof_failed", f"The site gave {answer['ref']} when asked for {answer['cited']}.")
    return answer


def rests_on_verses(text: str, answer: QuoteCheck, matched: PublishedSource, cited: Sequence[Verse] | None) -> bool:
    """Whether proved verses alone show the verdict. `cited` is empty with no citation, and None for a refused one."""
    verses = answer["verses"]
    if not verses:
        return False
    languages = _languages(verses, matched)
    if answer["verdict"] != "exact" and (cited is None or (cited and not _differences(text, cited, languages[0]))):
        return False
    if answer["differences"]:
        return _differences(text, verses, languages[0]) == answer["differences"]
    own, *others = (_differences(text, verses, language) for language in languages)
    return not own and not any(each["kind"] == "dropped" for differences in others for each in differences)


def _holds(span: Span, verse: Verse) -> bool:
    start, end = (span.chapter, span.first or 1), (span.last_chapter, span.last or MAX_NUMBER)
    return verse["book"]["id"] == span.book and start <= (verse["chapter"], verse["verse"]) <= end


def _languages(verses: Sequence[Verse], source: PublishedSource) -> list[str]:
    """Those whose negations the text may have, the likeliest first. Unless it is English, that is the site's word."""
    if _has_sign("englishText", [verse["text"] for verse in verses]):
        return ["en"]
    return [language_of(Index(source)), *(language["codes"][0] for language in QUOTING["languages"])]


def _has_sign(name: Literal["englishText", "oldPrinting"], texts: Sequence[str]) -> bool:
    return any(map(compiled(likeness.own_rules()[name]).search, texts))


def _differences(text: str, verses: Sequence[Verse], language: str, site: Index | None = None) -> list[Difference]:
    reader, limits = WordReader(_ScreenedIndex(language, site), QUOTING, language), QUOTING["limits"]
    quotation, budget = reader.quotation(text), Budget(limits["words"], limits["pairs"])
    if quotation.words and (match := Comparison(reader, quotation, reader.passage(verses)).match(budget)):
        return match.differences
    return [{"kind": "changed", "ref": verses[0]["ref"], "quoted": text, "actual": verses[0]["text"]}]
