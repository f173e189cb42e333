"""A source's words layer as files: packs of its rows, and in the full layout each of an original's chapters."""

import orjson

from generator.build.files.scripture import Scripture
from generator.features.words import expanding as tagged_words
from generator.features.words.tables import WordsTitle
from generator.model.edition import Chapter
from generator.model.layers import TITLE, RowJson
from generator.model.words import WORDS
from generator.output.files import Files
from generator.protocol import addresses


def files(scripture: Scripture) -> Files:
    source, layer = scripture.source, scripture.edition.layers[WORDS.name]
    for book, chapters in scripture.edition.books.items():
        if book.id not in source.tagged_books:
            continue
        packs: dict[str, dict[str, list[RowJson]]] = {}
        for chapter in chapters:
            packs.setdefault(addresses.word_pack(book.id, chapter.n), {})[chapter.ref] = layer.json_rows(chapter.ref)
            # What a translation answers depends on the site's other sources, so that is left to the resolver.
            if source.is_original and not source.compact:
                yield (source.prefix + addresses.words(chapter.ref),), _chapter_document(scripture, chapter)
        for path, pack in packs.items():
            yield (source.prefix + path,), orjson.dumps(pack)


def _chapter_document(scripture: Scripture, chapter: Chapter) -> bytes:
    source = scripture.source
    rows = {row.verse: row for row in scripture.edition.layers[WORDS.name].chapters.get(chapter.ref, ())}
    title: WordsTitle | None = None
    if TITLE in rows:
        title = {"ref": chapter.ref, "text": chapter.title or "", "words": tagged_words.expand(rows[TITLE])}
    document = tagged_words.document(
        ref=chapter.ref,
        edition=source.id,
        source=source.id,
        missing=chapter.skipped,
        approximate=False,
        attribution=source.words_attribution,
        fields=tagged_words.FIELDS,
        title=title,
        verses=[
            tagged_words.verse_with_words(verse, source.metadata.language, rows.get(verse["verse"]))
            for verse in scripture.verses(chapter)
        ],
    )
    return orjson.dumps(document)
