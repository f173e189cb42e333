"""What a list of passages looks like, as data. It adds to the grammar of a single reference in grammar.py."""

from generator.protocol.tables import PassageGrammar

SPAN = r"(?:(?<opening>[0-9]+):)?(?<start>[0-9]+)(?:-(?:(?<closing>[0-9]+):)?(?<end>[0-9]+))?"
PARTS = "(?=[a-g]{2})(?!ff)a?b?c?d?e?f?g?"
"""Two or more of a verse's lines, as in "Psalm 104:1ac". They are no book's name."""

_CHAPTER = "chapters?|chaps?|chs?"
_VERSE = "verses?|ver|vss?|vv?"
_SEE = "see|also|compare|cf"
_WORD_END = r"(?![\p{L}\p{M}])"

_ABBREVIATIONS = (
    "akjv amp ampc asv bbe bsb ceb cev cjb csb darby dra erv esv geneva gnb gnt gw hcsb isv jps kjv lbla leb lsb lsg "
    "lut lxx mev msg nab nabre nasb ncv net nirv niv nivuk njb nkjv nlt nrsv nrsvue ntv nvi oeb rsv rsvce rv rvr "
    "sblgnt tlb tniv tpt vulgate web wlc ylt"
)
_OTHER_NAMES = {
    "kjv": "av kjb kingjames kingjamesversion kingjamesbible authorizedversion authorisedversion",
    "asv": "americanstandardversion",
    "bsb": "bereanstandardbible",
    "esv": "englishstandardversion",
    "geneva": "gnv genevabible",
    "msg": "themessage",
    "nasb": "nas nasb95 nasb1995 newamericanstandardbible",
    "niv": "niv84 niv1984 newinternationalversion",
    "nkjv": "newkingjames newkingjamesversion",
    "nlt": "newlivingtranslation",
    "rv": "rv1909",
    "rvr": "rvr1960 rvr60 rv1960 rv60 reinavalera",
    "web": "worldenglishbible",
    "ylt": "youngsliteraltranslation",
}

_REWORDINGS = [
    (rf"(?:{_SEE}){_WORD_END}", ";"),
    # Both alternatives are given. A lone number after "or" may be a verse or a chapter, as after a semicolon.
    (r"(?<![a-z])or(?= ?[0-9]+[a-g]* ?-)", ","),
    (r"(?<![a-z])or", ";"),
    (r"and|&", ","),
    (rf"(?<=[0-9]){PARTS}(?![a-z])", ""),
    (rf"- ?(?:{_CHAPTER})[. ]*(?=[0-9]+ ?[:v])", "-"),
    (rf"(?<=[0-9])[ .]*(?=(?:{_CHAPTER}){_WORD_END})", ";"),
    (rf"(?:{_CHAPTER})[. ]*", "#"),
    # A space or a slash can part two references that each have a colon.
    (r"(?<=:[ 0-9,-]*[0-9][a-f]?)[.]?[ /]+(?=[0-9]+:)", ";"),
    (r"[ .,]*;[ .,;]*", ";"),
    (r"[ .]*,[ .,]*", ","),
    (rf"(?<=:[ 0-9,-]*[0-9][a-e]?)[,;](?:{_VERSE})[. ]*", ","),
    (r" (?=f)|(?<=f)[.]", ""),
]

PASSAGE_GRAMMAR: PassageGrammar = {
    "canonical": r"(?<book>[1-4]?[a-z]{2,3})\.(?<numbers>[0-9]+(?:\.[0-9]+)?(?:-[0-9]+(?:\.[0-9]+)?)?)",
    "quartetSpan": r"(?<start>127(?:\.[0-9]{1,3}){3})-(?:(?<closing>[0-9]{1,3})\.)?(?<end>[0-9]{1,3})",
    "opening": r"(?<name>[0-9]*[^0-9]+)(?<rest>[0-9].*)",
    # What may stand between two numbers of one book. Any other word starts the next book's name.
    "amongNumbers": rf"(?:(?:{PARTS}| ?[a-e]| ?ff?){_WORD_END})?"
    rf"(?:[^\p{{L}}]|(?:[a-e]?(?:and|to|through|thru|{_VERSE})|or|{_SEE}|{_CHAPTER}){_WORD_END})*",
    "afterBookNumber": r"[. ]{0,2}\p{L}.*",
    "afterNumbers": rf"(?:[ .,;:/|*&-]|(?:and|or|to|through|thru|{_SEE}){_WORD_END})+$",
    # A list needs a separator. Only a name of some length may touch the number before it, and only after a verse.
    "runsOn": r"[0-9]+\p{L}.*|.*[0-9][a-z]{1,2}(?![a-z]).*",
    # Where a colon comes before each verse, a space alone is not one more: "Psalm 25:8-9, 10 14".
    "lacksSeparator": r":[^;]*[0-9] +[0-9]",
    "start": rf"[0-9]+(?:(?:[ :.]+|[ ,]*(?:{_VERSE})[. ]*)[0-9]+)?",
    # They come before the rewordings of a single reference, and leave # before a number that must be a chapter.
    "rewordings": [{"pattern": pattern, "replacement": replacement} for pattern, replacement in _REWORDINGS],
    "beforeItem": r"(?<=.)(?=[,;])",
    "item": rf"(?<separator>[,;])?(?<mark>[#:])?{SPAN}(?<following>ff?)?",
    # "Mark 9/11" and "John 3..16" may each be one verse, or two chapters.
    "unclear": r"^[^:]*[0-9](?: ?/ ?|[:.][.])[0-9]+(?![0-9]| ?\p{L})",
    "beforeTranslation": r"(?<=[\p{Nd}\p{L}.])[ ,;(\[（–—-]+(?=\p{L})(?<=\p{Nd}.*)",
    "translations": {name: name for name in _ABBREVIATIONS.split()}
    | {name: usual for usual, names in _OTHER_NAMES.items() for name in names.split()},
}
