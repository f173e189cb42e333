"""What OpenAPI and the guides say of an address."""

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
