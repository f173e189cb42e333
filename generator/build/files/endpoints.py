"""The list of endpoints. openapi.json, the guides for agents and the protocol page are all made from it."""

from collections.abc import Mapping
from dataclasses import dataclass

from generator.build.model import SiteLayerOutline, Source
from generator.model.canon import BY_ID
from generator.model.markup import MARKUP
from generator.model.site_layers import CROSSREFS, LEXICON
from generator.protocol import addresses
from generator.protocol.capabilities import Capabilities
from generator.protocol.json_schema import TEXT, Schema, named, told_apart
from generator.protocol.limits import LIMITS

JSON = "application/json"


@dataclass(frozen=True)
class Parameter:
    name: str
    description: str
    schema: Schema
    required: bool = False


_SOURCE = Parameter("source", "A source id from /api/v1/sources", TEXT)
_SEARCH = (
    Parameter(
        "q",
        "Words, a phrase in quotes, a reference, or a Strong's number",
        TEXT | {"minLength": 1, "maxLength": LIMITS["characters"]},
        True,
    ),
    Parameter("limit", "Hits in an answer, from 1 to 100", {"type": "integer", "default": LIMITS["defaultHits"]}),
    Parameter("offset", "Hits to pass over", {"type": "integer", "default": 0}),
    Parameter("book", "One book's id, name or ordinal", TEXT),
    Parameter("testament", "The Old or New Testament, or the books beyond the 66", {"enum": ["OT", "NT", "DC"]}),
)
_QUOTE = (
    Parameter("text", "The quoted words", TEXT | {"minLength": 1, "maxLength": LIMITS["quoteCharacters"]}, True),
    Parameter(
        "ref", "The passage that the quotation cites, as people write it", TEXT | {"maxLength": LIMITS["characters"]}
    ),
)


@dataclass(frozen=True)
class Endpoint:
    name: str
    path: str
    summary: str
    schema: Schema
    example: str = ""
    """A value for the path's placeholder, or a query string."""
    type: str = JSON
    query: tuple[Parameter, ...] = ()

    @property
    def placeholder(self) -> str:
        return self.path.partition("{")[2].partition("}")[0]

    @property
    def sample(self) -> str:
        return self.path.partition("{")[0] + self.example + self.path.partition("}")[2]

    def parameters(self, host: Capabilities) -> tuple[Parameter, ...]:
        """Those of its query. An export has its source in its name, and so takes no other."""
        takes_source = host.source_query and not self.path.startswith(addresses.EXPORTS)
        return (*self.query, _SOURCE) if takes_source else self.query


def sample_verse(source: Source) -> tuple[str, int, int]:
    book, chapter, verse = source.sample.split(".")
    return book, int(chapter), int(verse)


