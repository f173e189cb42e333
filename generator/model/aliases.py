"""The names that people and files give the books."""

import unicodedata
from collections import Counter
from functools import cache

from generator.model.canon import BOOKS, DC_BOOKS, Book

# Beyond each book's id, name, OSIS code and USFM code. A numbered book shares the row of its first part.
_TYPED = {
    "gn": "ge, genisis, gensis, genesys",
    "ex": "exd, exodous",
    "lv": "le, leviticas, levitcus",
    "nm": "nu, nb, nmb",
    "dt": "de, duet, dueteronomy, deutoronomy, deuteronmy, duteronomy, deutronomy",
    "js": "jsh",
    "jg": "jgs, jdgs",
    "rt": "ru, rth",
    "1sm": "s, sa, sml, samual",
    "1kg": "k, kg, kn, kng, kngs",
    "1ch": "chrn, cron, cronicles",
    "et": "es, ester",
    "ps": "pss, psm, pslm, psl, pslam, pslams, pasalm, pasalms, plasm, psalsm, pslms",
    "pr": "pv, prv, prvb, prvbs, provs, proverbes, porverbs",
    "ec": "qoh, qoheleth, ecc, eccles, eccls, ecclesiast, ecclesiaste, ecclesiates, eclesiastes, ecclesiasties",
    "so": "ss, sos, sg, sol, songs, song of songs, song of sol, songs of solomon, song of soloman, canticles, cant, "
    "canticle of canticles, solomon's song, s of s",
    "is": "isiah, isaih, issiah, isaias, isaah",
    "jr": "je, jerimiah, jeremaih, jeremias",
    "lm": "la",
    "ez": "ezekial, ezk",
    "dn": "da, dnl",
    "ho": "hs",
    "ob": "obd",
    "mi": "mc, micha",
    "hk": "habakuk, habbakuk, habbakkuk, habakkak",
    "zp": "zph",
    "hg": "hagai",
    "zc": "zch, zach, zachariah, zecharia",
    "ml": "malichi",
    "mt": "mathew, matth, mtt, mattew, mathews, matthews",
    "mk": "mr",
    "lk": "lu",
    "rm": "ro, rms, roms, rmn, rmns",
    "1co": "cr, corinthains, corintians, corithians, corinthans, corin",
    "gl": "ga, galations, gallatians, galatains",
    "ep": "ephs, ephesains, ephesions, ephisians",
    "ph": "pp, phl, phi, phili, philip, phillip, phillipians, philipians, phillippians, phillipeans, philippains",
    "cl": "co, collosians, colosians, collossians, colossions",
    "1th": "ths, thesalonians, thessolonians, thesselonians",
    "1tm": "tim, timoty",
    "tt": "ti",
    "phm": "pm, phlmn",
    "hb": "he, hebs, hbr",
    "jm": "ja, jms",
    "1pe": "p, pt, ptr",
    "1jn": "j, jo, jhn",
    "re": "rv, revelations, revs, apocalypse, apoc, revelation of john, revelation to john, "
    "revelation of jesus christ, revalation, revalations",
    "ac": "acts of the apostles",
    "tob": "tb, tobias",
    "jdt": "jdth, jth",
    "esg": "addesth, additions to esther, esther greek, gkesth, rest of esther",
    "wis": "ws, wisd, wisdom of solomon",
    "sir": "ecclesiasticus, ecclus, ben sira, wisdom of sirach",
    "lje": "epj, epistle of jeremiah, epistle of jeremy, the epistle of jeremiah, the letter of jeremiah",
    "aza": "azariah, prayer of azariah, song of the three children, song of the three holy children, "
    "song of the three young men",
    "sus": "susannah, history of susanna",
    "1ma": "mac, machabees, macabees",
    "man": "prm, manasseh, manasses, prayer of manasses",
    "aps": "additional psalm, ps 151, psalms 151",
    "pso": "pssol",
    "dag": "dng, daniel greek",
    "lao": "epistle to the laodiceans, letter to the laodiceans",
}

