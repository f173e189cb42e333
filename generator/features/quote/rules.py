"""What the quotation check knows. It reaches the resolver through the site table.

docs/reference/queries.md has the rules.
"""

from generator.features.quote import MAX_CHARACTERS
from generator.features.quote.tables import QuoteLanguage, QuoteLimits, Quoting
from generator.protocol.feature import Constants
from generator.protocol.references.grammar import rewrites

_NEGATIONS = {
    "en": "not no never neither nor none nothing nobody nowhere noone nought naught nay cannot "
    "except unless lest without",
    "es spa": "no ni nunca jamás nada nadie ningún ninguno ninguna tampoco sin excepto",
    "pt por": "não nem nunca jamais nada ninguém nenhum nenhuma tampouco sem exceto senão",
    "fr fra fre": "ne n pas point jamais rien ni aucun aucune nul nulle non sans sauf",
    "it ita": "non né mai niente nulla nessuno nessuna neppure nemmeno senza eccetto",
    "ro ron rum": "nu n nici niciodată nimic nimeni fără",
    "la lat": "non ne nec neque numquam nunquam nemo nihil nullus nulla nullum noli nolite nisi sine",
    "de deu ger": "nicht nichts nie niemals nimmer nimmermehr niemand kein* weder ohne außer",
    "nl nld dut": "niet niets nooit nimmer niemand geen geenszins noch zonder tenzij",
    "sv swe": "inte icke ej aldrig ingen inget inga intet ingenting varken utan",
    "da dan no nb nn nor nob nno": "ikke ikkje ej aldrig aldri ingen intet ingenting hverken verken uden uten",
    "pl pol": "nie ani nigdy nic nikt żaden żadna żadne bez",
    "ru rus": "не ни нет никогда никто ничто ничего нельзя без кроме",
    "uk ukr": "не ні ані ніколи ніхто ніщо нічого немає нема без крім",
    "el ell gre grc": "ου ουκ ουχ ουχι μη μην ουδε μηδε ουτε μητε ουδεις ουδεν μηδεις μηδεν ουκετι μηκετι ουποτε "
    "ουδεποτε δεν χωρις",
    "he heb hbo": "לא ולא לוא אל ואל אין ואין בל בלי לבלתי פן",
    "ar ara arb": "لا ولا فلا لم ولم فلم لن ولن فلن ليس وليس ليست غير إلا بدون",
    "hi hin": "नहीं न मत बिना",
    "id ind ms msa zlm": "tidak tiada tak bukan jangan janganlah belum tanpa kecuali",
    "tl tgl fil": "hindi huwag wala walang di maliban",
    "vi vie": "không chẳng đừng",
    "zh zho chi cmn yue lzh": "不 没 沒 无 無 未 非 勿 莫 毋 别 別",
    "ja jpn": "ない なかっ なく ません ず",
    "ko kor": "아니* 않* 못* 없* 말라* 말고 말며 안",
    "th tha": "ไม่ อย่า มิได้",
}
"""By a language's codes. A closing * stands for any ending. The lists are model-written."""

_CONTRASTS = {
    "en": "but howbeit nevertheless whereas",
    "es": "pero mas empero sino",
    "pt": "mas porem",
    "fr": "mais",
    "it": "ma",
    "de": "aber sondern",
    "nl": "maar",
    "ru": "но",
    "zh": "但 却 卻",
}
"""Words that set a clause against the one before it, without their accents."""

_ENGLISH_SPELLINGS = [("v", "u"), ("j", "i"), (r"\bshew", "show"), ("(?<=\n)þe?(?=\n)", "the")]
"""No two English words differ only in these."""

_CONSONANT = "[b-df-hj-np-tv-z]"
_OLD_ENGLISH_SPELLINGS = [
    (r"(?<=\b(?:[bhmwy]|sh)e)e\b", ""),
    (r"(?<=\b[dglns]o)e\b", ""),
    ("(?<=bel)ee", "ie"),
    (r"(?<=\b[dny])eer", "ear"),
    ("(?<=[a-z]{4}h)eard", "erd"),
    (r"\bonely", "only"),
    ("dement", "dment"),
    ("(?<=[a-z])y", "i"),
    (r"(?<=[a-z]{2}i)e(?=s?\b)", ""),
    # A silent e stays after one short syllable, where it tells "hate" from "hat".
    (rf"e(?=s?\b)(?<=[a-z]{{2}}{_CONSONANT}e)(?<!\b{_CONSONANT}{{0,3}}[aeiou]{_CONSONANT}e)", ""),
    # A second s may be a plural, or make "princess" of "princes".
    (r"(?<=[a-z][aeiou])([b-df-hj-np-rtv-z])(?=\1)", ""),
    (r"ness\b", "nes"),
]
"""These may join two real words, such as "later" and "latter", so they count only for a word that the edition lacks."""

