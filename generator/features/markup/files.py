"""A source's markup and annotations as files: one for each chapter, from which a resolver cuts verses and ranges."""

from collections.abc import Sequence

import orjson

from generator.build.files.scripture import Scripture
from generator.features.markup import annotations
from generator.model.canon import Book
from generator.model.markup import MARKUP
from generator.output.files import Files
from generator.protocol import addresses
from generator.protocol.documents import Json


def files(scripture: Scripture, books: Sequence[Book]) -> Files:
    source, edition = scripture.source, scripture.edition
    markup = edition.layers.get(MARKUP.name)
    for ref in (chapter.ref for book in books for chapter in edition.books[book]):
        marks = markup.json_rows(ref) if markup else []
        if markup:
            document = {"ref": ref, "source": source.id, MARKUP.key: marks}
            yield (source.prefix + addresses.layer(MARKUP.name, ref),), orjson.dumps(document)
        # A compact source leaves these to the resolver, as it does its verses.
        if source.has_annotations and not source.compact:
            notes = annotations.document(ref, source.id, marks, _accepted(scripture, ref))
            yield (source.prefix + addresses.layer(addresses.ANNOTATIONS, ref),), orjson.dumps(notes)


def _accepted(scripture: Scripture, ref: str) -> list[Json]:
    if ref not in scripture.edition.notes_by_chapter:
        return []
    from generator.build.pages import notes

    return notes.annotations(scripture.source, scripture.edition.notes_by_chapter[ref])
