"""Finds the Strong's number of a lemma, for a text that is tagged with lemmas alone."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

_STRONGS_MARKS = re.compile("[-\u0300\u0304\u0306]")
_ACCENTS = re.compile("[\u0301\u0308\u0342\u0345]")
_BREATHINGS = re.compile("[\u0313\u0314]")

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
    left = {lemma: _forms(lemma) for lemma in lemmas}
    for fold in _FOLDS:
        if not left:
            break
        headwords = {word_id: fold(headword) for word_id, headword in headwords.items()}
        ids = defaultdict(list)
        for word_id, headword in headwords.items():
            ids[headword].append(word_id)
        left = {lemma: set(map(fold, forms)) for lemma, forms in left.items()}
        for lemma, forms in list(left.items()):
            if matched := [word_id for form in forms for word_id in ids.get(form, ())]:
                del left[lemma]
                if len(matched) == 1:
                    found[lemma] = matched[0]
    return dict(sorted(found.items()))


def _forms(lemma: str) -> set[str]:
    """A letter in brackets may be left out, as in οὕτω(ς)."""
    if headword := _HEADWORDS.get(unicodedata.normalize("NFC", lemma)):
        return {headword}
    return {lemma.partition("(")[0], lemma.replace("(", "").replace(")", "")}


def _exact(word: str) -> str:
    """Without what only Strong writes: marks of length, breathings on ρρ, and a grave or hyphen for "no accent"."""
    return _STRONGS_MARKS.sub("", unicodedata.normalize("NFD", word)).replace("ρ\u0313ρ\u0314", "ρρ")


def _unaccented(word: str) -> str:
    """The accent is all that tells some short words apart, such as πώς and πῶς."""
    plain = _ACCENTS.sub("", word)
    return plain if len(_BREATHINGS.sub("", plain)) > 3 else word


def _active(word: str) -> str:
    """One dictionary lists a verb in the middle voice, as φοβέομαι, and another in the active, as φοβέω."""
    return word.removesuffix("ομαι") + "ω" if word.endswith("ομαι") else word


def _respelt(word: str) -> str:
    """Editors differ over the breathings and double consonants of names."""
    return re.sub(r"(.)\1", r"\1", _BREATHINGS.sub("", word)) if word[:1].isupper() else word


_FOLDS: tuple[Callable[[str], str], ...] = (_exact, _unaccented, _active, _respelt)
"""Each works on the result of the one before."""
