"""The patterns that read a reference in the reader's own form. They see lower-case text, decomposed by NFKD."""

import unicodedata

from generator.protocol.tables import PlainFormGrammar

_AFTER, _BEFORE = "(?<=[0-9])", "(?=[0-9])"
PART_WORDS = {
    "ar": ("(?:ال)?[إأا]صحاح|(?:ال)?فصل", "(?:ال)?آي(?:ة|ات)"),
    "de": ("kapitel|kap", "versen|vers"),
    "es": ("cap[íi]tulos?|caps?", "vers[íi]culos?|versos?"),
    "fr": ("chapitres?", "versets?"),
    "hi": ("अध्याय", "पद|वचन|आयत"),
    "pt": ("cap[íi]tulos?|caps?", "vers[íi]culos?|versos?"),
    "ru": ("глав[аы]|гл", "стихи?|ст"),
}
"""The words for a chapter and for a verse, by language. The embed reads them too."""
_CHAPTER, _VERSE = (f"(?:{'|'.join(dict.fromkeys(words))})" for words in zip(*PART_WORDS.values(), strict=True))
_COUNTED_CHAPTER, _COUNTED_VERSE = "(?:章|篇|장|편)", "(?:節|节|절)"
_NOT_A_NUMBERED_BOOK = r"(?![1-5]\.? ?(?!and |ff?(?!\p{L}))\p{L}[\p{L}\p{M}]*\.? ?[0-9])"
_NO_VERSE_YET = r"(?:(?![0-9][a-f]? ?[:./] ?[0-9]|[0-9][ ,]*v).)*?"
_HAN_NUMERAL = "[〇零一二三四五六七八九十百]{1,6}"
_A_NAME = r"(?<!\p{L})(?!(?:and|or|to|thru|through|verses?|ver|vss?|vv|ff)(?!\p{L}))\p{L}[\p{L}\p{M}]+\.? ?"
_TO_THE = "(?<=[0-9])[a-e]? ?(?:-|to) ?(?:the )?"

_WORDING = [
    ("[、،٫]", ","),
    ("؛", ";"),
    ("。", "."),
    ("[《》〈〉「」]", ""),
    # 约翰1书 is 约翰一书.
    *((f"(?<=翰){digit}(?=[书書])", numeral) for digit, numeral in zip("123", "一二三", strict=True)),
    # A verse's first or second half.
    (rf"(?<=[0-9]{_COUNTED_VERSE}?) ?(?:[上中下]半?{_COUNTED_VERSE}?|상반절|하반절|상|하)(?!\p{{L}}| ?[0-9])", ""),
    (f"{_AFTER}[∶ः]", ":"),
    (f"第 ?{_BEFORE}", " "),
    (f"{_AFTER} ?{_COUNTED_CHAPTER} ?{_BEFORE}", ":"),
    (f"{_AFTER} ?(?:{_COUNTED_CHAPTER}|{_COUNTED_VERSE})", ""),
    (f"{_AFTER} ?[〜至到] ?{_BEFORE}", "-"),
    (rf"{_AFTER} {_CHAPTER}(?![\p{{L}}\p{{M}}])[., ]*{_BEFORE}", ":"),
    (rf",? {_CHAPTER}\.? ?{_BEFORE}", " "),
    (rf"{_AFTER} (?:{_CHAPTER}|{_VERSE})\.?(?=$|;)", ""),
    (rf"{_AFTER}(?: {_CHAPTER})?[ ,:]*{_VERSE}\.? ?{_BEFORE}", ":"),
    # It is also the name of Numbers, so it means "verse" only between a chapter alone and a verse alone.
    (r"(?<=\p{L} ?[0-9]+),? (?:ال)?(?:عدد|أعداد|اعداد) ?(?=[0-9]+(?![0-9]|[:.][0-9]))", ":"),
    (f"{_AFTER} (?:al?|à|au|até|bis|по|до|إلى|से) {_BEFORE}", "-"),
    (f"{_AFTER} (?:y|e|et|und|и|و|और) ", " and "),
    (rf"{_AFTER} (?:ou?|oder|или|أو|या) ", " or "),
    # An alternative in brackets, and the star by which a lectionary offers a shorter reading.
    (rf"{_AFTER}(?:[a-g]*,? ?[(\[](?=or )|\*)", " "),
    (rf"{_TO_THE}end of (?:chapter |ch\.? ?)?(?<chapter>[0-9]+)", "-$<chapter>:1ff"),
    (r"(?<=- ?[0-9]+[:.])end(?!\p{L})", "1ff"),
    (rf"{_TO_THE}end(?!\p{{L}})", "ff"),
    ("(?<=[0-9][:,.][0-9]{1,3}) ?ss(?=$|[;,]|[.]$)", "ff"),
    ("(?<=[0-9][:,.][0-9]{1,3}) ?s(?=$|[;,]|[.]$)", "f"),
    ("^ +| +$| (?= )", ""),
]


