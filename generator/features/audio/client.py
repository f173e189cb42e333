"""The client's call, which client.js answers."""

from generator.client import client as core
from generator.features.audio.answers import Audio


class Client(core.Client):
    def audio(self, ref: str, *, source: str | None = None) -> Audio:
        """The recordings of a chapter, or of a verse's chapter. No root covers them, so `verified` is false."""
        return self._ask(Audio, "audio", source, ref)
