"""Reads a search query, and finds where each of its parts occurs."""

import re
from dataclasses import dataclass, field
from itertools import accumulate

from generator.resolver.scripture import Source
from generator.resolver.store import Problem, Table
from generator.search.words import Words, shard

MOST_WORDS = 20
MOST_GUESSES = 32


@dataclass
class Term:
    """A word, a phrase in quotes, or a run of characters in a script without spaces."""

    quoted: bool
    forms: list[str] = field(default_factory=list)
    typed: list[str] = field(default_factory=list)


class Index:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.read: set[str] = set()
        self.table: Table = self._file("index")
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
                count, run_end = count + (not runs_on), end if unspaced else -1
        if count > MOST_WORDS:
            raise Problem("long_query")
        if not terms:
            raise Problem("empty_query")
        return list({(term.quoted, *term.forms): term for term in terms}.values())

    def occurrences(self, term: Term) -> tuple[dict[int, bool], list[str]]:
        """The slots where the term starts, each with whether it is in the very form asked; and its unknown words."""
        exact = term.quoted or len(term.forms) > 1
        found = [self._slots(form, exact=exact) for form in term.forms]
        starts = found[0]
        for offset, slots in enumerate(found[1:], 1):
            starts = {slot: True for slot in starts if slot + offset in slots}
        return starts, [typed for typed, slots in zip(term.typed, found, strict=True) if not slots]

    def _slots(self, form: str, *, exact: bool) -> dict[int, bool]:
        for guess in self._guesses(form, exact=exact):
            entry = self._file(f"words-{shard(guess[:2], self.table['lexicons'])}").get(guess)
            if entry is not None:
                word, _, stem = entry.partition(" ")
                word = word or guess
                family = self._file(f"places-{shard(stem or word, self.table['shards'])}").get(stem or word, {})
                others = {slot: False for gaps in family.values() if not exact for slot in accumulate(gaps)}
                return others | dict.fromkeys(accumulate(family.get(word, ())), True)
        return {}

    def _guesses(self, form: str, *, exact: bool) -> list[str]:
        forms = [form]
        for pattern, letters in self.table["respellings"]:
            forms = list(dict.fromkeys(forms + [re.sub(pattern, letters, each) for each in forms]))[:MOST_GUESSES]
        endings = [] if exact else self.table["endings"]
        return forms + [re.sub(pattern, letters, each) for each in forms for pattern, letters in endings]

    def _file(self, name: str) -> Table:
        self.read.add(name)
        table: Table = self._source.store.table(f"{self._source.prefix}tables/search/{name}.json")
        return table
