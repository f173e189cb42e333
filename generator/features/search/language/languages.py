"""Which library works out a language's word forms. This module is light, as every build's plan imports it."""

from generator.model.edition import Metadata

_SNOWBALL_CODES = "ar ca cs da de el eo es et eu fa fi fr ga hi hu hy id it lt ne nl no pl pt ro ru sr st sv ta tr yi"
SNOWBALL = frozenset(_SNOWBALL_CODES.split())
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
    language = code(metadata)
    if language != "zh" and language not in SNOWBALL:
        return {}
    from importlib.metadata import version

    name = "OpenCC" if language == "zh" else "PyStemmer"
    return {name: version(name)}
