"""Reads a search query, and finds where each of its parts occurs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, repeat

from generator.protocol import addresses, form_lines
from generator.protocol.patterns import rewrite
from generator.protocol.problems import Problem
from generator.protocol.search_tables import Lexicon, Places
from generator.resolver.scripture import PublishedSource
from generator.search.slots import from_gaps
from generator.search.words import AS_PRINTED, Words, family_key, shard

# Shorter parts join by chance, as "be at" does. The lexicon lists the short ones that belong together.
MIN_JOINED_PART, MIN_SPLIT_PART = 4, 3


@dataclass
class Term:
    """A word, a phrase in quotes, or a run of characters in a script without spaces."""

    quoted: bool
    forms: list[str] = field(default_factory=list)
    typed: list[str] = field(default_factory=list)
    prefix: bool = False
    alone: bool = False
    """Among other words, an old spelling may be meant as it is printed, as in "borne againe"."""
    pairs: list[tuple[str, str]] = field(default_factory=list)
    """This word with each of its neighbours, as the text may write the two as one."""
    max_reads: int = 1
    """Its share of the shards of places that a request may read."""


@dataclass(frozen=True)
class FormEntry:
    """What the lexicon says of a form."""

    word: str
    stem: str

    @classmethod
    def parse(cls, form: str, row: str) -> "FormEntry":
        word, _, stem = row.partition(" ")
        return cls(word or form, stem or word or form)


class Index:
    def __init__(self, source: PublishedSource) -> None:
        self._source = source
        self._limits = source.site["limits"]
        self.read = {addresses.search_file("index")}
        self.table = source.search_index()
        self.words = Words(self.table)

    def terms(self, query: str) -> list[Term]:
        parts = re.split('["“”„«»「」]', re.sub("(?s)^['‘](.+)['’]$", r'"\1"', query))
        terms: list[Term] = []
        count = 0
        for n, part in enumerate(parts):
            quoted, run_end, term = n % 2 == 1 and n < len(parts) - 1, -1, None
            for form, start, end in self.words.spans(part):
                unspaced = bool(self.words.unspaced(form))
                runs_on = unspaced and start == run_end
                if not (term and (quoted or runs_on)):
                    terms.append(term := Term(quoted))
                term.forms.append(form)
                term.typed.append(part[start:end])
                term.prefix = not quoted and not unspaced and part[end : end + 1] == "*"
                count, run_end = count if runs_on else count + 1, end if unspaced else -1
        if count > self._limits["words"]:
            raise Problem("long_query")
        if not terms:
            raise Problem("empty_query")
        terms = list({(term.quoted, term.prefix, *term.forms): term for term in terms}.values())
        terms[0].alone = len(terms) == 1
        _share_reads(terms, self._limits["words"] - count)
        return terms

    def occurrences(self, term: Term) -> tuple[dict[int, bool], list[str]]:
        """The slots where the term starts, each with whether it is in the very form asked; and its unknown words."""
        if term.quoted or len(term.forms) > 1:
            found = [self._slots(self.find(form, exact=True), exact=True, printed=True) for form in term.forms]
        else:
            found = [self._prefix_slots(term) if term.prefix else self._word_slots(term)]
        starts = found[0]
        for offset, slots in enumerate(found[1:], 1):
            starts = {slot: True for slot in starts if slot + offset in slots}
        return starts, [typed for typed, slots in zip(term.typed, found, strict=True) if not slots]

    def _word_slots(self, term: Term) -> dict[int, bool]:
        slots = self._slots(self.find(term.forms[0], exact=False), exact=False, printed=not term.alone)
        for first, second in term.pairs:
            joined = self.entry(f"{first} {second}")
            if not joined and min(len(first), len(second)) >= MIN_JOINED_PART:
                joined = self.entry(first + second)
            slots |= self._slots(joined, exact=True)
        return slots if slots or term.max_reads < 2 else self._split_slots(term.forms[0])

    def _split_slots(self, form: str) -> dict[int, bool]:
        """Where the text writes the word as two, as "sheep gate" for "sheepgate". Both are marked."""
        for cut in range(len(form) - MIN_SPLIT_PART, MIN_SPLIT_PART - 1, -1):
            if (first := self.entry(form[:cut])) and (second := self.entry(form[cut:])):
                seconds = self._slots(second, exact=False)
                starts = [slot for slot in self._slots(first, exact=True) if slot + 1 in seconds]
                return {slot: False for start in starts for slot in (start, start + 1)}
        return {}

    def _prefix_slots(self, term: Term) -> dict[int, bool]:
        prefix, too_broad = term.forms[0], Problem("broad_prefix", prefix=term.typed[0])
        if len(prefix) < 2:
            raise too_broad
        lexicon = self._lexicon(prefix)
        entries = {
            FormEntry.parse(form, row) for form, row in lexicon.items() if form.startswith(prefix) and " " not in form
        }
        # Other spellings count only if no word itself starts so, or "bee*" would find "be".
        entries = {entry for entry in entries if entry.word.startswith(prefix)} or entries
        if len({self._places_shard(entry.stem) for entry in entries}) > term.max_reads:
            raise too_broad
        return {slot: True for entry in entries for slot in self._slots(entry, exact=True)}

    def _slots(self, entry: FormEntry | None, *, exact: bool, printed: bool = False) -> dict[int, bool]:
        if entry is None:
            return {}
        places: Places = self._source.store.table(self._shard_path("places", self._places_shard(entry.stem)))
        family = places.get(entry.stem, {})
        asked = [entry.word, entry.word + AS_PRINTED] if printed else [entry.word]
        others = [] if exact else [word for word in family if word not in asked and not word.endswith(AS_PRINTED)]
        slots: dict[int, bool] = {}
        for word in (*others, *asked):
            slots.update(zip(from_gaps(family.get(word, ())), repeat(word in asked)))
        return slots

    def find(self, form: str, *, exact: bool) -> FormEntry | None:
        return next(filter(None, map(self.entry, self._guesses(form, exact=exact))), None)

    def entry(self, form: str) -> FormEntry | None:
        row = self._lexicon(form).get(form)
        return None if row is None else FormEntry.parse(form, row)

    def _guesses(self, form: str, *, exact: bool) -> Iterator[str]:
        yield form
        forms = [form]
        for rule in self.table["respellings"]:
            forms = list(dict.fromkeys(forms + [rewrite(each, [rule]) for each in forms]))[: self._limits["guesses"]]
        yield from forms
        if not exact:
            yield from (rewrite(each, [rule]) for each in forms for rule in self.table["endings"])

    def _lexicon(self, form: str) -> Lexicon:
        path = self._shard_path("words", shard(form[:2], self.table["lexicons"]))
        return self._source.store.table(path, form_lines.read)

    def _places_shard(self, stem: str) -> int:
        return shard(family_key(stem) if self.table["groupsStems"] else stem, self.table["shards"])

    def _shard_path(self, kind: str, number: int) -> str:
        path = addresses.search_shard(kind, number)
        self.read.add(path)
        return self._source.prefix + path


def _share_reads(terms: list[Term], spare: int) -> None:
    """A short query has reads to spare. They go to its prefixes, or else to joining and splitting its words."""
    if prefixes := [term for term in terms if term.prefix]:
        for term in prefixes:
            term.max_reads += spare // len(prefixes)
    elif spare >= len(terms):
        for term in terms:
            term.max_reads += 1
        for one, other in pairwise(terms):
            pair = (one.forms[0], other.forms[0])
            if not any(term.quoted or len(term.forms) > 1 for term in (one, other)):
                one.pairs.append(pair)
                other.pairs.append(pair)
