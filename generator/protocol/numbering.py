"""Carries verses from one numbering scheme to another, by way of the original, as edge/numbering/ does."""

from collections.abc import Iterable

from generator.model.schemes import Place
from generator.protocol.edition_tables import Scheme


def translate(places: Iterable[Place], origin: Scheme, target: Scheme) -> list[Place]:
    """The same words' numbers in `target`, in order. An edition may lack some, so the caller checks each."""
    if origin is target:
        return sorted(places)
    originals = {original for place in places for original in to_original(place, origin)}
    return sorted({place for original in originals for place in from_original(original, target)})


def to_original(place: Place, scheme: Scheme) -> list[Place]:
    """A verse keeps its number unless a shift moves it. A title is placed only by a shift."""
    return _shifted(place, scheme) or ([place] if place.verse else [])


def from_original(original: Place, scheme: Scheme) -> list[Place]:
    places = [
        Place(book, shift["chapter"], verse)
        for book, shifts in scheme.items()
        for shift in shifts
        if shift["toChapter"] == original.chapter and shift["toBook"] == original.book
        if shift["first"] <= (verse := original.verse - shift["toFirst"] + shift["first"]) <= shift["last"]
    ]
    is_moved = any(place.book == original.book for place in places) or _shifted(original, scheme)
    return places if is_moved or not original.verse else [*places, original]


def _shifted(place: Place, scheme: Scheme) -> list[Place]:
    return [
        Place(shift["toBook"], shift["toChapter"], shift["toFirst"] + place.verse - shift["first"])
        for shift in scheme.get(place.book, ())
        if shift["chapter"] == place.chapter and shift["first"] <= place.verse <= shift["last"]
    ]
