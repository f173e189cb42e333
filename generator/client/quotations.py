"""Confirms that a quotation is faithful, from the proved verses and nothing else of the site's.

The resolver reads words by the site's search index, and a forged index could say that "hated" is a spelling of "loved".
"""

from collections.abc import Sequence
from typing import cast

from generator.client.store import verse_refs
from generator.protocol.documents import QuoteCheck, Verse
from generator.protocol.grammar import rewrites
from generator.protocol.quoting import QUOTING
from generator.protocol.search_tables import SearchIndex
from generator.resolver.query import Index
from generator.resolver.quote_alignment import Budget
from generator.resolver.quote_comparison import Comparison
from generator.resolver.quote_words import WordReader, language_of
from generator.resolver.scripture import PublishedSource
from generator.search import english, words


class _OwnIndex(Index):
    """Our rules for a language's words, with no lexicon."""

    def __init__(self, language: str) -> None:
        is_english = language == "en"
        respellings = rewrites(english.RESPELLINGS if is_english else [])
        self.table = cast(SearchIndex, {"respellings": respellings, "alignment": {"language": language}})
        self.words = words.Words(words.rules(english=is_english, old=False))

    def entry(self, form: str) -> None:
        return None


def passages_of(source: PublishedSource, verses: Sequence[Verse]) -> list[list[Verse]]:
    """The verses in groups that the site says are side by side, and that a quotation may so have run across."""
    groups: dict[int, list[Verse]] = {}
    for n, verse in enumerate(verses):
        chapter = verse["ref"].rpartition(".")[0]
        position = source.outline["chapters"][chapter]["index"] + verse_refs(source, chapter).index(verse["ref"])
        groups.setdefault(position - n, []).append(verse)
    return list(groups.values())


def rests_on_verses(text: str, answer: QuoteCheck, source: PublishedSource) -> bool:
    """Whether the answer's verses are enough to show its verdict. `source` is theirs."""
    if not answer["verses"] or answer["differences"]:
        return bool(answer["verses"])
    # The language is the site's word too, so the English negations count whatever it says.
    return all(_matches(text, answer["verses"], language) for language in {language_of(Index(source)), "en"})


def _matches(text: str, verses: Sequence[Verse], language: str) -> bool:
    reader, limits = WordReader(_OwnIndex(language), QUOTING, language), QUOTING["limits"]
    quotation, budget = reader.quotation(text), Budget(limits["words"], limits["pairs"])
    match = Comparison(reader, quotation, reader.passage(verses)).match(budget) if quotation.words else None
    return match is not None and not match.differences
