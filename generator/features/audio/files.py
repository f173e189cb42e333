"""Each chapter's recordings, as its document and as the player on its page."""

from collections.abc import Sequence

import orjson

from generator.build.files.scripture import Scripture
from generator.build.pages import pages
from generator.model import audio
from generator.model.audio import AUDIO
from generator.model.canon import Book
from generator.model.edition import Chapter
from generator.output.files import Files
from generator.protocol import addresses


def files(scripture: Scripture, books: Sequence[Book]) -> Files:
    source, attribution = scripture.source, scripture.edition.layers[AUDIO.name].attribution
    for chapter in (chapter for book in books for chapter in scripture.edition.books[book]):
        recordings = audio.recordings(scripture.edition, chapter.ref, f"{scripture.site.base}/")
        document = {"ref": chapter.ref, "source": source.id, "attribution": attribution, AUDIO.key: recordings}
        yield (source.prefix + addresses.AUDIO + chapter.ref,), orjson.dumps(document)


def player(scripture: Scripture, chapter: Chapter) -> str:
    if not (recordings := audio.recordings(scripture.edition, chapter.ref, scripture.site.path)):
        return ""
    layer, after = scripture.edition.layers[AUDIO.name], scripture.neighbours(chapter)[1]
    following = addresses.chapter_page(after.book.id, after.n) if after and after.ref in layer.chapters else ""
    return pages.part(scripture, "player", recordings=recordings, attribution=layer.attribution, following=following)
