"""The client's call, which client.js answers."""

from generator.client import client as core
from generator.client.answers import Verse


class Client(core.Client):
    def random(self, *, book: str | None = None, testament: str | None = None, source: str | None = None) -> Verse:
        """A verse chosen by chance, and proved. `testament` is "OT", "NT" or "DC"."""
        return self._ask(Verse, "random", source, book=book, testament=testament)
