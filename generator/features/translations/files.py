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
    return [addresses.catalogue_page("", letter) for letter in ("", *letters)]


def files(site: Site) -> Files:
    languages = languages_of(site)
    yield (addresses.TRANSLATIONS_TABLE,), orjson.dumps(list(map(_row, languages)))
    yield from _pages(site, languages, "", site.default)
    first_sources = {pages.other_language(site, site.languages(each)): each for each in reversed(site.sources)}
    for tag, source in sorted(first_sources.items()):
        yield from _pages(site, languages, tag, source) if tag else ()


def _pages(site: Site, languages: list[Language], tag: str, source: Source) -> Files:
    """In the site's language, or in that of `tag`. The links at their top lead to `source`."""
    initials = groupby(languages, lambda language: language.key[0]) if site.is_library else ()
    by_letter = {letter: list(group) for letter, group in initials}
    letters = {letter: addresses.catalogue_page(tag, letter) for letter in by_letter}
    for letter, groups in {"": [] if by_letter else languages, **by_letter}.items():
        path = addresses.catalogue_page(tag, letter).removesuffix(".html")
        values = {"groups": groups, "letters": letters, "letter": letter, "is_a_copy": bool(tag)}
        yield pages.site_page(
            site,
            path,
            "translations",
            site.languages(source) if tag else (site.language,),
            home=site.path + source.prefix,
            **values,
        )


def _row(language: Language) -> CatalogueLanguage:
    editions = [CatalogueEdition(id=each.id, name=each.metadata.name, verses=each.count) for each in language.sources]
    return CatalogueLanguage(tag=language.tag, english=language.english, own=language.own, editions=editions)