OUTSIDE = (
    "tobit, tob, tb, judith, jdt, jdth, wisdom, wis, wisdom of solomon, sirach, sir, ecclesiasticus, ecclus, baruch, "
    "bar, letter of jeremiah, epistle of jeremiah, epistle of jeremy, lje, epjer, epj, prayer of azariah, prazar, pra, "
    "song of the three, s3y, susanna, sus, bel, bel and the dragon, prayer of manasseh, prayer of manasses, prman, "
    "prm, man, additions to esther, addesth, esther greek, greek esther, esthgr, esg, dag, dng, psalm 151, addps, ps2, "
    "psx, odes, oda, psalms of solomon, laodiceans, lao, enoch, maccabees, 1 esdras, 2 esdras, 1esd, 2esd, 1es, 2es, "
    "4es, " + ", ".join(f"{n} {name}" for n in "1234" for name in ("maccabees", "macc", "mac", "ma"))
).split(", ")
"""Names that must never be taken for one of the 66."""

AMBIGUOUS = {"jud": ["jg", "jd"]}
"""In a file JUD is the code for Jude, but a person may mean Judges."""

_ORDINALS = {"1": ("i", "1st", "first"), "2": ("ii", "2nd", "second"), "3": ("iii", "3rd", "third")}
_SHORTEST_PREFIX = 3


def key(name: str) -> str:
    """A name without case, accents, spaces or punctuation. edge/references/book-names.js does the same."""
    return "".join(c for c in unicodedata.normalize("NFKD", name).lower() if c.isalnum()).replace("ς", "σ")


def spelling(name: str) -> str:
    """Like a key, but with its accents and vowel signs, which are all that tells some names apart."""
    return "".join(c for c in unicodedata.normalize("NFKD", name).lower() if unicodedata.category(c)[0] in "LMN")


def abbreviates(short: str, name: str) -> bool:
    """Whether `short` is the first letter of a name and some more of its letters in order, as Mc is of Marcos."""
    letters = iter(key(name))
    return key(short)[:1] == key(name)[:1] and all(letter in letters for letter in key(short))


def of(book: Book) -> list[str]:
    number = book.id[0] if book.id[0].isdigit() else ""
    typed = _TYPED.get(f"1{book.id[1:]}" if number else book.id, "")
    listed = [f"{number} {name}".strip() for name in typed.split(", ") if name]
    names = {book.name.lower(), book.osis.lower(), book.usfm.lower(), *listed}
    # PSS is the code for the Psalms of Solomon, but people write it for the Psalms.
    return sorted(name for name in names if book.testament != "DC" or key(name) not in table())


@cache
def table() -> dict[str, str]:
    """Book id by key: the aliases, every start of a name that only one book has, and each with its ordinal spelt."""
    outside = {key(name) for name in OUTSIDE}
    starts = [
        (name[:n], book.id)
        for book in BOOKS
        if (name := key(book.name))
        for n in range(_SHORTEST_PREFIX + (1 if name[0].isdigit() else 0), len(name))
    ]
    shared = Counter(start for start, _ in starts)
    names = {start: book for start, book in starts if shared[start] == 1 and start not in outside}
    names |= {key(name): book.id for book in BOOKS for name in (book.id, *of(book))}
    spelt = {word + name[1:]: book for name, book in names.items() for word in _ORDINALS.get(name[0], ())}
    # "isa" is Isaiah, and not I Sa.
    return dict(sorted((spelt | names).items()))


@cache
def all_table() -> dict[str, str]:
    """`table`, and the names of the further books. Those match only whole, and never in place of one of the 66."""
    names = {key(name): book.id for book in DC_BOOKS for name in (book.id, *of(book))}
    ordinals = {**_ORDINALS, "4": ("iv", "4th", "fourth")}
    spelt = {word + name[1:]: book for name, book in names.items() for word in ordinals.get(name[0], ())}
    return dict(sorted((spelt | names | table()).items()))


def typed() -> dict[str, str]:
    """The table for what people type."""
    return {name: book for name, book in all_table().items() if name not in AMBIGUOUS}


def without_numbers() -> dict[str, list[str]]:
    """The books that a name such as "Kings" could be."""
    names = {name[1:] for name in table() if name[0] == "2" and len(name) > 3} - table().keys()
    return {name: [table()[n + name] for n in _ORDINALS if n + name in table()] for name in sorted(names)}


def is_outside(name: str) -> bool:
    found = key(name)
    numbered = {
        digit + found[len(word) :] for digit in _ORDINALS for word in _ORDINALS[digit] if found.startswith(word)
    }
    further = found in all_table() and found not in table()
    return further or not {found, *numbered}.isdisjoint(map(key, OUTSIDE))
