"""The client's call, which client.js answers."""

from generator.client import client as core
from generator.features.lexicon.answers import LexiconEntry


class Client(core.Client):
    def lexicon(self, number: str, *, source: str | None = None) -> LexiconEntry:
        """The entry for a Strong's number, such as "H430" or "G26". No root covers it, so `verified` is false."""
        return self._ask(LexiconEntry, "lexicon", source, number)
