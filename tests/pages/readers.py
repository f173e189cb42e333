"""A site for readers in three languages, with the Hebrew and Greek numberings beside them."""

from dataclasses import replace

from generator.model import usual_names
from generator.model.edition import Chapter, Edition, Metadata
from generator.model.layer_types import with_layer
from generator.model.words import WORDS, TaggedWord, tagged_verse
from tests.numbering.conftest import shaped
from tests.sites import add_source, excerpt, harness, small_corpus
from tests.study import crossrefs

ARABIC = "لأنه هكذا أحب الله العالم حتى بذل ابنه الوحيد، لكي لا يهلك كل من يؤمن به، بل تكون له الحياة الأبدية."
CHINESE = "神爱世人，甚至将他的独生子赐给他们，叫一切信他的，不至灭亡，反得永生。"
_CHAPTERS = ("ps.23", "ps.51", "ps.119", "is.63", "is.64", "mt.5", "mk.1", "jn.2", "jn.3", "jn.16", "1jn.4")


def _in_language(name, language, direction, text, provenance):
    """Every verse has the same words."""
    chapters = excerpt("ps.23", "mt.5", "jn.2", "jn.3").chapters
    usual = {book: name for name, book in reversed(usual_names.of(language))}
    names = {each.book.id: usual[each.book.id] for each in chapters}
    metadata = Metadata(name, language, direction, "CC0", provenance, book_names=names)
    return Edition(metadata, tuple(Chapter(each.book, each.n, dict.fromkeys(each.verses, text)) for each in chapters))


def _tagged():
    edition = replace(excerpt("mk.1", "jn.3", "1jn.4"), metadata=Metadata("Tagged English", "en"))
    rows = {"jn.3": [tagged_verse(16, [TaggedWord("loved", ("G25",))], ())]}
    rows["1jn.4"] = [tagged_verse(8, [TaggedWord("love", ("G26",))], ())]
    return with_layer(edition, WORDS, rows)


def build(home):
    corpus = small_corpus(home / "corpus", _CHAPTERS)
    add_source(corpus, "nav", _in_language("الكتاب المقدس", "ar", "rtl", ARABIC, "نص للتجربة"))
    add_source(corpus, "cuv", _in_language("和合本", "zh", "ltr", CHINESE, "测试文本"))
    hebrew = shaped({"ps.51": 21, "is.63": 19, "is.64": 11, "ml.3": 24}, language="hbo", direction="rtl")
    add_source(corpus, "hebrew", hebrew)
    add_source(corpus, "greek", shaped({"ps.22": 6, "ps.50": 21}, language="grc", numbering="lxx"))
    add_source(corpus, "web", _tagged())
    crossrefs.add(corpus)
    harness("build", "--corpus", corpus, "--out", home / "dist")
