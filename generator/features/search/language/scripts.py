"""What each script needs beyond Unicode's compatibility decomposition, which every word has been through by then."""

# These put no spaces between words, so each character is indexed, and a query is a run of them. They are the scripts
# that Unicode's line breaking leaves to a dictionary or breaks anywhere.
_UNSPACED_SCRIPTS = (
    "Han Hiragana Katakana Yi Thai Lao Khmer Myanmar Tai_Le New_Tai_Lue Tai_Tham Tai_Viet Javanese Balinese"
)
UNSPACED = "[ーｰ" + "".join(rf"\p{{sc={script}}}" for script in _UNSPACED_SCRIPTS.split()) + "]"

CLUSTER = (
    rf"(?:เเ|ເເ|{UNSPACED})"
    r"(?:\u17d2\p{L}|\u0e4d\p{M}*\u0e32|\u0ecd\p{M}*\u0eb2|[\p{M}\u0e33\u0eb3\uff9e\uff9f])*"
)
"""One such character with all that is written on it: marks, Khmer's subscripts, sara am and half-width voicing."""

OPTIONAL_MARKS = (
    r"\u0300-\u0303\u0305-\u036f\u0591-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed\u0711\u0730-\u074a"
)
"""Accents, and the vowel points of Hebrew, Arabic and Syriac. In other scripts a mark is part of the spelling."""

LETTERS = {
    **dict(zip("ςøłđıßæœ", [*"σoldi", "ss", "ae", "oe"], strict=True)),
    # Hebrew's final forms.
    **dict(zip("ךםןףץ", "כמנפצ", strict=True)),
    # Arabic, Persian and Urdu keyboards give different characters for one letter.
    **dict(zip("ٱىیکةۃہ", "اييكههه", strict=True)),
}

SEQUENCES = {
    # Unicode gave Malayalam's chillus their own characters late, and both encodings are in use.
    **{f"{consonant}\u0d4d\u200d": chillu for consonant, chillu in zip("ണനരലളക", "ൺൻർൽൾൿ", strict=True)},
    "\u0d46\u0d57": "\u0d57",
    # Khmer's subscript da and ta have one shape.
    "\u17d2ដ": "\u17d2ត",
    # Thai and Lao typists build sara ae and sara am from parts, with the tone before or after the ring.
    "เเ": "แ",
    "ເເ": "ແ",
    **{f"\u0e4d{tone}": f"{tone}\u0e4d" for tone in "\u0e48\u0e49\u0e4a\u0e4b"},
    **{f"\u0ecd{tone}": f"{tone}\u0ecd" for tone in "\u0ec8\u0ec9\u0eca\u0ecb"},
    # These are letters of their own in Cyrillic, so their marks must stay.
    "и\u0306": "й",
    "у\u0306": "ў",
    "і\u0308": "ї",
}

OLD_RUSSIAN = dict(zip("ѣіѳѵ", "еифи", strict=True))
"""The letters that the reform of 1918 replaced. It also dropped the hard sign at a word's end."""

KANA = {chr(point): chr(point - 0x60) for point in range(ord("ァ"), ord("ヶ") + 1)}
"""Katakana as hiragana, as Japanese search and sorting take them."""
