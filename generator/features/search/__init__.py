"""Search: each source's index, the route that reads it, and `harness search`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from generator.protocol import addresses
from generator.protocol.endpoints import Endpoint, Parameter
from generator.protocol.feature import Feature, Later
from generator.protocol.json_schema import TEXT, named
from generator.protocol.routes import route
from generator.protocol.tables import TESTAMENTS
from generator.protocol.tools import CITABLE, NUMBER, SOURCE, rows, text_argument, texts, tool

if TYPE_CHECKING:
    from generator.build.model import Site, Source

_LIMITS = {
    "searchCharacters": 1000,
    # Of a query with more, such as a pasted verse, only the longest are sought.
    "words": 20,
    # The spellings that are tried for a word that is not in the index.
    "guesses": 32,
    "hits": 100,
    "defaultHits": 20,
    "passages": 10,
}
_QUERY = (
    Parameter(
        "q",
        "Words, a phrase in quotes, a passage's name, a subject, a reference, or a Strong's number",
        TEXT | {"minLength": 1, "maxLength": _LIMITS["searchCharacters"]},
        True,
    ),
    Parameter("limit", "Hits in an answer, from 1 to 100", {"type": "integer", "default": _LIMITS["defaultHits"]}),
    Parameter("offset", "Hits to pass over", {"type": "integer", "default": 0}),
    Parameter("book", "One book's id, name or ordinal", TEXT),
    Parameter("testament", "The Old or New Testament, or the books beyond the 66", {"enum": TESTAMENTS}),
)
_TOOL = tool(
    "search",
    "Search the text",
    "Use this when you do not know the reference. It finds passages by name ('prodigal son') or by subject "
    "('verses about anxiety'), and verses by their words, even as another translation has them. Read `passages` "
    "first: each `text` is only the opening, so pass its `ref` to getPassage. `hits` have every word in some form, "
    "unless `mode` is 'idea'. `near` may have the verse that was meant. To test a quotation, use checkQuote.",
    path=addresses.SEARCH,
    call="search",
    required={"q": text_argument("A name, a subject, words, or a phrase in quotes", _LIMITS["searchCharacters"])},
    optional={
        "limit": {"type": "integer", "description": "Hits to give", "minimum": 1, "maximum": 50, "default": 10},
        "offset": {"type": "integer", "description": "Hits to pass over", "minimum": 0, "maximum": 100_000},
        "book": text_argument("Search only this book, such as 'Psalms'"),
        "testament": {"type": "string", "description": "DC is the Apocrypha", "enum": TESTAMENTS},
        **SOURCE,
    },
    kept={
        **texts("query", "source", "mode"),
        "passages": rows(texts("ref", "display", "name", "text")),
        "entries": rows(texts("id", "lemma", "transliteration", "gloss")),
        "total": NUMBER,
        "offset": NUMBER,
        "hits": CITABLE,
        "near": CITABLE,
        "unmatched": {"type": "array", "description": "Words that this edition never uses"},
        **texts("attribution"),
    },
)


def _endpoints(site: "Site", source: "Source") -> Iterator[Endpoint]:
    if site.capabilities.resolver:
        summary = "Passages by name or subject, and verses by their words"
        yield Endpoint("search", addresses.SEARCH, summary, named("Search"), "?q=light", query=_QUERY)


FEATURE = Feature(
    routes=[route("search", addresses.SEARCH)],
    slow_addresses=[addresses.SEARCH],
    problems={
        "empty_query": ("query_empty", "Give some words or a reference to search for, as in ?q=still+waters."),
        "long_query": ("query_too_long", "A search has at most 1,000 characters."),
        "broad_prefix": ("query_too_long", "Too many words start with {prefix}. Give more letters before the *."),
        "lacks_concordance": (
            "source_not_ingested",
            "No text of this site has numbers such as {id}. For the Hebrew it needs `harness ingest wlc-oshb`. For the "
            "Greek it needs whichever it still lacks of `harness ingest sblgnt-morphgnt` and "
            "`harness layer add lexicon`.",
        ),
        "number_among_words": (
            "not_found",
            "{id} was sought as a word. To search by a Strong's number, give it alone.",
        ),
    },
    constants=lambda: {"limits": _LIMITS},
    endpoints=_endpoints,
    tools=[_TOOL],
    jobs=Later("search.plan:jobs"),
    site_jobs=Later("search.plan:site_jobs"),
    libraries=Later("search.language.languages:library_versions"),
    derived_files=Later("search.language.spelling_table:derived_files"),
    audit=Later("search.audit:check"),
    checks=Later("search.check:rules"),
    commands={"search": Later("search.commands:search")},
)
