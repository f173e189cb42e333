"""Spellings of one word. Rules rewrite each to one plain spelling, in the build and in a query alike."""

from collections.abc import Collection, Iterable, Mapping

from generator.protocol.references.grammar import rewrites
from generator.protocol.references.patterns import rewrite


def _between(before: str, letters: str, after: str, replacement: str) -> tuple[str, str]:
    """The letters come first in the pattern, as a scan for a literal is many times quicker."""
    return f"{letters}(?<=(?:{before}){letters})(?={after})", replacement


_END = r"s?\b"
AMERICAN = [
    _between("od|[a-z]{3}", "our", "[^cgnt]|$", "or"),
    _between("[a-z]{2}[bt]|ch|ag", "re", _END, "er"),
    _between("def|off|pret|lic|recomp|exp", "enc", "", "ens"),
    ("practis", "practic"),
    _between("[a-z]{3}", "is", "e|ing|ation", "iz"),
    ("lys(?=e|ing)", "lyz"),
    _between("[aeiou][b-df-hj-np-tv-z]{1,2}[ea]|woo|[fdr]ue|qua", "ll", "e[dnrst]|ing|or|ous", "l"),
    _between(r"fulf|sk|\bw|dist|inst", "il", f"ful|ment|{_END}", "ill"),
    (r"ful(?=ness)(?<=\bful)", "full"),
    _between("en", "rol", f"ment|{_END}", "roll"),
    ("shipp(?<=worshipp)", "ship"),
    ("dgement", "dgment"),
    _between("[a-z]{3}", "ick", _END, "ic"),
    _between(r"\bs?", "moul", "[dt]", "mol"),
    ("ae(?=a|us)", "e"),
    (r"vail(?<=\bvail)", "veil"),
    (r"axe\b", "ax"),
    ("plough", "plow"),
    ("draught", "draft"),
    ("grey", "gray"),
    ("sulph", "sulf"),
    ("sceptic", "skeptic"),
    ("enquir", "inquir"),
    ("intreat", "entreat"),
    ("stedfast", "steadfast"),
]
"""From British spelling. A rule may also change a word that has no variant, as nobody types what it then gives."""

HINDI = [
    ("\u093c", ""),
    ("\u0901|[ङञणन]्(?=[क-घच-झट-ढत-धशषस])|म्(?=[प-भ])", "\u0902"),
]
"""The dot under a borrowed sound is optional, and a nasal before a consonant may always be written as a dot above."""

BY_LANGUAGE = {"en": AMERICAN, "hi": HINDI, "mr": HINDI, "ne": HINDI}


def plain_spellings(words: Collection[str], rules: list[tuple[str, str]]) -> dict[str, str]:
    """For each word that the rules change, what it becomes."""
    plain = rewrite("\n".join(words), rewrites(rules)).split("\n")
    return {word: other for word, other in zip(words, plain, strict=False) if other and other != word}


def join_families(stems: Mapping[str, str], pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The stems, once the two words of each pair have the same one."""
    renamed: dict[str, str] = {}

    def final(stem: str) -> str:
        while stem in renamed:
            stem = renamed[stem]
        return stem

    for pair in pairs:
        kept, dropped = sorted(final(stems[word]) for word in pair)
        if kept != dropped:
            renamed[dropped] = kept
    return {word: final(stem) if stem in renamed else stem for word, stem in stems.items()}
