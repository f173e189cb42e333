"""What a list of passages looks like, as data. It adds to the grammar of a single reference in grammar.py."""

from generator.protocol.tables import PassageGrammar

SPAN = r"(?:(?<opening>[0-9]+):)?(?<start>[0-9]+)(?:-(?:(?<closing>[0-9]+):)?(?<end>[0-9]+))?"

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
    (r"and|&", ","),
    (rf"- ?(?:{_CHAPTER})[. ]*(?=[0-9]+ ?[:v])", "-"),
    (rf"(?<=[0-9])[ .]*(?=(?:{_CHAPTER}){_WORD_END})", ";"),
    (rf"(?:{_CHAPTER})[. ]*", "#"),
    # A space or a slash can part two references that each have a colon.
    (r"(?<=:[ 0-9,-]*[0-9][a-f]?)[.]?[ /]+(?=[0-9]+:)", ";"),
    # Lectionaries part verses with a stop: "Luke 14:1.7-11".
    (r"(?<=^[0-9]+:[0-9]+)[.](?=[0-9]+[a-e]?(?:-[0-9]+)?$)", ","),
    (r"[ .,]*;[ .,;]*", ";"),
    (r"[ .]*,[ .,]*", ","),
    (rf"(?<=:[ 0-9,-]*[0-9][a-e]?)[,;](?:{_VERSE})[. ]*", ","),
    (r"(?<=[0-9])(?:abc?|bcd?|cd)(?![a-z])", ""),
    (r" (?=f)|(?<=f)[.]", ""),
]

PASSAGE_GRAMMAR: PassageGrammar = {
    "canonical": r"(?<book>[1-4]?[a-z]{2,3})\.(?<numbers>[0-9]+(?:\.[0-9]+)?(?:-[0-9]+(?:\.[0-9]+)?)?)",
    "quartetSpan": r"(?<start>127(?:\.[0-9]{1,3}){3})-(?:(?<closing>[0-9]{1,3})\.)?(?<end>[0-9]{1,3})",
    "opening": r"(?<name>[0-9]*[^0-9]+)(?<rest>[0-9].*)",
    # What may stand between two numbers of one book. Any other word starts the next book's name.
    "amongNumbers": rf"(?:(?:abc?|bcd?|cd| ?[a-e]| ?ff?){_WORD_END})?"
    rf"(?:[^\p{{L}}]|(?:[a-e]?(?:and|to|through|thru|{_VERSE})|{_SEE}|{_CHAPTER}){_WORD_END})*",
    "afterBookNumber": r"[. ]{0,2}\p{L}.*",
    "afterNumbers": rf"(?:[ .,;:/|*&-]|(?:and|to|through|thru|{_SEE}){_WORD_END})+$",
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
