"""Finds the book that a name means."""

from generator.model.aliases import key, spelling
from generator.protocol.references.patterns import compiled
from generator.protocol.tables import CanonTable, SourceTable


def _listed(name: str, canon: CanonTable, outline: SourceTable) -> list[str]:
    # The canonical form, as in jn.3.16-18, means the same in every source.
    if name.endswith(".") and name[:-1] in canon["books"]:
        return [name[:-1]]
    for table in (outline, canon):
        for form in (name.strip(" ."), spelling(name), key(name)):
            if book := table["names"].get(form):
                return [book]
            if books := table.get("ambiguous", {}).get(form):
                return books
    return []


def exact(name: str, canon: CanonTable, outline: SourceTable) -> str | None:
    books = _listed(name, canon, outline)
    return books[0] if len(books) == 1 else None


def bare(name: str, canon: CanonTable) -> str:
    """A name's key, without words such as "Gospel of" before it or "chapter" after it."""
    before, after = compiled(canon["grammar"]["beforeName"]), compiled(canon["grammar"]["afterName"])
    return str(after.sub("", key(before.sub("", name))))
