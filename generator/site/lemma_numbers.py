"""Finds the Strong's number of a lemma, for a text that is tagged with lemmas alone."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

_HEADWORDS = {
    "οἶδα": "εἴδω",
    "Μωϋσῆς": "Μωσεύς",
    "Δαυίδ": "Δαβίδ",
    "Μαριάμ": "Μαρία",
    "Καφαρναούμ": "Καπερναούμ",
    "δείκνυμι": "δεικνύω",
    "ἐλεάω": "ἐλεέω",
    "λοιπός": "λοιποί",
    "πίμπλημι": "πλήθω",
    "τεσσεράκοντα": "τεσσαράκοντα",
    "γρηγορέω": "γρηγορεύω",
    "ἕνεκεν": "ἕνεκα",
    "χρυσοῦς": "χρύσεος",
    "συνίστημι": "συνιστάω",
    "νοέω": "νοιέω",
}
"""Common lemmas that Strong lists under another form."""


def match(lemmas: Iterable[str], headwords: Mapping[str, str]) -> dict[str, str]:
    """The id of each lemma that matches one headword. `headwords` are by id.

    The strictest comparison that finds any headword decides. If it finds two, the lemma gets no number.
    """
    found: dict[str, str] = {}
    left = sorted(lemmas)
    for fold in _FOLDS:
        if not left:
            break
        ids = defaultdict(list)
        for word_id, headword in headwords.items():
            ids[fold(headword)].append(word_id)
        matches = {lemma: {each for form in _forms(lemma) for each in ids.get(fold(form), ())} for lemma in left}
        found |= {lemma: min(matched) for lemma, matched in matches.items() if len(matched) == 1}
        left = [lemma for lemma in left if not matches[lemma]]
    return dict(sorted(found.items()))


def _forms(lemma: str) -> set[str]:
    """A letter in brackets may be left out, as in οὕτω(ς)."""
    if headword := _HEADWORDS.get(unicodedata.normalize("NFC", lemma)):
        return {headword}
    return {lemma.partition("(")[0], lemma.replace("(", "").replace(")", "")}


def _exact(word: str) -> str:
    """Without what only Strong writes: marks of length, breathings on ρρ, and a grave or hyphen for "no accent"."""
    plain = re.sub("[-\u0300\u0304\u0306]", "", unicodedata.normalize("NFD", word))
    return plain.replace("ρ\u0313ρ\u0314", "ρρ")


def _unaccented(word: str) -> str:
    """The accent is all that tells some short words apart, such as πώς and πῶς."""
    exact = _exact(word)
    return re.sub("[\u0301\u0308\u0342\u0345]", "", exact) if sum(map(str.isalpha, exact)) > 3 else exact


def _active(word: str) -> str:
    """One dictionary lists a verb in the middle voice, as φοβέομαι, and another in the active, as φοβέω."""
    plain = _unaccented(word)
    return plain.removesuffix("ομαι") + "ω" if plain.endswith("ομαι") else plain


def _respelt(word: str) -> str:
    """Editors differ over the breathings and double consonants of names."""
    plain = _active(word)
    return re.sub(r"(.)\1", r"\1", re.sub("[\u0313\u0314]", "", plain)) if plain[:1].isupper() else plain


_FOLDS: tuple[Callable[[str], str], ...] = (_exact, _unaccented, _active, _respelt)
