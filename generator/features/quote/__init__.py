"""The quotation check: whether words are scripture, and from the place that they cite. It reads search's index."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from generator.protocol import addresses
from generator.protocol.endpoints import Endpoint, Parameter
from generator.protocol.feature import Feature, Later
from generator.protocol.json_schema import TEXT, named
from generator.protocol.limits import LIMITS
from generator.protocol.routes import route
from generator.protocol.tools import CITABLE, SOURCE, TEXT_OR_NULL, rows, text_argument, texts, tool

if TYPE_CHECKING:
    from generator.build.model import Site, Source

MAX_CHARACTERS = 2000

_QUERY = (
    Parameter("text", "The quoted words", TEXT | {"minLength": 1, "maxLength": MAX_CHARACTERS}, True),
    Parameter(
        "ref", "The passage that the quotation cites, as people write it", TEXT | {"maxLength": LIMITS["characters"]}
    ),
)


_TOOL = tool(
    "checkQuote",
    "Check a quotation",
    "Check whether words are really in the Bible, and at the place cited. Use it before you repeat a quotation. "
    "`exact` allows for case, punctuation, old spelling and honest ellipses. `altered` lists the changed words in "
    "`differences`. `elsewhere` means that the words are at another place or in another edition, which `ref` and "
    "`source` name. `not_found` means that no edition here was found to have them. "
    "Even for `exact`, read `omitted`: the rest of the sentence may change the sense. "
    "Judge the quotation by `verdict`: `verified` says only whether that verdict was proved.",
    path=addresses.QUOTE,
    call="quote",
    required={"text": text_argument("The quoted words alone, without the reference", MAX_CHARACTERS)},
    optional={
        "ref": text_argument("The place that the quotation cites, if it cites one, such as 'John 11:35'"),
        **SOURCE,
    },
    kept={
        "verdict": {"type": "string", "enum": ["exact", "altered", "elsewhere", "not_found"]},
        **texts("message", "source"),
        **dict.fromkeys(("cited", "ref", "display"), TEXT_OR_NULL),
        "verses": CITABLE,
        "differences": rows(texts("kind", "ref", "quoted", "actual")),
        "omitted": {"type": "array", "description": "The words of its sentences that the quotation leaves out"},
    },
)


def _endpoints(site: "Site", source: "Source") -> Iterator[Endpoint]:
    if site.capabilities.resolver:
        yield Endpoint(
            "checkQuote",
            addresses.QUOTE,
            "Whether a quotation is exact, altered, from elsewhere or not found, with the words that differ",
            named("QuoteCheck"),
            "?text=Jesus+wept&ref=jn.11.35",
            query=_QUERY,
        )


FEATURE = Feature(
    routes=[route("quote", addresses.QUOTE)],
    slow_addresses=[addresses.QUOTE],
    problems={
        "empty_quote": ("query_empty", "Give the words of a quotation, as in ?text=Jesus+wept&ref=jn.11.35."),
        "long_quote": ("query_too_long", "A quotation has at most 2,000 characters. Check a longer one in parts."),
    },
    constants=Later("quote.rules:constants"),
    client_constants=Later("quote.rules:client_constants"),
    endpoints=_endpoints,
    tools=[_TOOL],
    checks=Later("quote.check:rules"),
    commands={"quote": Later("quote.commands:quote")},
)
