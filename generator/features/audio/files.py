"""Each chapter's recordings, as its document and as the player on its page."""

from collections.abc import Sequence

import orjson

from generator.build.files.scripture import Scripture
from generator.build.pages import pages
from generator.model.audio import AUDIO, LOCAL_FILE
from generator.model.canon import Book
from generator.model.edition import Chapter
from generator.output.files import Files
from generator.protocol import addresses
from generator.protocol.documents import Json


def files(scripture: Scripture, books: Sequence[Book]) -> Files:
    source, attribution = scripture.source, scripture.edition.layers[AUDIO.name].attribution
    for chapter in (chapter for book in books for chapter in scripture.edition.books[book]):
        recordings = _recordings(scripture, chapter, f"{scripture.site.base}/")
        document = {"ref": chapter.ref, "source": source.id, "attribution": attribution, AUDIO.key: recordings}
        yield (source.prefix + addresses.AUDIO + chapter.ref,), orjson.dumps(document)


def player(scripture: Scripture, chapter: Chapter) -> str:
    if not (recordings := _recordings(scripture, chapter, scripture.site.path)):
        return ""
    layer, after = scripture.edition.layers[AUDIO.name], scripture.neighbours(chapter)[1]
    following = addresses.chapter_page(after.book.id, after.n) if after and after.ref in layer.chapters else ""
    return pages.part(scripture, "player", recordings=recordings, attribution=layer.attribution, following=following)


def _recordings(scripture: Scripture, chapter: Chapter, site_root: str) -> list[Json]:
    rows = scripture.edition.layers[AUDIO.name].chapters.get(chapter.ref, ())
    listed = []
    for _, reader, url, _ in (row for row in rows if row.url):
        timed = [row for row in rows if row.reader == reader and not row.url]
        timings = {str(row.verse): (row.milliseconds or 0) / 1000 for row in timed}
        recording = {"url": site_root + url if LOCAL_FILE.fullmatch(url) else url, "reader": reader, "timings": timings}
        listed.append({key: value for key, value in recording.items() if value})
    return listed
