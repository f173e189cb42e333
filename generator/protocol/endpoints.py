"""What OpenAPI and the guides say of an address."""

import re
from dataclasses import dataclass

from generator.protocol import addresses
from generator.protocol.capabilities import Capabilities
from generator.protocol.json_schema import TEXT, Schema

JSON = "application/json"


@dataclass(frozen=True)
class Parameter:
    name: str
    description: str
    schema: Schema
    required: bool = False


_SOURCE = Parameter("source", "A source id from /api/v1/sources", TEXT)


@dataclass(frozen=True)
class Endpoint:
    name: str
    path: str
    summary: str
    schema: Schema
    example: str = ""
    """Values for the path's placeholders, with / between them, or else a query string."""
    type: str = JSON
    query: tuple[Parameter, ...] = ()

    @property
    def placeholders(self) -> dict[str, str]:
        """The example's value for each."""
        names = re.findall(r"\{(\w+)\}", self.path)
        return dict(zip(names, self.example.split("/", len(names) - 1), strict=False))

    @property
    def sample(self) -> str:
        return self.path.format(**self.placeholders) if self.placeholders else self.path + self.example

    def parameters(self, host: Capabilities) -> tuple[Parameter, ...]:
        """Those of its query. An export has its source in its name, and so takes no other."""
        takes_source = host.source_query and not self.path.startswith(addresses.EXPORTS)
        return (*self.query, _SOURCE) if takes_source else self.query
