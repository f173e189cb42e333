"""The client's call, which client.js answers."""

from generator.client import client as core
from generator.features.markup.answers import Annotations


class Client(core.Client):
    def annotations(self, ref: str, *, source: str | None = None) -> Annotations:
        """The notes on a verse, range or chapter. No root covers notes, so `verified` is false."""
        return self._ask(Annotations, "annotations", source, ref)