def endpoints(
    source: Source, host: Capabilities, site_layers: Mapping[str, SiteLayerOutline] | None = None
) -> list[Endpoint]:
    """Those that work for this source on this host, in a site that has these layers."""
    site_layers = site_layers or {}
    book, chapter, verse = sample_verse(source)
    ref, quartet = source.sample, addresses.quartet(BY_ID[book].ordinal, chapter, verse)
    passage = told_apart(Verse="text", Passage="verses")
    spans = {"Span": "scope"} if host.resolver else {}
    anything = told_apart(Verse="text", Chapter="prev", Book="verseCounts", Index="service", **spans)
    verses = "A verse, a range or a whole chapter's verses" if host.resolver else "A verse or a whole chapter's verses"
    listed = [
        Endpoint("getVerses", addresses.VERSES + "{ref}", verses, passage, ref),
        Endpoint(
            "getPassages",
            addresses.PASSAGES + "{ref}",
            "Any passages as people cite them, with lists and spans across chapters: up to 1,000 verses in 40 chapters",
            named("Passages"),
            f"{ref},{book}.{chapter}",
        ),
        Endpoint(
            "getChapter",
            addresses.CHAPTERS + "{ref}",
            "A chapter with its title, headings and neighbours",
            named("Chapter"),
            f"{book}.{chapter}",
        ),
        Endpoint(
            "listBooks",
            addresses.BOOKS if host.rewrites else addresses.BOOKS_FILE,
            "The books and their ids",
            named("Books"),
        ),
        Endpoint(
            "getBook", addresses.book("{book}"), "A book, with its chapters and verse counts", named("Book"), book
        ),
        Endpoint("resolveQuartet", addresses.RESOLVE + "{quartet}", "Whatever a quartet addresses", anything, quartet),
        Endpoint("getProof", addresses.PROOFS + "{ref}", "A verse's path to the Merkle root", named("Proof"), ref),
        Endpoint(
            "search", addresses.SEARCH, "Verses by their words, best first", named("Search"), "?q=light", query=_SEARCH
        ),
        Endpoint(
            "checkQuote",
            addresses.QUOTE,
            "Whether a quotation is exact, altered, from elsewhere or not found, with the words that differ",
            named("QuoteCheck"),
            "?text=Jesus+wept&ref=jn.11.35",
            query=_QUOTE,
        ),
        Endpoint(
            "getParallel",
            addresses.PARALLEL + "{ref}",
            "The same verse, range or chapter in every edition, by each one's own numbers",
            named("Parallel"),
            source.sample,
        ),
        Endpoint(
            "getMarkup",
            addresses.layer(MARKUP.name, "{ref}"),
            "Paragraphs, poetry and other marks, by their places in the text",
            named("Markup"),
            f"{book}.{chapter}",
        ),
        Endpoint(
            "getAnnotations",
            addresses.layer(addresses.ANNOTATIONS, "{ref}"),
            "The edition's footnotes, cross references and introductions, and readers' accepted notes",
            named("Annotations"),
            f"{book}.{chapter}",
        ),
        Endpoint(
            "getWords",
            addresses.words("{ref}"),
            "The Hebrew or Greek words behind a passage within one chapter, with Strong's numbers and morphology"
            + (". Add /from/ and a source's id to choose whose words" if host.resolver else ""),
            named("Words"),
            source.words_example,
        ),
        Endpoint(
            "getCrossrefs",
            addresses.layer(CROSSREFS.name, "{ref}"),
            "The cross references of a verse or a range, most votes first; for a chapter, how many each verse has",
            told_apart(VerseCrossrefs="references", ChapterCrossrefs="verses"),
            ref,
            query=(Parameter("all", "1 gives them all, and not the first 15", {"type": "integer", "default": 0}),),
        ),
        Endpoint(
            "followLinks",
            addresses.links("{quartet}"),
            "A verse's cross references, each with the quartet to follow",
            named("Links"),
            quartet,
            query=(
                Parameter(
                    "limit", "Links in an answer, from 1 to 500", {"type": "integer", "default": LIMITS["defaultLinks"]}
                ),
            ),
        ),
        Endpoint(
            "getLexiconEntry",
            addresses.LEXICON + "{id}",
            "Strong's entry for a number such as H430 or G26, with the verses that use it",
            named("LexiconEntry"),
            site_layers[LEXICON.name].example if LEXICON.name in site_layers else "",
        ),
        Endpoint("getCorpus", addresses.CORPUS, "Counts, the root and the leaf rule", named("Corpus")),
        Endpoint("listSources", addresses.SOURCES, "Every edition, with its status and root", named("Sources")),
        Endpoint(
            "discover", addresses.DISCOVERY, "Where to start: the root and the exports' hashes", named("Discovery")
        ),
        Endpoint(
            "exportJsonLines",
            source.exports("jsonl.gz")[0],
            "The whole text: a header line, then a verse object a line",
            {},
            type="application/gzip",
        ),
        Endpoint(
            "exportText",
            source.exports("txt")[0],
            "The whole text: ref, display and text, separated by tabs",
            TEXT,
            type="text/plain",
        ),
        Endpoint("listTools", addresses.TOOLS, "The MCP tools, with their schemas", named("Tools")),
        Endpoint("getHealth", addresses.HEALTH, "Says that the site is up", named("Health")),
    ]
    has_verses = host.serves_verses(compact=source.compact)
    works = {
        "getVerses": has_verses,
        "resolveQuartet": has_verses,
        "getProof": has_verses and source.pinned,
        "search": host.resolver,
        "checkQuote": host.resolver,
        "getPassages": host.resolver,
        "getParallel": host.resolver,
        "getWords": bool(source.words_example) and (host.resolver or (source.is_original and not source.compact)),
        **dict.fromkeys(("getCrossrefs", "followLinks"), host.resolver and CROSSREFS.name in site_layers),
        "getLexiconEntry": host.resolver and LEXICON.name in site_layers,
        "getMarkup": MARKUP.name in source.layers,
        "getAnnotations": source.has_annotations and has_verses,
    }
    return [endpoint for endpoint in listed if works.get(endpoint.name, True)]
