"""The client's call, which client.js answers."""

from generator.client import client as core
from generator.features.quote.answers import Quote


class Client(core.Client):
    def quote(self, text: str, ref: str | None = None, *, source: str | None = None) -> Quote:
        """Whether a quotation is `exact`, `altered`, `elsewhere` or `not_found`. `ref` is where it is said to be.

        The cited passage and the best match are both proved, and only trusted editions are compared. `verified` is
        true if those verses alone show the verdict. The site's table of spellings is believed only for old printing,
        and only where it joins words that could be spellings of one another.
        """
        return self._ask(Quote, "quote", source, text, ref or "")
