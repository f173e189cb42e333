"""A verse chosen by chance."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from generator.protocol.endpoints import Endpoint, Parameter
from generator.protocol.feature import Feature, Later
from generator.protocol.json_schema import TEXT, named
from generator.protocol.routes import route
from generator.protocol.tables import TESTAMENTS

if TYPE_CHECKING:
    from generator.build.model import Site, Source

ADDRESS = "api/v1/random"
_QUERY = (
    Parameter("book", "Choose from one book, given by its id, name or ordinal", TEXT),
    Parameter("testament", "Choose from one testament, or from the books beyond the 66", {"enum": TESTAMENTS}),
)


def _endpoints(site: "Site", source: "Source") -> Iterator[Endpoint]:
    if site.capabilities.resolver:
        yield Endpoint("getRandom", ADDRESS, "A verse chosen by chance, and never cached", named("Verse"), query=_QUERY)


FEATURE = Feature(
    routes=[route("random", ADDRESS)],
    problems={"no_choice": ("not_found", "The source {source} has no verse within this book and testament.")},
    endpoints=_endpoints,
    checks=Later("random.check:rules"),
)
