from pathlib import Path

from generator.ingest import pipeline
from generator.progress import Progress
from generator.store.registry import Entry

USFM = "\\id JHN\n\\c 1\n\\p\n"


def osis(body):
    book = f'<div type="book" osisID="John"><chapter osisID="John.1">{body}</chapter></div>'
    return f"<osis><osisText>{book}</osisText></osis>"


def osis_verse(text):
    return osis(f'<verse osisID="John.1.1">{text}</verse>')


def zefania(text):
    chapter = f'<CHAPTER cnumber="1"><VERS vnumber="1">{text}</VERS></CHAPTER>'
    return f'<XMLBIBLE><BIBLEBOOK bnumber="43">{chapter}</BIBLEBOOK></XMLBIBLE>'


def save(content, name="input"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def read(*paths, **choices):
    return pipeline.ingest(Entry("test"), list(map(str, paths)), pipeline.Choices(**choices), Progress())[0]


def rows(edition):
    return [row for chapter in edition.chapters for row in chapter.rows()]
