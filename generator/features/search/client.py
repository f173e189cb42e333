"""The client's call, which client.js answers."""

from generator.client import client as core
from generator.features.search.answers import Search


class Client(core.Client):
    def search(
        self,
        query: str,
        *,
        book: str | None = None,
        testament: str | None = None,
        limit: int | str | None = None,
        offset: int | str | None = None,
        source: str | None = None,
    ) -> Search:
        """The verses that match words, a "phrase" or a reference, and the passages that a name or a subject means.

        `limit` is 20 by default, and at most 100. Each verse and preview is proved. Which are found rests on the site's
        index, so only the search for a reference is `verified` as a whole.
        """
        return self._ask(Search, "search", source, query, book=book, testament=testament, limit=limit, offset=offset)
