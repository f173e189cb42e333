"""Topics: a table of subjects with their passages, which a search shows first and an address gives whole."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from generator.model.site_layers import RUNS, SiteLayerType
from generator.protocol import addresses
from generator.protocol.endpoints import Endpoint
from generator.protocol.feature import Feature, Later
from generator.protocol.json_schema import named
from generator.protocol.routes import GIVEN, route
from generator.protocol.tools import NUMBER, SOURCE, rows, text_argument, texts, tool

if TYPE_CHECKING:
    from generator.build.model import Site, Source

_SCORED = rf"{RUNS}=[0-9]{{1,9}}"

TOPICS = SiteLayerType(
    name="topics",
    title="Topics",
    columns=("slug", "name", "passages"),
    row=rf"[^\s/?#%.A-Z]{{1,200}}\t[^\t]{{1,200}}\t{_SCORED}(?>(?: {_SCORED})*)",
    example="being-alone\tBeing alone\tgn.2.18=12 ps.25.16-17=9",
    urls=("https://a.openbible.info/data/topic-scores.zip",),
    read=Later("topics.reader:read"),
    files=Later("topics.files:files"),
    audit=Later("topics.audit:check"),
)

_TOOL = tool(
    "getTopic",
    "Get a topic's passages",
    "List every passage of one topic, the best first, on a site that has a table of topics. Use search first: it "
    "finds subjects on any site, and gives the `name` to pass here. Give the `attribution` when you use the list.",
    path=addresses.TOPICS + "{slug}",
    call="topic",
    required={"slug": text_argument("A topic's name or slug, such as 'being alone'")},
    optional=SOURCE,
    kept={**texts("name", "source", "attribution"), "passages": rows({**texts("ref", "display"), "score": NUMBER})},
)


def _endpoints(site: "Site", source: "Source") -> Iterator[Endpoint]:
    if site.capabilities.resolver and TOPICS.name in site.layers:
        yield Endpoint(
            "getTopic",
            addresses.TOPICS + "{slug}",
            "A topic's passages that this edition has, the best first",
            named("Topic"),
            site.layers[TOPICS.name].example,
        )


FEATURE = Feature(
    site_layer=TOPICS,
    routes=[route("topic", addresses.TOPICS + GIVEN)],
    slow_addresses=[addresses.TOPICS],
    problems={"no_topic": ("not_found", "There is no topic '{input}'. /api/v1/search finds topics by their words.")},
    endpoints=_endpoints,
    tools=[_TOOL],
    checks=Later("topics.check:rules"),
)
