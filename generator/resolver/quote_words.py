"""Cuts a quotation and a passage into words that can be compared. edge/quote-words.js is the twin."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from generator.protocol.documents import Verse
from generator.protocol.patterns import compiled, rewrite
from generator.protocol.quote_tables import QuoteLanguage, Quoting
from generator.resolver.query import FormEntry, Index

_NUMBER_THEN_WORD = re.compile("([0-9]+)([^0-9].*)")
_UNLISTED: QuoteLanguage = {"codes": [], "negations": []}


@dataclass(slots=True)
class Word:
    form: str
    """Folded, as the search index has it."""
    text: int
    """Which verse of the passage it is in. `start` and `end` are places in that verse."""
    start: int
    end: int
    before: str
    """The spaces and punctuation since the last word."""
    spelling: str = ""
    """The same for every sure spelling of the word."""
    outline: str = ""
    """The same for every old spelling too, and for a few other words."""
    is_odd: bool = False
    """It is no modern word of the edition, so that its outline may speak for it."""

    def matches(self, other: "Word") -> bool:
        return self.outline == other.outline and (self.spelling == other.spelling or self.is_odd or other.is_odd)

    @property
    def is_number(self) -> bool:
        return "0" <= self.form[0] <= "9"


@dataclass(frozen=True)
class Quotation:
    text: str
    words: list[Word]
    ellipses: list[int]
    """The positions of the words that follow one. An ellipsis at the end has the count of words."""

    def has_ellipsis(self, first: int, last: int) -> bool:
        return any(first <= at <= last for at in self.ellipses)


@dataclass(frozen=True)
class Passage:
    verses: Sequence[Verse]
    words: list[Word]
    negations: list[int]
    """How many come before each word, and before the end."""

    def has_negation(self, start: int, stop: int) -> bool:
        return self.negations[stop] > self.negations[start]

    def starts_verse(self, at: int) -> bool:
        return at == 0 or self.words[at].text != self.words[at - 1].text


class WordReader:
    """Reads texts of one language, with the word rules and the lexicon of the edition that was asked."""

    def __init__(self, index: Index, rules: Quoting, language: str) -> None:
        self.rules, self._index = rules, index
        self.language = next((each for each in rules["languages"] if language in each["codes"]), _UNLISTED)
        self._spelling = self.language.get("spelling") if language == language_of(index) else None
        negations = self.language["negations"]
        self._negation_starts = tuple(index.words.fold(each[:-1]) for each in negations if each.endswith("*"))
        # In a script without spaces a negation may be several words. Each is listed under its first.
        self._negations: dict[str, list[list[str]]] = {}
        for negation in negations:
            forms = [form for form, _, _ in index.words.spans(negation)]
            self._negations.setdefault(forms[0], []).append(forms)

    def quotation(self, typed: str) -> Quotation:
        text = compiled(self.rules["brackets"]).sub("", typed)
        text = rewrite(text, self._spelling["signs"]) if self._spelling else text
        words = self._words([text])
        gaps = [*(word.before for word in words), text[words[-1].end :] if words else ""]
        ellipses = [at for at, gap in enumerate(gaps) if compiled(self.rules["ellipsis"]).search(gap)]
        return Quotation(text, words, ellipses[: self.rules["limits"]["ellipses"]])

    def passage(self, verses: Sequence[Verse]) -> Passage:
        words, negations = self._words([verse["text"] for verse in verses]), [0]
        for at, word in enumerate(words):
            negations.append(negations[-1] + self._is_negation(words, at, verses[word.text]["text"]))
        return Passage(verses, words, negations)

    def _is_negation(self, words: list[Word], at: int, text: str) -> bool:
        word = words[at]
        if word.form.endswith("nt") and compiled(self.rules["contraction"]).search(text[word.start : word.end]):
            return True
        return word.form.startswith(self._negation_starts) or any(
            forms == [each.form for each in words[at : at + len(forms)]] for forms in self._negations.get(word.form, ())
        )

    def _words(self, texts: Sequence[str]) -> list[Word]:
        words = []
        for n, text in enumerate(texts):
            last_end = 0
            for form, start, end in self._index.words.spans(text):
                # A verse's number is often pasted with no space after it.
                glued = _NUMBER_THEN_WORD.fullmatch(form)
                for part in glued.groups() if glued else (form,):
                    words.append(Word(part, n, start, end, text[last_end:start], part, part))
                    last_end = end
        self._respell(words)
        return words

    def _respell(self, words: list[Word]) -> None:
        if not (rules := self._spelling):
            return
        modern = {form: self._index.entry(form) for form in dict.fromkeys(word.form for word in words)}
        modern |= {form: FormEntry(form, form) for form in self._index.table.get("unlike", ()) if modern.get(form)}
        # Each rule passes once over all the words, a line each.
        lines = "".join(f"\n{entry.word if entry else form}" for form, entry in modern.items()) + "\n"
        spellings = rewrite(lines, [*self._index.table["respellings"], *rules["same"]])
        outlines = rewrite(spellings, rules["old"])
        found = dict(zip(modern, zip(spellings.split("\n")[1:], outlines.split("\n")[1:], strict=True), strict=False))
        is_old = any(not entry or entry.word != form for form, entry in modern.items())
        for word in words:
            entry = modern[word.form]
            word.spelling, word.outline = found[word.form]
            word.is_odd = not entry or (is_old and word.form in rules["oldWords"])
            word.form = entry.word if entry else word.form


def language_of(index: Index) -> str:
    """An index of format 1 does not say."""
    return index.table["alignment"]["language"] if "alignment" in index.table else "en"
