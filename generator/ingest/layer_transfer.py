"""Takes the markup for a source that is already in the corpus from the file that its text came from."""

from dataclasses import dataclass, replace

from generator.errors import InputError, some
from generator.scripture.edition import Edition
from generator.scripture.layer_types import with_layer
from generator.scripture.markup import HEADING, MARKUP, Mark


@dataclass(frozen=True)
class Transfer:
    edition: Edition
    """The source's text, with the markup as its only layer."""
    differing: list[str]
    """The verses whose marks were left out, as the source has other words there, or none."""


def transfer(source: str, held: Edition, marked: Edition) -> Transfer:
    """The source's text is never changed, so a mark is kept only where the two have the very same words."""
    if MARKUP.name not in marked.layers:
        raise InputError("The input has no markup. It comes from USFM, USX, USFX, OSIS, Zefania or a site's export.")
    texts = dict(marked.verses())
    others = [ref for ref, text in held.verses() if texts.get(ref, text) != text]
    shared = len([ref for ref, _ in held.verses() if ref in texts])
    if len(others) * 2 >= shared:
        found = f"{len(others):,} of the {shared:,} verses that both have differ" if shared else "they share no verse"
        raise InputError(f"This is not the text of {source}: {found}. Nothing was changed. {some(others)}".strip())
    kept: dict[str, list[Mark]] = {}
    differing: dict[str, None] = {}
    for ref, marks in marked.layers[MARKUP.name].chapters.items():
        for mark in marks:
            if fits(mark, ref, held, marked):
                kept.setdefault(ref, []).append(mark)
            else:
                differing[f"{ref}.{mark.verse or 'title'}"] = None
    return Transfer(with_layer(replace(held, layers={}), MARKUP, kept), list(differing))


def fits(mark: Mark, ref: str, held: Edition, marked: Edition) -> bool:
    ours, theirs = held.by_ref.get(ref), marked.by_ref[ref]
    if not ours or ours.text_at(mark.verse) is None:
        return False
    if mark.kind == HEADING:
        return [each for each in ours.headings if each[0] == mark.verse] == [
            each for each in theirs.headings if each[0] == mark.verse
        ]
    return MARKUP.survives_edit(mark) or ours.text_at(mark.verse) == theirs.text_at(mark.verse)
