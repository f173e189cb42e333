"""Compares a quotation with the proved verses a second time. templates/client/quotations.js is the twin.

The resolver reads words by the site's search index, and a forged index could say that "hated" is a spelling of "loved".
"""

from collections.abc import Sequence
from functools import cache
from typing import cast

from generator.client.store import verse_refs
from generator.protocol.documents import Difference, QuoteCheck, Verse
from generator.protocol.patterns import compiled
from generator.protocol.quoting import QUOTING
from generator.protocol.search_tables import SearchIndex, WordRules
from generator.resolver.query import FormEntry, Index
from generator.resolver.quote_alignment import Budget
from generator.resolver.quote_comparison import Comparison
from generator.resolver.quote_words import WordReader, language_of
from generator.resolver.scripture import PublishedSource
from generator.search import likeness
from generator.search.words import MACRON, Words

_own_rules = cache(likeness.own_rules)


class _ScreenedIndex(Index):
    """Our rules for a language's words, with as much of a site's index as could be only spelling, or none of it."""

    def __init__(self, language: str, site: Index | None) -> None:
        own, self._site = _own_rules(), site
        self.table = cast(SearchIndex, {"respellings": own["respellings"], "alignment": {"language": language}})
        is_old = site is not None and site.table["word"] == own["oldEnglish"]["word"]
        rules: WordRules = own["otherLanguages"] if language != "en" else own["oldEnglish" if is_old else "english"]
        if site:
            splits = {form: words for form, words in site.table["splits"].items() if may_spell(form, words)}
            is_variant = compiled(own["variantLetters"]).fullmatch
            letters = {one: other for one, other in site.table["letters"].items() if is_variant(one + other)}
            rules = {**rules, "splits": splits, "letters": rules["letters"] | letters}
        self.words = Words(rules)

    def entry(self, form: str) -> FormEntry | None:
        entry = self._site.entry(form) if self._site else None
        return FormEntry(form, form) if entry and not may_spell(form, entry.word) else entry


def may_spell(form: str, word: str) -> bool:
    if form == word.replace(" ", ""):
        return True
    is_alike = any(likeness.outline(form.replace(MACRON, nasal)) == likeness.outline(word) for nasal in "mn")
    return is_alike and f" {form} " not in _own_rules()["distinct"]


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
    language = _language(verses, matched)
    if not (differences := _differences(text, verses, language, Index(cited))):
        return answer
    message = QUOTING["messages"]["altered"].format(display=answer["display"], source=answer["source"])
    return {**answer, "verdict": "altered", "message": message, "differences": differences}


def rests_on_verses(text: str, answer: QuoteCheck, matched: PublishedSource) -> bool:
    """Whether the answer's verses are enough to show its verdict."""
    verses = answer["verses"]
    if not verses or answer["differences"]:
        return bool(verses)
    # The language is the site's word too, so the English negations count whatever it says.
    return not any(_differences(text, verses, language, None) for language in {_language(verses, matched), "en"})


def _language(verses: Sequence[Verse], source: PublishedSource) -> str:
    is_english = any(compiled(_own_rules()["englishText"]).search(verse["text"]) for verse in verses)
    return "en" if is_english else language_of(Index(source))


def _differences(text: str, verses: Sequence[Verse], language: str, site: Index | None) -> list[Difference]:
    reader, limits = WordReader(_ScreenedIndex(language, site), QUOTING, language), QUOTING["limits"]
    quotation, budget = reader.quotation(text), Budget(limits["words"], limits["pairs"])
    if quotation.words and (match := Comparison(reader, quotation, reader.passage(verses)).match(budget)):
        return match.differences
    return [{"kind": "changed", "ref": verses[0]["ref"], "quoted": text, "actual": verses[0]["text"]}]