def _decomposed(pattern: str) -> str:
    """A letter with a mark becomes two characters, which cannot stand in brackets."""
    spelt_out = pattern.replace("[íi]", "(?:í|i)").replace("[إأا]", "(?:إ|أ|ا)")
    return unicodedata.normalize("NFD", spelt_out)


PLAIN_FORM: PlainFormGrammar = {
    "hanChapter": rf"(?<![\p{{L}} ])(?<name>[\p{{L}} ]*?)(?<numeral>{_HAN_NUMERAL})(?<colon>:?)"
    "(?=(?<verse>[0-9]{1,3})(?![0-9]| ?[:.] ?[0-9]| ?[章篇v]))",
    "hanNumber": f"{_HAN_NUMERAL}(?=[章篇節节]|[至到-]{_HAN_NUMERAL}[章篇節节])",
    "hanDigits": "〇一二三四五六七八九",
    "wording": [{"pattern": _decomposed(pattern), "replacement": plain} for pattern, plain in _WORDING],
    "roman": r"(?<=[ .;-])(?=[ivxlc])(?<numeral>c?(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3}))"
    r"(?:(?<verse>[.:,] ?| )(?=[0-9])|(?=\.?$|\.?;|-))",
    "commaFirst": rf"(?<name>{_NO_VERSE_YET}|.*?{_A_NAME})(?<![0-9])(?<chapter>[0-9]+) ?,(?<space> ?)"
    f"{_NOT_A_NUMBERED_BOOK}(?<rest>[0-9].*)",
    "chapterComma": f"{_AFTER},{_NOT_A_NUMBERED_BOOK}{_BEFORE}",
    "spacedChapterComma": f"{_AFTER} ?, ?{_NOT_A_NUMBERED_BOOK}{_BEFORE}",
    "twoPsalms": r"(?<![0-9:.,-])(?<one>[0-9]{1,3})[ab]?(?<gap>,? ?[(\[])(?<other>[0-9]{1,3})[ab]?[)\]]",
    "secondNumbers": r"[:.](?<first>[0-9]+)[a-g]*(?:-(?<last>[0-9]+)[a-g]*)? ?"
    r"[(\[](?<otherChapter>[0-9]+[:.])?(?<otherFirst>[0-9]+)[a-g]*(?:-(?<otherLast>[0-9]+)[a-g]*)?[)\]]",
    # Verses that a lectionary lets the reader leave out: "Luke 2:1-14 (15-20)", "John 1:(1-9), 10-18".
    "optionalVerses": [
        {"pattern": pattern, "replacement": plain}
        for pattern, plain in [
            (rf"(?<=[0-9][:.] ?)[(\[]{_BEFORE}", ""),
            (r"(?<=[0-9][:.] ?[0-9][^\p{L}]*(?:[a-g]+[^\p{L}]*)*),? ?[(\[](?=[0-9][-0-9a-g:., ]*[)\]])", ","),
            (rf"(?<=[0-9][a-g]*)[)\]] ?{_BEFORE}", ","),
            (r"(?<=[0-9][a-g]*)[)\]]", ""),
        ]
    ],
    "dottedVerses": r"(?<chapter>[0-9]+):(?<verses> ?[0-9]+[a-g]*"
    r"(?:(?:-|, ?|[./] ?| and )[0-9]+[a-g]*(?![0-9:]|\.? ?(?!and |or |ff?\b)\p{L}))+)",
    "verseDot": rf"(?<=:(?:[0-9a-f ,.-]| and )*[0-9][a-f]{{0,2}})\. ?{_NOT_A_NUMBERED_BOOK}{_BEFORE}",
}
