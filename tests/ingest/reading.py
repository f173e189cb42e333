from pathlib import Path

from generator.ingest import pipeline, report
from generator.model.words import words_of
from generator.progress import Progress
from generator.store.registry import Entry

CASES = Path(__file__).parent / "cases"
USFM = "\\id JHN\n\\c 1\n\\p\n"


def osis(body):
    book = f'<div type="book" osisID="John"><chapter osisID="John.1">{body}</chapter></div>'
    return f"<osis><osisText>{book}</osisText></osis>"


def osis_verse(text):
    return osis(f'<verse osisID="John.1.1">{text}</verse>')


def usx(text, style="p"):
    return f'<usx><book code="JHN"/><chapter number="1"/><para style="{style}"><verse number="1"/>{text}</para></usx>'


def usfx(text):
    return f'<usfx><book id="JHN"><c id="1"/><p><v id="1"/>{text}<ve/></p></book></usfx>'


def zefania(text):
    chapter = f'<CHAPTER cnumber="1"><VERS vnumber="1">{text}</VERS></CHAPTER>'
    return f'<XMLBIBLE><BIBLEBOOK bnumber="43">{chapter}</BIBLEBOOK></XMLBIBLE>'


def save(content, name="input"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def ingest(*paths, **choices):
    return pipeline.ingest(Entry("test"), list(map(str, paths)), pipeline.Choices(**choices), Progress())


def read(*paths, **choices):
    return ingest(*paths, **choices)[0]


def doubts(*paths, **choices):
    """The report's last lines, as one text."""
    return "\n".join(finding for _, finding in report.doubts(ingest(*paths, **choices)[1]))


def findings(*paths, **choices):
    """The rest of the report."""
    return "\n".join(": ".join(line) for line in report.lines("test", *ingest(*paths, **choices), pipeline.kjv()))


def rows(edition):
    return [row for chapter in edition.chapters for row in chapter.rows()]


def tags(edition):
    """Each tagged word's text, numbers, lemma and morphology."""
    verses = [row for listed in edition.layers["words"].chapters.values() for row in listed]
    return [word[:4] for row in verses for word in words_of(row)]
