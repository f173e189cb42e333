"""The schema of the table that the catalogue's search reads."""

from typing import TypedDict


class CatalogueEdition(TypedDict):
    id: str
    name: str
    verses: int


class CatalogueLanguage(TypedDict):
    """An item of tables/translations.json. `own` is empty if the language's own name is not known."""

    tag: str
    english: str
    own: str
    editions: list[CatalogueEdition]
