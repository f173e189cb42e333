import pytest

from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from tests.sites import BASE, add_source, harness, sign

CHAPTERS = (
    "gn.1 lv.3 jg.1 jg.4 jg.9 1sm.3 ps.23 is.3 jnh.1 jnh.3 mi.1 mt.5 mk.1 mk.5 lk.2 lk.3 jn.1 jn.3 "
    "1co.13 1jn.1 3jn.1 jd.1"
)
SOURCES = {
    "en": Metadata("English", "en"),
    "de": Metadata("Deutsch", "de-CH", book_names={"jn": "Johannes"}, aliases={"jn": ("Jhs",)}),
    "es": Metadata("Español", "es"),
    "pt": Metadata("Português", "pt-BR"),
    "ru": Metadata("Русский", "ru"),
    "ar": Metadata("العربية", "arb"),
    "hi": Metadata("हिन्दी", "hi"),
    "he": Metadata("עברית", "hbo"),
    "ko": Metadata("한국어", "und", book_names={"1sm": "사무엘상"}),
    "ja": Metadata("日本語", "ja", book_names={"jn": "ヨハネ", "1jn": "ヨハネ一"}),
    "zh": Metadata("中文", "und", book_names={"jn": "約翰福音", "ps": "詩篇"}),
}


def edition(metadata):
    chapters = []
    for ref in CHAPTERS.split():
        book, n = ref.split(".")
        verses = {verse: f"Text {verse}" for verse in range(1, 11 if book in ("jnh", "3jn") else 17)}
        chapters.append(Chapter(BY_ID[book], int(n), verses))
    return Edition(metadata, tuple(chapters))


def build(home, sources):
    corpus = home / "corpus"
    corpus.mkdir()
    (corpus / "sources.toml").write_text(f'format = 2\ndefault = "{sources[0]}"\n')
    for source in sources:
        add_source(corpus, source, edition(SOURCES[source]), layout="compact")
    (home / "publisher").write_text(sign(corpus, "de"))
    harness("build", "--corpus", corpus, "--out", home / "dist", "--base-url", BASE)


@pytest.fixture(scope="session")
def languages(build_once):
    """A site with the same few chapters in each of several languages."""
    return build_once("languages", lambda home: build(home, list(SOURCES))) / "dist"


@pytest.fixture(scope="session")
def german(build_once):
    """The folder of a signed German site, with its corpus."""
    return build_once("german", lambda home: build(home, ["de"]))
