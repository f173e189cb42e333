"""A library: kjv-small, and enough editions of one verse or two that no table may list them all."""

from generator.build.model import FEW_SOURCES
from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from tests.sites import BASE, add_source, harness, sign, small_corpus

LANGUAGES = ("es", "de", "ar", "zh-Hans", "sw", "qaa")
IDS = [f"{LANGUAGES[n % len(LANGUAGES)][:2]}-{n}" for n in range(FEW_SOURCES + 2)]
SPANISH, GERMAN, DRAFT = IDS[0], IDS[1], IDS[-1]


def text_of(source):
    return f"Verse sixteen of {source} speaks of love."


def edition(source, language="es"):
    metadata = Metadata(f"Bible {source}", language, "rtl" if language == "ar" else "ltr")
    return Edition(metadata, (Chapter(BY_ID["jn"], 3, {16: text_of(source), 17: "And the next verse follows it."}),))


def make_corpus(corpus, ids=IDS):
    small_corpus(corpus, ("jn.3", "jd.1"))
    for n, source in enumerate(ids):
        add_source(corpus, source, edition(source, LANGUAGES[n % len(LANGUAGES)]), pinned=source != DRAFT)
    return corpus


def build(home):
    corpus = make_corpus(home / "corpus")
    (home / "publisher").write_text(sign(corpus, SPANISH))
    harness("build", "--corpus", corpus, "--out", home / "dist", "--base-url", BASE, "--layout", "compact")
