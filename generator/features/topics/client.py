"""The client's call, which client.js answers."""

from generator.client import client as core
from generator.features.topics.answers import Topic


class Client(core.Client):
    def topic(self, slug: str, *, source: str | None = None) -> Topic:
        """A topic's passages, by its slug or its name. The list is the site's word, so `verified` is false."""
        return self._ask(Topic, "topic", source, slug)
