"""unfoldingWord's alignments: milestones around a translation's words, which name the words behind them."""

from collections.abc import Mapping

from generator.ingest.running_text import word_tags
from generator.model.words import TaggedWord

START, END = "zaln-s", "zaln-e"
_MAX_OPEN = 50


class Alignments:
    def __init__(self) -> None:
        self._open: list[TaggedWord] = []

    def start(self, attributes: Mapping[str, str], testament: str) -> None:
        if len(self._open) < _MAX_OPEN:
            self._open.append(word_tags.word(attributes.get("x-content", ""), attributes, testament))

    def end(self) -> None:
        del self._open[-1:]

    def tagged(self, words: list[TaggedWord]) -> list[TaggedWord]:
        """Those that have no tags of their own take those of all the originals that are open."""
        if not self._open:
            return words
        strongs = tuple(dict.fromkeys(number for each in self._open for number in each.strongs))
        lemma = " ".join(dict.fromkeys(each.lemma for each in self._open if each.lemma))
        morph = " ".join(each.morph for each in self._open if each.morph)
        return [word if word.strongs or word.lemma else TaggedWord(word.text, strongs, lemma, morph) for word in words]
