"""The catalogue's pages, and the table that its search reads. A library has a page for each letter."""

import unicodedata
from itertools import groupby
from typing import NamedTuple

import orjson

from generator.build.model import Site, Source
from generator.build.pages import pages
from generator.features.translations.tables import CatalogueEdition, CatalogueLanguage
from generator.output.files import Files
from generator.protocol import addresses


class Language(NamedTuple):
    tag: str
    english: str
    own: str
    sources: list[Source]

    @property
    def key(self) -> str:
        """Its English name's plain letters, by which it is filed."""
        letters = (each for each in unicodedata.normalize("NFKD", self.english.lower()) if "a" <= each <= "z")
        return "".join(letters) or "z"


def languages_of(site: Site) -> list[Language]:
    by_tag: dict[str, Language] = {}
    for source in sorted(site.sources, key=lambda each: (bool(each.superseded_by), each.metadata.name.casefold())):
        tag, _, english, own = site.language_of(source)
        by_tag.setdefault(tag, Language(tag, english, own, [])).sources.append(source)
    return sorted(by_tag.values(), key=lambda language: (language.key, language.tag))


def pages_of(site: Site) -> list[str]:
    letters = dict.fromkeys(language.key[0] for language in languages_of(site)) if site.is_library else {}
    return [addresses.TRANSLATIONS, *map(_page_of_letter, letters)]


def files(site: Site) -> Files:
    languages = languages_of(site)
    yield (addresses.TRANSLATIONS_TABLE,), orjson.dumps(list(map(_row, languages)))
    if not site.is_library:
        yield pages.site_page(site, addresses.TRANSLATIONS, "translations", groups=languages, letters={}, letter="")
        return
    by_letter = {letter: list(group) for letter, group in groupby(languages, lambda language: language.key[0])}
    letters = {letter: _page_of_letter(letter) for letter in by_letter}
    yield pages.site_page(site, addresses.TRANSLATIONS, "translations", groups=[], letters=letters, letter="")
    for letter, path in letters.items():
        values = {"groups": by_letter[letter], "letters": letters, "letter": letter}
        yield pages.site_page(site, path.removesuffix(".html"), "translations", **values)


def _page_of_letter(letter: str) -> str:
    """Under its file's own name, for which no host needs a rule."""
    return addresses.page_copy(f"{addresses.TRANSLATIONS}-{letter}")


def _row(language: Language) -> CatalogueLanguage:
    editions = [CatalogueEdition(id=each.id, name=each.metadata.name, verses=each.count) for each in language.sources]
    return CatalogueLanguage(tag=language.tag, english=language.english, own=language.own, editions=editions)
