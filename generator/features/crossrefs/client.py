"""The client's calls, which client.js answers."""

from generator.client import client as core
from generator.features.crossrefs.answers import Crossrefs, Links


class Client(core.Client):
    def crossrefs(self, ref: str, *, all: bool = False, source: str | None = None) -> Crossrefs:
        """The 15 cross references of a verse or range that have most votes, or `all`, up to 100 of a range.

        A chapter gives only counts. Each preview is proved. Which passages are listed, and their votes, are the site's
        word, so `verified` is false.
        """
        return self._ask(Crossrefs, "crossrefs", source, ref, all=1 if all else None)

    def links(self, quartet: str, *, limit: int | str | None = None, source: str | None = None) -> Links:
        """As `crossrefs`, for the verse at a quartet. `limit` is 15 by default, and at most 500."""
        return self._ask(Links, "links", source, quartet, limit=limit)
