"""Whether a text's own terms forbid publishing it."""

import re

_RESERVED = re.compile(
    r"all rights reserved|\bnot (?:for |to )?(?:be )?(?:re-?)?(?:distribut|publish|reproduc|cop(?:y|ied)\b)"
    r"|\b(?:no|non-?) ?redistribut|permission to distribute granted to|^copyrighted\W*$|(?:personal|private) use only"
    r"|todos (?:los|os) (?:derechos|direitos) reservados|tous droits réservés|alle rechte vorbehalten"
    r"|все права защищены",
    re.IGNORECASE,
)
_GRANTED = re.compile(r"creative ?commons|\bCC[ -]?(?:BY|0)\b", re.IGNORECASE)


def forbidding_words(license: str) -> str | None:
    """A notice that reserves all rights may still go on to grant a Creative Commons licence."""
    found = _RESERVED.search(license)
    return found[0] if found and not _GRANTED.search(license) else None
