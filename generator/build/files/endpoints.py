"""The list of endpoints. openapi.json, the guides for agents and the protocol page are all made from it."""

from generator.build.model import Site, Source
from generator.protocol import addresses
from generator.protocol.endpoints import Endpoint
from generator.protocol.feature import features
from generator.protocol.json_schema import TEXT, named, told_apart


def endpoints(site: Site, source: Source) -> list[Endpoint]:
    """Those that work for this source on this site's host."""
    host, ref, chapter, quartet = site.capabilities, source.sample, source.sample_chapter, source.sample_quartet
    book = ref.partition(".")[0]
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
            f"{ref},{chapter}",
        ),
        Endpoint(
            "getChapter",
            addresses.CHAPTERS + "{ref}",
            "A chapter with its title, headings and neighbours",
            named("Chapter"),
            chapter,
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
        *(endpoint for each in features() if each.endpoints for endpoint in each.endpoints(site, source)),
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
        "getPassages": host.resolver,
    }
    return [endpoint for endpoint in listed if works.get(endpoint.name, True)]