_LIMITS: QuoteLimits = {
    # Later ones are read as punctuation.
    "ellipses": 20,
    # A request has 50 reads: 5 of tables (one for MCP), 16 of vocabularies, 3 that list editions, and these two.
    "lookups": 12,
    "chapters": 14,
    # On a site with other editions, at least so many of the look-ups are kept for their wordings.
    "wordingLookups": 4,
    # A longer citation is searched through the index, and not read whole.
    "citedChapters": 4,
    "citedWords": 3500,
    # The places that are compared, and the chapters that may be read before other editions have their turn.
    "candidates": 6,
    "ownChapters": 10,
    "editions": 6,
    # The work of one request: words of scripture read, pairs of words aligned, and look-ups among a word's places.
    "words": 4000,
    "pairs": 40_000,
    "probes": 16_000,
    # With no ellipsis, a negation counts as cut off if it is at most this many words before or after the quotation.
    "negationBefore": 3,
    "negationAfter": 2,
    # What an altered quotation shares with the cited passage, or else with any other. Many words need no citation.
    "citedPercent": 45,
    "uncitedPercent": 66,
    "uncitedWords": 4,
    "manyWords": 12,
    # The percentage points by which the cited place, and the edition that was asked, are each preferred.
    "preference": 10,
}


# A negation after one of the verbs belongs to it, and not to the quoted subject: "whosoever believeth should not".
_ENGLISH_CLAUSE_OPENERS = "and but or nor for that which who whom whose because when if shall should will would may can"


def _language(codes: str, negations: str) -> QuoteLanguage:
    language: QuoteLanguage = {"codes": codes.split(), "negations": negations.split()}
    if contrasts := _CONTRASTS.get(language["codes"][0]):
        language["contrasts"] = contrasts.split()
    if codes == "en":
        language["clauseOpeners"] = _ENGLISH_CLAUSE_OPENERS.split()
        language["coordinators"] = ["and", "but"]
        language["spelling"] = {
            "signs": rewrites([("&", " and ")]),
            "same": rewrites(_ENGLISH_SPELLINGS),
            "old": rewrites(_OLD_ENGLISH_SPELLINGS),
            "oldWords": ["bee", "doe", "wee", "borne"],
        }
    return language


QUOTING: Quoting = {
    "limits": _LIMITS,
    "ellipsis": r"[…⋯]|\.[ \u00a0]?\.[ \u00a0]?\.",
    "ignoredMarks": r"[\[\]\u0335\u0336]|~~|</?(?:s|del|strike)>",
    "clauseEnd": "[,;:.?!()—，。；：？！、،؛؟।\u0387·׃]",
    "clauseStop": "[;:；：؛\u0387·]",
    "sentenceEnd": "[.?!。？！؟।׃]",
    "struckOut": r"~~.+?~~|<(?:s|del|strike)>.*?</(?:s|del|strike)>|(?:.[\u0335\u0336])+",
    "contraction": "[nN]['’][tT]$",
    "languages": [_language(codes, negations) for codes, negations in _NEGATIONS.items()],
    "messages": {
        "exact": "The quotation matches {display} in {source}.",
        "altered": "The quotation differs from {display} in {source}.",
        "altered_elsewhere": "The quotation is not at the cited place. It is nearest to {display} in {source}, "
        "but differs from it.",
        "elsewhere": "The quotation is not at the cited place. It matches {display} in {source}.",
        "runs_on": "The quotation runs on past the cited place, to {last}. It matches {display} in {source}.",
        "altered_runs_on": "The quotation runs on past the cited place, to {last}. "
        "It differs from {display} in {source}.",
        "starts_earlier": "The quotation starts before the cited place. It matches {display} in {source}.",
        "altered_starts_earlier": "The quotation starts before the cited place. It differs from {display} in {source}.",
        "other_edition": "The quotation is from another edition. It matches {display} in {source}.",
        "not_found": "Nothing like the quotation was found in {source}.",
    },
}


def constants() -> Constants:
    return {"quoting": QUOTING, "limits": {"quoteCharacters": MAX_CHARACTERS}}


def client_constants() -> Constants:
    """A client does not believe a site on how words are cut and spelt."""
    from generator.features.search.language import likeness

    return {"spelling": likeness.own_rules()}
