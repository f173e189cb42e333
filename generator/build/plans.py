"""What makes one source's jobs. A job runs again only when its key has changed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from hashlib import sha256
from typing import Protocol

from generator.build.cache import EditionCache
from generator.build.files.scripture import Scripture
from generator.build.model import Site, Source
from generator.model.canon import BY_ID, Book
from generator.output.files import Files
from generator.output.staging import Job

Render = Callable[[Scripture], Files]

PAGES = "pages"
"""The lane of the jobs that render templates, so that one worker alone compiles them."""

_loaded: dict[tuple[EditionCache, str], Scripture] = {}


class RenderBooks(Protocol):
    def __call__(self, scripture: Scripture, /, books: Sequence[Book]) -> Files: ...


@dataclass(frozen=True)
class SourcePlan:
    site: Site
    source: Source
    cache: EditionCache
    shared_key: str
    """Changes with the program and the site's settings."""
    text_key: str
    """Changes with those, and with the source's text and metadata."""
    key: str
    """Changes with the source's layers, notes and signatures too, and with the site's layers."""
    design_key: str
    """Changes with whatever else a page may show."""

    def job(self, name: str, render: Render, *inputs: object, lane: str = "") -> Job:
        """It runs again when the text changes, or the `repr` of any of `inputs` does.

        A job names its source, and a worker reads the rest from the cache, so that no job grows with the site.
        """
        return self._job(name, render, key_of(self.text_key, inputs), lane)

    def page_job(self, name: str, render: Render, *inputs: object) -> Job:
        """For files that templates make."""
        return self.job(name, render, self.key, self.design_key, inputs, lane=PAGES)

    def jobs_by_book(self, name: str, render: RenderBooks, *inputs: object, lane: str = "") -> Iterator[Job]:
        """For files that depend on no other book's words. A draft has a job for each book, so an edit runs only one."""
        if self.source.pinned:
            yield self.job(
                name, partial(render, books=[BY_ID[book] for book in self.source.chapters]), inputs, lane=lane
            )
            return
        common = key_of(self.shared_key, self.source.outline, inputs)
        for book, digest in self.source.book_digests.items():
            yield self._job(
                f"{name}-{book}", partial(render, books=[BY_ID[book]]), key_of(common, digest), lane or name
            )

    def _job(self, name: str, render: Render, key: str, lane: str) -> Job:
        call = partial(_with_text, self.cache, self.source.id, render)
        owner = "" if self.source.default else f"{self.source.id}+"
        return Job(owner + name, key, call, lane and owner + lane, self.source.id)


def key_of(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()


def forget() -> None:
    _load_site.cache_clear()
    _loaded.clear()


def _with_text(cache: EditionCache, source: str, render: Render) -> Files:
    return render(_load_scripture(cache, source))


@lru_cache(maxsize=1)
def _load_site(cache: EditionCache) -> Site:
    return cache.site()


def _load_scripture(cache: EditionCache, source: str) -> Scripture:
    """A process keeps one edition at a time, so memory does not grow with them."""
    if (cache, source) not in _loaded:
        _loaded.clear()
        site = _load_site(cache)
        _loaded[cache, source] = Scripture(site, site.by_id[source], cache.edition(source))
    return _loaded[cache, source]
