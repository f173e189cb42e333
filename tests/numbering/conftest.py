import pytest

from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from tests.sites import add_source, harness, small_corpus


def shaped(lasts, *, skipped=(), bridges=None, **metadata):
    """An edition whose chapters end at these verses. Each verse's text is its ref."""
    chapters = []
    for ref, last in lasts.items():
        book, n = ref.split(".")
        verses = {verse: f"{ref}.{verse}" for verse in range(1, last + 1) if f"{ref}.{verse}" not in skipped}
        chapters.append(Chapter(BY_ID[book], int(n), verses, bridges=(bridges or {}).get(ref, {})))
    return Edition(Metadata("Shaped", **metadata), tuple(chapters))


@pytest.fixture(scope="session")
def numbered(build_once):
    """The KJV, a Hebrew and a Greek numbering, and an English text with a gap, a bridge and a short psalm."""

    def fill(home):
        corpus = small_corpus(home / "corpus", ("1sm.20", "ps.3", "ps.9", "ps.10", "ps.23", "ml.3", "ml.4", "ph.1"))
        add_source(corpus, "hebrew", shaped({"1sm.20": 42, "1sm.21": 16, "ps.3": 9, "ps.23": 6, "ml.3": 24}))
        greek = {"ezr.11": 11, "ps.3": 9, "ps.9": 39, "ps.22": 6, "ps.23": 10}
        add_source(corpus, "greek", shaped(greek, numbering="lxx", book_names={"ps": "Ψαλμοί"}))
        lasts, skipped = {"ne.1": 11, "ps.3": 8, "ps.9": 19, "ps.10": 18, "ps.23": 5, "ph.1": 30}, ("ps.3.2", "ps.3.5")
        add_source(corpus, "odd", shaped(lasts, skipped=skipped, bridges={"ps.3": {1: 2}}, numbering="eng"))
        harness("build", "--corpus", corpus, "--out", home / "dist", "--layout", "compact")

    return build_once("numbered", fill) / "dist"
