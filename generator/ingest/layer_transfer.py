"""Takes a layer for a source that is already in the corpus from another copy of its text."""

from dataclasses import dataclass, replace
from typing import Any

from generator.errors import InputError
from generator.model.edition import Chapter, Edition
from generator.model.layer_types import with_layer
from generator.model.layers import LayerType, R
from generator.model.markup import HEADING, INNER_HEADING, MARKUP, Mark
from generator.model.naming import some_places
from generator.model.words import WORDS

_ORIGINS = {
    MARKUP.name: "It comes from a marked-up text, such as USFM, OSIS or an app's module, or from a site's export.",
    WORDS.name: "They come from the word tags of a text such as USFM, OSIS or an app's module, or of a Greek text.",
}


@dataclass(frozen=True)
class Transfer:
    edition: Edition
    """The source's text, with the new layer as its only one."""
    differing: list[str]
    """The verses whose rows were left out, as the source has other words there, or none."""


def transfer(kind: LayerType[R], source: str, held: Edition, given: Edition, attribution: str = "") -> Transfer:
    """The source's text is never changed, so a row is kept only where the two have the very same words."""
    if kind.name not in given.layers:
        raise InputError(f"The input has no {kind.name} to keep in a layer. {_ORIGINS[kind.name]}")
    texts = dict(given.verses())
    others = [ref for ref, text in held.verses() if texts.get(ref, text) != text]
    shared = len([ref for ref, _ in held.verses() if ref in texts])
    if len(others) * 2 >= shared:
        found = f"{len(others):,} of the {shared:,} verses that both have differ" if shared else "they share no verse"
        raise InputError(
            f"This is not the text of {source}: {found}. Nothing was changed. {some_places(others)}".strip()
        )
    kept, differing = fitting_rows(kind, held, given)
    attribution = attribution or given.layers[kind.name].attribution
    return Transfer(with_layer(replace(held, layers={}), kind, kept, attribution), differing)


def fitting_rows(kind: LayerType[R], held: Edition, given: Edition) -> tuple[dict[str, list[R]], list[str]]:
    """The rows of `given` that are true of `held` too, by chapter, and the verses of those that are not."""
    kept: dict[str, list[R]] = {}
    differing: dict[str, None] = {}
    for ref, rows in given.layers[kind.name].chapters.items():
        for row in rows:
            if _fits(kind, row, ref, held, given):
                kept.setdefault(ref, []).append(row)
            else:
                differing[f"{ref}.{row.verse or 'title'}"] = None
    return kept, list(differing)


def _fits(kind: LayerType[Any], row: Any, ref: str, held: Edition, given: Edition) -> bool:
    ours, theirs = held.by_ref.get(ref), given.by_ref[ref]
    if not ours or ours.text_at(row.verse) is None:
        return False
    if isinstance(row, Mark) and row.kind == HEADING:
        return [each for each in ours.headings if each[0] == row.verse] == [
            each for each in theirs.headings if each[0] == row.verse
        ]
    if isinstance(row, Mark) and row.kind == INNER_HEADING and _has_moved(row, ours, theirs):
        return False
    return kind.survives_edit(row) or ours.text_at(row.verse) == theirs.text_at(row.verse)


def _has_moved(heading: Mark, ours: Chapter, theirs: Chapter) -> bool:
    """A source that an earlier release pinned has such a heading before the next verse, and would show it twice."""
    return any(n > heading.verse and text == heading.text for n, text in set(ours.headings) - set(theirs.headings))
