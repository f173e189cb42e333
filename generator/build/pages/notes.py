"""A source's accepted notes, as its annotations list them and its pages show them."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from generator.build.model import Site, Source
from generator.build.pages.reading import Numeral
from generator.model.notes import NoteDocument
from generator.protocol import addresses
from generator.protocol.documents import Json

SHOWN_OF_A_KEY = 17
"""After the five characters that all keys share, these are 72 bits: too many for an impostor to match."""

_ITEM = Markup(
    '<li data-note="{action}"><a href="#v{verse}">{number}</a> <p dir="auto">{text}</p> '
    '<a href="{record}"><code dir="ltr">{author}…</code></a></li>\n'
)


def annotations(source: Source, notes: Iterable[NoteDocument]) -> list[Json]:
    return [
        {
            "id": f"{source.id}:{note['ref']}:{note['action']}",
            "kind": "note",
            "ref": note["ref"],
            "start": 0,
            "text": note["text"],
            "source": source.id,
            "author": note["author"],
            "action": note["action"],
        }
        for note in notes
    ]


def html(site: Site, source: Source, notes: Sequence[NoteDocument], numeral: Numeral) -> Markup:
    """The items of a list. This is not a template, so that a site's own design cannot misquote a note."""
    if not source.records:
        return Markup()
    return Markup().join(
        _ITEM.format(
            action=note["action"],
            verse=_verse(note),
            number=numeral(_verse(note)),
            text=note["text"],
            record=site.path + addresses.dht(source.records.notes_dna, "record", note["action"]),
            author=note["author"][:SHOWN_OF_A_KEY],
        )
        for note in notes
    )


def _verse(note: NoteDocument) -> str:
    return note["ref"].rpartition(".")[2]
