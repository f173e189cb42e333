"""Which library works out a language's word forms. This module is light, as every build's plan imports it."""

from generator.model.edition import Metadata

_STEMMERS = (
    "ar:arabic ca:catalan cs:czech da:danish de:german el:greek eo:esperanto es:spanish et:estonian eu:basque "
    "fa:persian fi:finnish fr:french ga:irish hi:hindi hu:hungarian hy:armenian id:indonesian it:italian "
    "lt:lithuanian ne:nepali nl:dutch no:norwegian pl:polish pt:portuguese ro:romanian ru:russian sr:serbian "
    "st:sesotho sv:swedish ta:tamil tr:turkish yi:yiddish"
)
SNOWBALL = dict(pair.split(":") for pair in _STEMMERS.split())
"""The name of each language's stemmer, by its code."""
_TREATED_AS = {"hbo": "he", "nb": "no", "nn": "no", "yue": "zh", "lzh": "zh", "hak": "zh", "nan": "zh"}


def code(metadata: Metadata) -> str:
    """The shortest code of the language whose rules apply: `es` for `spa` and for `es-MX`."""
    if metadata.is_english:
        return "en"
    import langcodes

    if not langcodes.tag_is_valid(metadata.language):
        return "und"
    language = langcodes.Language.get(metadata.language).prefer_macrolanguage().language or "und"
    return _TREATED_AS.get(language, language)


def library_versions(metadata: Metadata) -> dict[str, str]:
    """Another version of one of these may give another index."""
    if code(metadata) not in SNOWBALL:
        return {}
    from importlib.metadata import PackageNotFoundError, version

    # snowballstemmer hands its work to PyStemmer where that is installed. Each has the version of Snowball's rules.
    try:
        return {"Snowball": version("PyStemmer")}
    except PackageNotFoundError:
        return {"Snowball": version("snowballstemmer")}
