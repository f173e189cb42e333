"""What people type around the words that they seek. The patterns are read without regard to letter case."""

from generator.protocol.references.grammar import rewrites

_BOOK = r"(?:the )?(?:holy )?(?:bible|scriptures?|(?:old|new) testament)"
_VERSES = r"(?:(?:bible|scripture) (?:verses?|passages?|quotes?|readings?|stor(?:y|ies))|verses?|passages?|scriptures?)"
_ABOUT = r"(?:about|on|for|regarding|concerning|of)"
_ENGLISH = (
    rf"^(?:what|where|how) (?:does|do|did) (?:{_BOOK}|god|jesus) "
    rf"(?:have to )?(?:says?|teach|tell us|think|talk|speak|mention|define|view)(?: us)?(?: {_ABOUT})? ",
    rf"^(?:what )?{_BOOK} (?:says?|teach(?:es)?|teaching|view) {_ABOUT} ",
    r"^(?:(?:please|show|give|find|me|i|need|want|what|are|is|there|any|some|an?|the|best|good|top|encouraging) )*"
    rf"{_VERSES} (?:{_ABOUT}|to help with|that (?:talks?|speaks?) {_ABOUT}|dealing with|to|(?=when|where)) ?\b",
    rf"^(?:where in {_BOOK} (?:is|does it say)|biblical (?:view|teaching|advice) {_ABOUT}|bible {_VERSES}) ",
    r"^is it (?:a sin|wrong|ok|okay) to |^is (?=.* a sin\??$)|(?<=^is .*) a sin\??$",
    rf" (?:(?:in|according to) (?:the )?bible|(?:bible )?verses?|bible {_VERSES})[ ?.]*$",
)
_BY_LANGUAGE = {
    "en": "|".join(_ENGLISH),
    "es": r"^¿? ?(?:qu[eé] dice la biblia|vers[ií]culos?(?: b[ií]blicos?)?) (?:sobre|acerca del?|del?|para) ",
    "pt": r"^(?:o que a b[ií]blia (?:diz|fala)|vers[ií]culos?(?: b[ií]blicos?)?) (?:sobre|de|para) ",
    "fr": r"^(?:que dit la bible|versets?(?: bibliques?)?) (?:sur|à propos d[eu]|pour) ",
    "de": r"^(?:was sagt die bibel|bibelverse?|bibelstellen?) (?:über|zum thema|zu[mr]?) ",
    "ru": r"^(?:что (?:библия говорит|говорит библия)|стихи(?: из библии)?) (?:об?|про) ",
    "zh": r"^(?:[圣聖][经經](?:怎[么麼]|如何)(?:[说說讲講]|看待?)|[关關][于於](?=.+的[经經]文))|的[经經]文$",
}

CONTRACTIONS = rewrites(
    [
        ("(?<=\\b[Cc]an)['’]t\\b", "not"),
        ("\\b[Ww]on['’]t\\b", "will not"),
        ("\\b[Ss]han['’]t\\b", "shall not"),
        ("n['’]t\\b", " not"),
        ("(?<=\\b[Ii])['’]m\\b", " am"),
        ("['’]ll\\b", " will"),
        ("['’]re\\b", " are"),
        ("['’]ve\\b", " have"),
    ]
)
"""For an English text that has none."""


def pattern(language: str) -> str:
    """Empty for a language whose questions we do not know."""
    return _BY_LANGUAGE.get(language, "")
