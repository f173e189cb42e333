"""Strong's dictionaries: an entry for each number, with the verses that use it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from generator.model.site_layers import SiteLayerType
from generator.protocol import addresses
from generator.protocol.endpoints import Endpoint
from generator.protocol.feature import Feature, Later
from generator.protocol.json_schema import named
from generator.protocol.routes import GIVEN, route
from generator.protocol.tools import NUMBER, SOURCE, TEXT_OR_NULL, text_argument, texts, tool

if TYPE_CHECKING:
    from generator.build.model import Site, Source

LEXICON = SiteLayerType(
    name="lexicon",
    title="Lexicon",
    columns=("id", "lemma", "transliteration", "pronunciation", "gloss", "definition", "derivation", "usage"),
    row=r"[HG][1-9][0-9]{0,4}\t[^\t]++(?:\t[^\t]*+){0,6}",
    example="G26\tἀγάπη\tagápē\tag-ah'-pay\tlove\taffection\tfrom G25\tcharity, love.",
    urls=(
        "https://raw.githubusercontent.com/openscriptures/HebrewLexicon/"
        "21c9add13bc727d3a951361778e97e3ff7afd1ce/HebrewStrong.xml",
        "https://raw.githubusercontent.com/morphgnt/strongs-dictionary-xml/"
        "dd6758b82f46b620804a8ea677d715844679eea1/strongsgreek.xml",
    ),
    read=Later("lexicon.reader:read"),
    files=Later("lexicon.files:files"),
    audit=Later("lexicon.audit:check"),
    merge=Later("lexicon.reader:keep_other"),
)

_TOOL = tool(
    "getLexiconEntry",
    "Look up a Strong's number",
    "Get Strong's dictionary entry for a Hebrew or Greek word, with how often it is used. `usage` lists the King "
    "James Version's words for it. For the verses, search for the number. Give the `attribution` when you use it.",
    path=addresses.LEXICON + "{id}",
    call="lexicon",
    required={"id": text_argument("Such as 'H430' or 'G26'")},
    optional=SOURCE,
    kept={
        **texts("id", "lemma", "transliteration", "definition", "derivation", "usage", "attribution"),
        "count": NUMBER,
        "verseCount": NUMBER,
        "original": TEXT_OR_NULL,
        "omitted": {**NUMBER, "description": "Further verses, such as Psalms' titles, that this edition lacks"},
    },
)


def _endpoints(site: "Site", source: "Source") -> Iterator[Endpoint]:
    if site.capabilities.resolver and LEXICON.name in site.layers:
        yield Endpoint(
            "getLexiconEntry",
            addresses.LEXICON + "{id}",
            "Strong's entry for a number such as H430 or G26, with the verses that use it",
            named("LexiconEntry"),
            site.layers[LEXICON.name].example,
        )


FEATURE = Feature(
    site_layer=LEXICON,
    routes=[route("lexicon", addresses.LEXICON + GIVEN)],
    slow_addresses=[addresses.LEXICON],
    problems={
        "lacks_dictionary": (
            "source_not_ingested",
            "This site's lexicon lacks the dictionary for {id}. Its owner adds it with `harness layer add lexicon`.",
        ),
        "not_a_number": ("not_found", "'{input}' is not a Strong's number. Write one such as H430 or G26."),
        "no_entry": ("not_found", "The lexicon has no entry {id}."),
    },
    endpoints=_endpoints,
    tools=[_TOOL],
    checks=Later("lexicon.check:rules"),
)
