"""How a typed word finds its entries in a source's search index: spellings, stems and the vocabulary."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import TypeAlias

from generator import bundled
from generator.build.files.scripture import Scripture
from generator.features.search.language import english, families, languages, numbers, variants, words
from generator.features.search.language.attached import ATTACHED, bare_words
from generator.features.search.language.compounds import COMPOUNDS, hyphenated, side_by_side
from generator.features.search.language.homographs import ModernText
from generator.features.search.language.likeness import may_spell
from generator.features.search.language.spelling import Spelling
from generator.features.search.language.spelling_table import read_spelling
from generator.features.search.language.words import AS_PRINTED, MACRON, Words, shard
from generator.features.search.tables import Vocabulary
from generator.protocol.references.grammar import rewrites
from generator.store import folder

Slots: TypeAlias = "array[int]"
_MARKS = f" -{AS_PRINTED}{ATTACHED}"
"""What tells an entry of the index from a plain word."""
_UNMARKED, _is_unmarked = str.maketrans("", "", _MARKS), frozenset(_MARKS + families.KIN).isdisjoint
_ENGLISH = families.Families(respellings=english.RESPELLINGS, endings=english.ENDINGS)


class WordForms:
    """A form is a word as the text spells it, folded. It stands for a modern word, and that word has a stem."""

    def __init__(self, scripture: Scripture, texts: Sequence[str]) -> None:
        source, sources = scripture.source, (*scripture.site.shared, scripture.source)
        self._edition, self._is_english = scripture.edition, source.metadata.is_english
        spellings = {
            other.id: read_spelling(other.spelling) for other in sources if other.spelling and self._is_english
        }
        self._own = spellings.get(source.id, Spelling())
        self._spellings = (*spellings.values(), self._own)
        splits = {form: word for form, word in self._own.usual.items() if " " in word and may_spell(form, word)}
        language, self._texts = languages.code(source.metadata), texts
        if self._is_english:
            self.rules = words.rules(english=True, old=source.id in spellings, splits=splits)
        else:
            self.rules = words.rules_of_text(language, set("".join(texts)))
        self.cutter = Words(self.rules)
        self._families = _ENGLISH if self._is_english else families.of_text(language, texts, self.cutter)
        self._variants = variants.BY_LANGUAGE.get(language, [])
        self._aliases: dict[str, str] = {}
        self.respellings = rewrites([*self._families.respellings, *self._variants])
        self.endings = rewrites(self._families.endings)

    def by_word(self, forms: Mapping[str, Slots], stride: int) -> dict[str, Slots]:
        """Slots by modern word. A form as it is printed counts as a word, and so does each of `_other_ways`."""
        spelling, model = self._own, self._modern_text()
        modern = {form: spelling.usual.get(form) or form.replace(MACRON, "") or form for form in forms}
        known = {*modern.values(), *(word for _, word in spelling.local)}
        lists: dict[str, list[Slots]] = defaultdict(list)
        for form, slots in forms.items():
            word = modern[form]
            if model and word != form and form in model.verses_with:
                divided = model.divide(form, word, slots, stride)
                for reading, part in divided.items():
                    lists[reading].append(array("Q", part))
                if form in divided or form in known:
                    lists[form + AS_PRINTED].append(slots)
            else:
                lists[word].append(slots)
                if word != form and form in known:
                    lists[form].append(slots)
        for word, slot in model.rare_words(modern.__getitem__, stride) if model else ():
            lists[word].append(array("Q", [slot]))
            if modern.get(word, word) != word and word + AS_PRINTED not in lists:
                lists[word + AS_PRINTED].append(forms[word])
        indexes = {ref: index for index, (ref, _) in enumerate(self._edition.verses())} if spelling.local else {}
        for (form, word), refs in spelling.local.items():
            verses = {indexes.get(ref) for ref in refs}
            if slots := array("Q", [slot for slot in forms.get(form, ()) if slot // stride in verses]):
                lists[word].append(slots)
        postings = _united(lists)
        return postings | self._other_ways(postings, forms)

    def _other_ways(self, postings: Mapping[str, Slots], forms: Mapping[str, Slots]) -> dict[str, Slots]:
        """Where a word is written apart, hyphenated or with a particle, or a number is spelt out."""
        lists: dict[str, list[Slots]] = defaultdict(list)
        for parts in hyphenated(self._texts, self.cutter, has_digits=any(map(str.isdigit, forms))):
            lists["-".join(parts)].append(array("Q", side_by_side(*(forms.get(part, ()) for part in parts))))
        if self._is_english:
            for pair in COMPOUNDS:
                lists[" ".join(pair)].append(array("Q", side_by_side(*(postings.get(word, ()) for word in pair))))
            for digits, slots in numbers.in_digits(postings).items():
                lists[digits] += [array("Q", slots), *filter(None, [postings.get(digits)])]
        else:
            for word, bare in bare_words(postings.keys()):
                lists[bare + ATTACHED].append(postings[word])
            for word, kin in self._families.kin.items():
                lists[kin].append(postings.get(word, array("Q")))
        return {word: slots for word, slots in _united(lists).items() if slots}

    def _modern_text(self) -> ModernText | None:
        """For a text in old spelling, the bundled one, unless the owner of a checkout has removed it."""
        path = bundled.CORPUS / "kjv-1769"
        if not (self._own.usual and path.is_dir()):
            return None
        return ModernText(self._edition, folder.read_verses(path, self._edition.books), self.cutter)

    def stems(self, vocabulary: Collection[str]) -> dict[str, str]:
        """The stem of each word. Words with one stem are a family, whose places are kept together."""
        spelled = {word: word if word.isalpha() else word.translate(_UNMARKED) for word in vocabulary}
        if self._is_english:
            stems = english.stems(dict.fromkeys(spelled.values()))
        else:
            stems = {letters: letters for letters in spelled.values()} | dict(self._families.stems)
        plain = variants.plain_spellings(stems, self._variants)
        self._aliases = {other: word for word, other in sorted(plain.items()) if other not in stems}
        stems |= {other: stems[word] for other, word in self._aliases.items()}
        stems = variants.join_families(stems, sorted(plain.items()))
        return stems | {word: stems[letters] for word, letters in spelled.items() if word != letters}

    def unlike(self, stems: Mapping[str, str]) -> list[str]:
        """The forms that a table of spellings gives another word for, where it cannot be the same word."""
        pairs = {pair for spelling in self._spellings for pair in spelling.usual.items()}
        return sorted({form for form, word in pairs if word in stems and not may_spell(form, word)})

    def vocabularies(self, stems: Mapping[str, str], count: int) -> list[Vocabulary]:
        readings = {form: word for spelling in self._spellings for form, word in spelling.usual.items()}
        readings = {form: word for form, word in readings.items() if word in stems and " " not in word}
        readings |= {word: word for word in stems if _is_unmarked(word)}
        readings |= self._aliases
        if self._is_english:
            readings |= {f"{first} {second}": first + second for first, second in COMPOUNDS if first + second in stems}
        kin = self._families.kin
        vocabularies: list[Vocabulary] = [{} for _ in range(count)]
        for form, word in readings.items():
            vocabularies[shard(form[:2], count)][form] = _vocabulary_entry(form, word, stems[word], kin.get(word))
        return vocabularies


def _united(lists: Mapping[str, list[Slots]]) -> dict[str, Slots]:
    return {word: held[0] if len(held) == 1 else array("Q", sorted(set(chain(*held)))) for word, held in lists.items()}


def _vocabulary_entry(form: str, word: str, stem: str, kin: str | None) -> str:
    """The word is left out when it is the form itself, and the stem when it is the word."""
    return f"{'' if word == form else word} {'' if stem == word else stem} {kin or ''}".rstrip()
