"""A source's words layer as files: packs of its rows, and in the full layout each of an original's chapters."""

import orjson

from generator.build.cache import EditionCache
from generator.build.files.scripture import Scripture
from generator.features.words import FIELDS, concordance, expanding
from generator.model.edition import Chapter
from generator.model.layers import TITLE, RowJson
from generator.model.site_layers import SiteLayer
from generator.model.words import WORDS
from generator.output.files import Files
from generator.protocol import addresses


def files(scripture: Scripture, cache: EditionCache, *, needs_lexicon: bool) -> Files:
    headwords = _greek_headwords(cache.layer("lexicon")) if needs_lexicon else {}
    edition, lemmas = concordance.with_numbers(scripture.edition, headwords)
    yield from _word_files(Scripture(scripture.site, scripture.source, edition))
    yield from concordance.files(scripture.source, edition, lemmas)


def _word_files(scripture: Scripture) -> Files:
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
    language = source.metadata.language
    verses = [expanding.verse_with_words(each, language, rows.get(each["verse"])) for each in scripture.verses(chapter)]
    title = (
        {"ref": chapter.ref, "text": chapter.title or "", "words": expanding.expand(rows[TITLE])}
        if TITLE in rows
        else {}
    )
    used = {key for part in (*verses, title) for word in part.get("words", ()) for key in word}
    document = {
        "ref": chapter.ref,
        "edition": source.id,
        "source": source.id,
        "count": len(verses),
        "attribution": source.words_attribution,
        "fields": {key: meaning for key, meaning in FIELDS.items() if key in used},
        "verses": verses,
    }
    return orjson.dumps(
        document | {key: value for key, value in {"title": title, "missing": chapter.skipped}.items() if value}
    )


def _greek_headwords(layer: SiteLayer) -> dict[str, str]:
    """By id. The layer's own job refuses a row that is malformed."""
    rows = (line.split("\t", 2) for line in layer.lines if line.startswith("G"))
    return {cells[0]: cells[1] for cells in rows if len(cells) > 1}
