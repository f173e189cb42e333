"""Finds the numbers that an English text spells out, so that 666 finds "Six hundred threescore and six"."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from generator.features.search.language.compounds import has_slot

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {
    **{word: n for n, word in enumerate(_UNITS.split(), 1)},
    **{word: 10 * n for n, word in enumerate(_TENS.split(), 2)},
    "threescore": 60,
    "fourscore": 80,
    "sixscore": 120,
    "hundred": 100,
    "thousand": 1000,
}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}


def in_digits(postings: Mapping[str, Sequence[int]]) -> dict[str, list[int]]:
    """The slots of each number's words, by its digits."""
    values = sorted((slot, value) for word, value in _VALUES.items() for slot in postings.get(word, ()))
    found: dict[str, list[int]] = defaultdict(list)
    for number, slots in _numbers(values, postings.get("and", ())):
        found[str(number)] += slots
    ordinals = enumerate(_ORDINALS.split(), 1)
    return found | {f"{n}{_SUFFIXES.get(n, 'th')}": [*postings[word]] for n, word in ordinals if word in postings}


def _numbers(values: list[tuple[int, int]], ands: Sequence[int]) -> Iterator[tuple[int, list[int]]]:
    thousands = rest = 0
    slots: list[int] = []
    for slot, value in values:
        after_and = bool(slots) and slot == slots[-1] + 2 and has_slot(ands, slot - 1)
        if slots and not ((after_and or slot == slots[-1] + 1) and _goes_on(rest, value, after_and)):
            yield thousands + rest, slots
            thousands, rest, slots = 0, 0, []
        if value == 1000:
            thousands, rest = thousands + 1000 * (rest or 1), 0
        else:
            rest = 100 * (rest or 1) if value == 100 else rest + value
        slots.append(slot)
    if slots:
        yield thousands + rest, slots


def _goes_on(rest: int, value: int, after_and: bool) -> bool:
    """Whether a word adds to the number so far, of which `rest` is the part under a thousand."""
    if value in (100, 1000):
        return not after_and and 0 < rest < value
    below_100 = rest % 100
    is_reversed = after_and and below_100 < 10 and value >= 20
    return not below_100 or is_reversed or (below_100 >= 20 and below_100 % 10 == 0 and value < 20)
