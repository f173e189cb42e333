"""Editions with marks that are hard to set."""

from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from generator.model.layer_types import with_layer
from generator.model.markup import MARKUP, Mark
from tests import sites
from tests.layers.marked import MARKS, plain


def english():
    psalm = [
        *MARKS["ps.23"],
        Mark(1, "argument", text=sites.MARKUP),
        Mark(2, "line", level=1),
        Mark(3, "stanza"),
        Mark(5, "parallel", text="(Jn 3:1; Gen 1)", targets="jn.3.1 gn.1"),
        Mark(3, "note", 2, text=sites.MARKUP, anchor=sites.MARKUP, targets="jn.3.16-18 jd.1 <b>"),
        Mark(4, "part", 0, 11, text="a"),
    ]
    john = [
        Mark(1, "paragraph"),
        Mark(16, "jesus", 2, 60),
        Mark(16, "supplied", 20, 70),
        Mark(16, "line", 30, level=1),
        Mark(16, "paragraph", 65),
        Mark(17, "inner_heading", 40, level=2, text="Not to condemn"),
    ]
    return with_layer(plain(), MARKUP, {"ps.23": psalm, "jn.3": john})


def hebrew():
    verses = {1: "יְהוָה רֹעִי לֹא אֶחְסָר", 2: "בִּנְאוֹת דֶּשֶׁא יַרְבִּיצֵנִי עַל מֵי מְנֻחוֹת יְנַהֲלֵנִי " * 3 + "סֶלָה"}
    marks = [
        Mark(1, "line", level=1),
        Mark(1, "line", verses[1].index("לֹא"), level=2),
        Mark(1, "note", len(verses[1]), text="הערה", targets="ps.23.2"),
        Mark(2, "line", level=1),
        Mark(2, "selah", verses[2].index("סֶלָה"), len(verses[2])),
    ]
    metadata = Metadata("תנ״ך", "he", "rtl", book_names={"ps": "תהלים"})
    return with_layer(Edition(metadata, (Chapter(BY_ID["ps"], 23, verses),)), MARKUP, {"ps.23": marks})


def build(home):
    corpus = home / "corpus"
    corpus.mkdir()
    (corpus / "sources.toml").write_text('format = 1\ndefault = "marked"\n')
    sites.add_source(corpus, "marked", english())
    sites.add_source(corpus, "heb", hebrew(), layout="compact")
    sites.harness("build", "--corpus", corpus, "--out", home / "dist")
