"""The client's call, which client.js answers."""

from generator.client import client as core
from generator.features.parallel.answers import Parallel


class Client(core.Client):
    def parallel(self, ref: str, *, editions: str | None = None, source: str | None = None) -> Parallel:
        """Where each edition has a verse, range or chapter, or those whose ids `editions` lists with commas.

        No root covers the numbering, so `verified` is false.
        """
        return self._ask(Parallel, "parallel", source, ref, editions=editions)
