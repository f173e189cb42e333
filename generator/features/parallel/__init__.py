"""Where each edition has a passage. The numbering schemes themselves are part of the model."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from generator.model.stated_numbers import NUMBERING
from generator.protocol import addresses
from generator.protocol.endpoints import Endpoint, Parameter
from generator.protocol.feature import Feature, Later
from generator.protocol.json_schema import TEXT, named
from generator.protocol.routes import GIVEN, route
from generator.protocol.tools import FLAG, IN_A_CHAPTER, SOURCE, TEXT_OR_NULL, rows, text_argument, texts, tool

if TYPE_CHECKING:
    from generator.build.model import Site, Source

_EDITIONS = "The ids of the editions to answer for, with commas between. A large library otherwise chooses a few."
_TOOL = tool(
    "getParallel",
    "Find a passage in other editions",
    "Find where each edition of this site has a passage, as editions number some verses differently. It gives "
    "references and no text: pass an edition's `ref` and `source` to getPassage. `ref` is null if it has none.",
    path=addresses.PARALLEL + "{ref}",
    call="parallel",
    required=IN_A_CHAPTER,
    optional={**SOURCE, "editions": text_argument(_EDITIONS)},
    kept={
        **texts("ref", "source"),
        "editions": rows(
            {"source": {"type": "string"}, "ref": TEXT_OR_NULL, "display": TEXT_OR_NULL, "approximate": FLAG}
        ),
    },
)


def _endpoints(site: "Site", source: "Source") -> Iterator[Endpoint]:
    if site.capabilities.resolver:
        yield Endpoint(
            "getParallel",
            addresses.PARALLEL + "{ref}",
            "The same verse, range or chapter in every edition, by each one's own numbers",
            named("Parallel"),
            source.sample,
            query=(Parameter("editions", _EDITIONS, TEXT),),
        )


FEATURE = Feature(
    routes=[route("parallel", addresses.PARALLEL + GIVEN)],
    problems={"many_editions": ("range_too_large", "Name at most {max} editions.")},
    endpoints=_endpoints,
    tools=[_TOOL],
    layer_readers={NUMBERING.name: Later("parallel.adding:read")},
    checks=Later("parallel.check:rules"),
)
