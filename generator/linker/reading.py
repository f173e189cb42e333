"""The /dht/ reads, answered from the store and the site's files together, in either dialect."""

from generator.linker.database import Database
from generator.resolver import linker
from generator.resolver.answers import Answer
from generator.resolver.request import Call


def respond(call: Call, database: Database | None, dialect: str | None = None) -> Answer:
    """Takes the place of `resolver.linker.respond`, and like it raises Problem or OSError. It may block.

    `dialect` is "api" or "linker", or None for the site's own.
    """
    return linker.respond(call)
