"""The schemas of the lexicon's tables.

An id is H or G and a Strong's number, with no leading zero and no closing letter: H430, G26.

A page that shows a verse's words needs only `Glosses`, which are at the site's root: `addresses.glosses(id)`. Each file
has a thousand numbers, so a verse takes at most nine small reads, and the next verse mostly the same ones. They are
there only if the site table's `siteLayers` has `lexicon`, whose value is its credit. An id has no entry if its file
lacks it or is missing.

A word that came with a lemma and no number, as in MorphGNT, is published with the number that its lemma matches.
"""

from typing import TypedDict

from generator.protocol.references.substitution import Substitution


class Gloss(TypedDict):
    transliteration: str
    gloss: str


Glosses = dict[str, Gloss]
"""tables/lexicon/glosses-H0.json, for H1 to H999, and so on. By id."""


class Definition(TypedDict):
    """What a dictionary says of a number, as plain text that names other entries by id. What it lacks is empty.

    `usage` lists the words that the King James Version has for it.
    """

    lemma: str
    transliteration: str
    pronunciation: str
    gloss: str
    definition: str
    derivation: str
    usage: str


Definitions = dict[str, Definition]
"""tables/lexicon/H4.json, for H400 to H499, and so on. By id."""


class LexiconIndex(TypedDict):
    """tables/lexicon/index.json. `packs` names the files of definitions, such as H4."""

    packs: list[str]


class Spellings(TypedDict):
    """tables/lexicon/spellings.json. `lines` has the ids for each key.

    `plain` makes a key of a word. `loose` makes a looser one of that, which is listed after a tilde.
    """

    plain: list[Substitution]
    loose: list[Substitution]
    lines: str
