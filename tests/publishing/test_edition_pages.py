"""An edition's own preface, introductions and glossary."""

from pathlib import Path

import pytest

from generator.features.content import markdown
from generator.store import folder
from tests.sites import harness, sign, write

JOHN = "\\id JHN\n\\c 3\n\\p\n\\v 16 For God so loved the world.\n"
PREFACE = r"""\id FRT a remark
\h Preface
\toc3 Pre
\rem Not for readers
\mt1 To the
\mt2 Reader
\is1 Why?
\ip See John 3:16\f + \ft and more\f* in \bk The Book\bk*.
\ili \k love\k* a word
\ili second
"""
EXPECTED = "# To the Reader\n\n## Why?\n\nSee John 3:16 (and more) in *The Book*.\n\n- **love** a word\n- second\n"
USX = """<usx version="3.0"><book code="GLO" style="id"/><para style="h">Words</para>
<para style="is">A</para>
<para style="ip">Abba.</para></usx>"""
OSIS = """<osis><osisText><div type="preface"><title type="main">Welcome</title><p>One.</p><p>Two.</p></div>
<div type="book" osisID="Jude"><chapter osisID="Jude.1"><verse osisID="Jude.1.1">Jude.</verse></chapter></div>
</osisText></osis>"""


def ingest(*texts, source="own", corpus="corpus"):
    write(f"{corpus}/sources.toml", "format = 1\n")
    for n, text in enumerate(texts):
        write(f"in/{n}.{'xml' if text[0] == '<' else 'usfm'}", text)
    harness("ingest", source, "in", "--language", "en", "--corpus", corpus)
    return folder.read_edition(Path(corpus, source)).pages


def test_they_are_kept_published_sealed_and_mirrored():
    pages = ingest(JOHN, PREFACE, USX)
    assert pages == {"preface": EXPECTED, "glossary": "# Words\n\n## A\n\nAbba.\n"}
    publisher = sign(Path("corpus").absolute(), "own")
    harness("build")
    assert '<a href="/foundation/jn/3#v16">John 3:16</a>' in Path("dist/foundation/preface.html").read_text("utf-8")
    assert '<a href="/foundation/glossary">Words</a>' in Path("dist/foundation.html").read_text("utf-8")
    assert "the edition's own pages" in harness("verify", "--publisher", publisher)
    write("mirror/corpus/sources.toml", "format = 1\n")
    harness("ingest", "own", "dist/exports/own.jsonl.gz", "--corpus", "mirror/corpus")
    assert folder.read_edition(Path("mirror/corpus/own")).pages == pages


def test_osis_has_them_too():
    assert ingest(OSIS) == {"preface": "# Welcome\n\nOne.\n\nTwo.\n"}


@pytest.mark.parametrize(
    "text", ["1. not a list", "- nor this", "# a *b* _c_ [d](e) <f> `g` &amp; <!-- h -->", "> = +", "12) twelve"]
)
def test_their_text_stays_text(text):
    document = markdown.parse("", ingest(JOHN, f"\\id INT\n\\ip {text}\n")["introduction"])
    assert [token.type for token in document.tokens] == ["paragraph_open", "inline", "paragraph_close"]
    assert (document.title, markdown.plain_text(document.tokens[1])) == ("Introduction", text)
