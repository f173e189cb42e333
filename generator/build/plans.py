"""What makes one source's jobs. A job runs again only when its key has changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from hashlib import sha256

from generator.build.cache import EditionCache
from generator.build.files.scripture import Scripture
from generator.build.model import Site, Source
from generator.output.files import Files
from generator.output.staging import Job

Render = Callable[[Scripture], Files]


@dataclass(frozen=True)
class SourcePlan:
    site: Site
    source: Source
    cache: EditionCache
    text_key: str
    """Changes with the program, the site's settings, and the source's text and metadata."""
    key: str
    """Changes with the source's layers, notes and signatures too, and with the site's layers."""

    def job(self, name: str, render: Render, *inputs: object) -> Job:
        """It runs again when the text changes, or the `repr` of any of `inputs` does.

        A job names its source, and a worker reads the rest from the cache, so that no job grows with the site.
        """
        full_name = name if self.source.default else f"{self.source.id}+{name}"
        return Job(full_name, key_of(self.text_key, inputs), partial(_with_text, self.cache, self.source.id, render))


def key_of(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()


def forget() -> None:
    _load_site.cache_clear()
    _load_scripture.cache_clear()


def _with_text(cache: EditionCache, source: str, render: Render) -> Files:
    return render(_load_scripture(cache, source))


@lru_cache(maxsize=1)
def _load_site(cache: EditionCache) -> Site:
    return cache.site()


@lru_cache(maxsize=1)
def _load_scripture(cache: EditionCache, source: str) -> Scripture:
    """A process keeps one edition at a time, so memory does not grow with them."""
    site = _load_site(cache)
    return Scripture(site, next(each for each in site.sources if each.id == source), cache.edition(source))
