"""The table that finds an entry by its word, as people spell it: Strong's "chêçêd" is also chesed and hesed."""

from collections import defaultdict
from collections.abc import Mapping
from unicodedata import normalize

from generator.features.lexicon import glosses
from generator.features.lexicon.tables import Definition, Spellings
from generator.protocol import sorted_lines
from generator.protocol.references.grammar import rewrites
from generator.protocol.references.patterns import rewrite

MAX_ENTRIES = 5
"""For one spelling. Each may be one more read."""

_PLAIN = rewrites(
    [
        ("c\u0327", "s"),
        ("ᵉ", "e"),
        ("ς", "σ"),
        (r"[^\p{L}\n]|\p{Lm}", ""),
        # Strong writes the letters that only mark a vowel.
        ("ow", "o"),
        ("uw", "u"),
        ("(?<=[ei])y(?![aeiou])", ""),
    ]
)
_LOOSE = rewrites(
    [
        ("ou", "u"),
        ("(?<=[^aeiou\n])y(?![aeiou])", "u"),
        ("[ck]h", "h"),
        ("ph", "f"),
        ("th", "t"),
        ("t[sz]", "z"),
        ("[cq]", "k"),
        ("[vw]", "b"),
        ("j", "y"),
        (r"([a-z])(?=\1)", ""),
        (r"(?<=[aeo])h(?=\n|$)", ""),
    ]
)


def table(entries: Mapping[str, Definition]) -> Spellings:
    spelt = [(word_id, entry[key]) for word_id, entry in entries.items() for key in ("lemma", "transliteration")]
    # Each rule passes once over all the words, a line each.
    plain = rewrite(normalize("NFD", "\n".join(word for _, word in spelt)).lower(), _PLAIN)
    by_key = defaultdict(list)
    for (word_id, _), key, loose in zip(spelt, plain.split("\n"), rewrite(plain, _LOOSE).split("\n"), strict=True):
        for each in (key, f"~{loose}") if key.isascii() else (key,):
            by_key[each].append(word_id)

    def rarity(word_id: str) -> tuple[bool, int]:
        """A word with many renderings is a common one."""
        return word_id not in glosses.common(), -len(entries[word_id]["usage"])

    rows = {key: " ".join(sorted(ids, key=rarity)[:MAX_ENTRIES]) for key, ids in by_key.items() if key.strip("~")}
    return {"plain": _PLAIN, "loose": _LOOSE, "lines": sorted_lines.write(rows)}
