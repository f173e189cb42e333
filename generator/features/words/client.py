"""The client's call, which client.js answers."""

from generator.client import client as core
from generator.features.words.answers import Words


class Client(core.Client):
    def words(self, ref: str, *, original: str | None = None, source: str | None = None) -> Words:
        """The Hebrew or Greek behind a verse, range or chapter. `original` is the id of the tagged source to read.

        The words and their tags are the site's word, so `verified` is false. Each verse's `text` is proved against the
        `root` of its own source, which is None if your root or publisher does not cover that source.
        """
        return self._ask(Words, "words", source, ref, original=original)
