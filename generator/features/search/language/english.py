"""English word forms: believe, believeth and believed have one stem.

A general stemmer knows no -eth or -est, and joins words that are merely related. Here an ending comes off only if
what is left is a word of the same text.
"""

import re
from collections.abc import Collection

_IRREGULAR_FORMS = """
be am is are was were wast wert been being; have has hath hast had hadst having;
do does doth dost did didst done doeth doest doing doings; say says saith said saidst;
go goes goeth goest went wentest gone going goings; see sees seeth seest sawest seen saw seeing; come came camest;
speak spake spakest spoke spoken; give gave gavest given; take took tookest taken; know knew knewest known;
make made madest; eat ate eaten; drink drank drunk; write wrote written; rise risen; arise arose arisen;
fall fell fallen; bear borne; break brake broke broken; bring brought broughtest; build built; buy bought;
catch caught; choose chose chosen; draw drew drawn; drive drave drove driven; dwell dwelt; feed fed; fight fought;
find found; flee fled fleeth; fly flew; forget forgat forgot forgotten; forgive forgave forgiven;
forsake forsook forsaken; get gat got gotten; beget begat begot begotten; begin began begun; grow grew grown;
hear heard; hide hid hidden; hold held; behold beheld; keep kept; lay laid; lead led; lose lost; meet met; pay paid;
ride rode; run ran; seek sought; sell sold; send sent; shake shook shaken; shine shone; sing sang sung; sit sat;
slay slew slain; sleep slept; smite smote smitten; sow sown; stand stood; understand understood; steal stole stolen;
swear sware swore sworn; teach taught; tell told; think thought thoughts; throw threw thrown; tread trod trodden;
weep wept; bind bound; blow blew; burn burnt; deal dealt; feel felt; die dies died dieth diest dying;
lie lies lied lieth liest lying; use used useth; show shew shewed sheweth shewest shewing shewn shown; shall shalt;
will wilt; can canst; man men mens; woman women womens; child children childrens; foot feet; tooth teeth; ox oxen;
brother brethren; wife wives; knife knives; loaf loaves; thief thieves; wolf wolves; calf calves; free freed;
agree agreed; decree decreed;
"""
IRREGULAR = {form: forms[0] for row in _IRREGULAR_FORMS.split(";") if (forms := row.split()) for form in forms}

_WHOLE_WORDS = """
this his its hers thus unless besides towards news goods means riches evening morning during nothing something anything
wicked naked rugged ragged hundred kindred sacred hatred wedding herring shilling darling pudding lightning ceiling
inning offspring forest priest tempest harvest honest modest earnest interest manifest request conquest breast beast
feast least guest crest wrest digest detest behest moses james judas amos hades acts sheth heth seth teth beth
mars shed sled bled sped wed earring
"""
_WHOLE = frozenset(_WHOLE_WORDS.split())
# These take no ending, so "fors" or "toes" is not a form of them.
_FIXED_WORDS = (
    "the and for not but her him his she you our thy who was are had has did any all yet nor too out off now how"
)
_FIXED = frozenset(_FIXED_WORDS.split())

_ENDING = re.compile(r"(.{2,}?)(edst|eth|est|ing|ed|es|s)")
_ONE_SHORT_SYLLABLE = re.compile("[^aeiou]*[aeiou][^aeiouwxy]")

RESPELLINGS = [
    ("\u0304", "m"),
    ("\u0304", "n"),
    ("\u0304", ""),
    ("^þ$", "the"),
    ("^v(?=[^aeiou])", "u"),
    ("(?<=[aeioulr])u(?=[aeiou])", "v"),
    ("^i(?=[aeou])", "j"),
]
"""For a query word that is not in the index, these are tried in every combination."""

ENDINGS = [
    ("i(es|ed|eth|est)$", "y"),
    ("(?<=...)(s|d|th|st)$", ""),
    ("(?<=...)(es|ed|eth|est|ing)$", ""),
    ("(?<=..)ing$", "e"),
    ("(?<=(bb|dd|gg|mm|nn|pp|rr|tt))(ed|ing)$", ""),
]
"""Then each of these, so that "believes" finds a text that has only "believeth"."""


def stems(vocabulary: Collection[str]) -> dict[str, str]:
    """The stem of each word, and of the plain forms that the text has only with an ending."""
    found = {word: _stem(word, vocabulary) for word in vocabulary}
    present = set(found.values())
    unseen = {form: stem for stem in sorted(present) if stem not in found for form in (stem, f"{stem}e")}
    return unseen | {form: stem for form, stem in IRREGULAR.items() if stem in present} | found


def _stem(word: str, vocabulary: Collection[str]) -> str:
    if word in IRREGULAR:
        return IRREGULAR[word]
    parts = word not in _WHOLE and word[-1] in "thgds" and _ENDING.fullmatch(word)
    if not parts or word.endswith(("ss", "eed")):
        return word
    root, ending = parts.groups()
    if ending != "es" and not re.search("[aeiouy]", root):
        return word
    bases = [root] if ending == "s" else [f"{root}e"]
    if ending != "s" and root[-1] == "i":
        bases.append(f"{root[:-1]}y")
    if ending == "es":
        if root.endswith(("s", "x", "z", "ch", "sh", "o")):
            bases.append(root)
    elif ending != "s" and not _ONE_SHORT_SYLLABLE.fullmatch(root):
        # "Singing" is not from "singe", and "hoping" is not from "hop".
        bases.insert(0 if re.search("(ng|[^aeiou]t|[aeiou]th)$", root) else 1, root)
        if root[-1] == root[-2]:
            bases.append(root[:-1])
    for base in bases:
        # "Smotest" is a form of "smote", but "founded" is not one of "found", nor "wasted" of "wast".
        inflected = IRREGULAR.get(base, base) != base and ending not in ("est", "edst")
        if len(base) > 2 and base not in _FIXED and not inflected and (base in vocabulary or base in IRREGULAR):
            return _stem(base, vocabulary)
    return root if len(root) > 3 and ending in ("edst", "eth", "ed", "ing") else word
