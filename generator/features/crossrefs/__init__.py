"""Cross references: one table for the site, which the resolver carries into each edition's numbers."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from generator.model.site_layers import RUNS, VERSE, SiteLayerType
from generator.protocol import addresses
from generator.protocol.endpoints import Endpoint, Parameter
from generator.protocol.feature import Feature, Later
from generator.protocol.json_schema import named, told_apart
from generator.protocol.routes import GIVEN, route
from generator.protocol.tools import NUMBER, SOURCE, rows, text_argument, texts, tool

if TYPE_CHECKING:
    from generator.build.model import Site, Source

_TARGET = rf"{RUNS}=[0-9]{{1,9}}"

CROSSREFS = SiteLayerType(
    name="crossrefs",
    title="Cross references",
    columns=("from", "to"),
    row=rf"{VERSE}\t{_TARGET}(?>(?: {_TARGET})*)",
    example="gn.1.1\thb.11.3=264 is.52.13-15,is.53.1-12=9",
    urls=("https://a.openbible.info/data/cross-references.zip",),
    read=Later("crossrefs.reader:read"),
    files=Later("crossrefs.files:files"),
    audit=Later("crossrefs.audit:check"),
    fit=Later("crossrefs.report:fit"),
)

_LIMITS = {"links": 500, "rangeLinks": 100, "defaultLinks": 15}
"""How many an answer has."""

_TOOL = tool(
    "followLinks",
    "Follow cross references",
    "Get the passages that readers link to one verse, with the most votes first. Each `text` is only the first "
    "three verses: pass its `ref` to getPassage for the rest. Give the `attribution` when you use them.",
    path=addresses.RESOLVE + "{quartet}/links",
    call="links",
    required={"quartet": text_argument("A verse's address from getVerse, such as '127.43.3.16'")},
    optional={
        "limit": {
            "type": "integer",
            "description": "Links to give",
            "minimum": 1,
            "maximum": 100,
            "default": _LIMITS["defaultLinks"],
        },
        **SOURCE,
    },
    kept={
        **texts("ref", "display", "source", "attribution"),
        "total": NUMBER,
        "links": rows({**texts("ref", "display", "address", "text"), "votes": NUMBER}),
    },
)


def _endpoints(site: "Site", source: "Source") -> Iterator[Endpoint]:
    if site.capabilities.resolver and CROSSREFS.name in site.layers:
        yield Endpoint(
            "getCrossrefs",
            addresses.layer(CROSSREFS.name, "{ref}"),
            "The cross references of a verse or a range, most votes first; for a chapter, how many each verse has",
            told_apart(VerseCrossrefs="references", ChapterCrossrefs="verses"),
            source.sample,
            query=(Parameter("all", "1 gives all, up to 100 of a range", {"type": "integer", "default": 0}),),
        )
        yield Endpoint(
            "followLinks",
            addresses.links("{quartet}"),
            "A verse's cross references, each with the quartet to follow",
            named("Links"),
            source.sample_quartet,
            query=(
                Parameter(
                    "limit",
                    "Links in an answer, from 1 to 500",
                    {"type": "integer", "default": _LIMITS["defaultLinks"]},
                ),
            ),
        )


FEATURE = Feature(
    site_layer=CROSSREFS,
    routes=[route("verseLinks", addresses.links(GIVEN)), route("crossrefs", addresses.layer(CROSSREFS.name, GIVEN))],
    slow_addresses=[addresses.layer(CROSSREFS.name, "")],
    problems={
        "links_of_a_verse": ("quartet_invalid", "Only a verse has links. Ask for one, as in 127.43.3.16/links."),
    },
    constants=lambda: {"limits": _LIMITS},
    endpoints=_endpoints,
    tools=[_TOOL],
    checks=Later("crossrefs.check:rules"),
)
