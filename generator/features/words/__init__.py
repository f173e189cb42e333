"""The Hebrew or Greek words behind a passage, and the concordance of their Strong's numbers."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from generator.model.words import WORDS
from generator.protocol import addresses
from generator.protocol.endpoints import Endpoint
from generator.protocol.feature import Feature, Later
from generator.protocol.json_schema import named
from generator.protocol.routes import route
from generator.protocol.tools import FLAG, SOURCE, Fields, rows, text_argument, texts, tool

if TYPE_CHECKING:
    from generator.build.model import Site, Source
    from generator.build.plans import SourcePlan
    from generator.output.staging import Job

FIELDS = {
    "p": "position in the verse, from 1",
    "w": "word, as written",
    "s": "Strong's number",
    "also": "further Strong's numbers",
    "l": "lemma",
    "m": "morphology, in the source's own code",
    "pos": "part of speech",
    "cuts": "where each later morpheme starts, in code points of w",
    "q": "what is read in place of the written word (qere)",
}
_NO_ORIGINAL = "This site has no original words for {name}. Its owner adds them with "

_WORD_FORM: Fields = {**texts("w", "s", "l", "m", "pos"), "also": {"type": "array"}}
_WORDS = rows({**_WORD_FORM, "q": rows(_WORD_FORM)})
_TOOL = tool(
    "getWords",
    "Get the original words",
    "Get the Hebrew or Greek words behind a few verses of any edition. The verses keep their own source's "
    "numbers. A word `w` may have a Strong's number `s` for getLexiconEntry, a lemma `l`, a morphology code `m`, "
    "a part of speech `pos`, and in `q` the words that are read in its place. Give the `attribution` when you use "
    "them.",
    path=addresses.words("{ref}"),
    call="words",
    required={"ref": text_argument("A verse or a short range, such as 'Genesis 1:1' or 'John 3:16-18'")},
    optional=SOURCE,
    kept={
        **texts("ref", "edition", "source", "attribution"),
        "verses": rows({**texts("ref", "text"), "words": _WORDS}),
        "title": {"type": "object", "properties": {"text": {"type": "string"}, "words": _WORDS}},
        "missing": {"type": "array", "description": "Verses that the original lacks"},
        "approximate": FLAG,
    },
)


def _endpoints(site: "Site", source: "Source") -> Iterator[Endpoint]:
    if source.words_example and (site.capabilities.resolver or (source.is_original and not source.compact)):
        yield Endpoint(
            "getWords",
            addresses.words("{ref}"),
            "The Hebrew or Greek words behind a passage within one chapter, with Strong's numbers and morphology"
            + (". Add /from/ and a source's id to choose whose words" if site.capabilities.resolver else ""),
            named("Words"),
            source.words_example,
        )


def _jobs(plan: "SourcePlan") -> Iterator["Job"]:
    if plan.source.tagged_books:
        # Greek lemmas that came with no number take theirs from the lexicon.
        lexicon = plan.site.layers.get("lexicon") if "G" in plan.source.strongs_letters else None
        files = partial(Later("words.files:files"), cache=plan.cache, needs_lexicon=bool(lexicon))
        yield plan.job("words", files, plan.source.layers[WORDS.name], lexicon)


FEATURE = Feature(
    routes=[route("words", addresses.words("(?<given>.+?)(?:/from/(?<from>[^/]+))?"))],
    slow_addresses=[addresses.words("")],
    problems={
        "lacks_original_OT": ("source_not_ingested", _NO_ORIGINAL + "`harness ingest wlc-oshb`."),
        "lacks_original_NT": ("source_not_ingested", _NO_ORIGINAL + "`harness ingest sblgnt-morphgnt`."),
        "lacks_original_DC": (
            "source_not_ingested",
            _NO_ORIGINAL + "`harness ingest ID FILE`, from a tagged Greek text.",
        ),
        "lacks_words": (
            "source_not_ingested",
            "The source {source} has no tagged words in {name}. Nothing is substituted.",
        ),
    },
    constants=lambda: {"layers": {WORDS.name: {"key": WORDS.key, "notes": [], "fields": FIELDS}}},
    endpoints=_endpoints,
    tools=[_TOOL],
    json_folders=["api/v1/words"],
    is_used=lambda site: any(WORDS.name in source.layers for source in site.sources),
    jobs=_jobs,
    audit=Later("words.audit:check"),
    checks=Later("words.check:rules"),
)
