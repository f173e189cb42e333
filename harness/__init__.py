"""Read a Bible site and prove what you read, or build one.

    import harness

    with harness.Client("dist") as bible:
        print(bible.verse("John 3:16").text)

This package is the public API. docs/python.md is its manual.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from generator import __version__

if TYPE_CHECKING:
    from generator.build.steps import Built
    from generator.client.building import build
    from generator.client.client import Client
    from generator.client.errors import Error
    from generator.client.results import (
        Annotation,
        Annotations,
        Book,
        Bridge,
        Chapter,
        Counterpart,
        Difference,
        Heading,
        Hit,
        Index,
        Parallel,
        Passage,
        Passages,
        Quote,
        Record,
        Result,
        Search,
        Span,
        SpanEnd,
        Verse,
    )
    from generator.client.study_results import (
        BookUses,
        Crossref,
        Crossrefs,
        LexiconEntry,
        Links,
        Word,
        WordForm,
        Words,
        WordsTitle,
        WordsVerse,
    )
else:
    _MODULES = {"Built": "build.steps", "build": "client.building", "Client": "client.client", "Error": "client.errors"}

    def __getattr__(name):
        """Each name is imported when it is first used, so that a build loads no HTTP client, and a client no build."""
        if name not in __all__:
            raise AttributeError(f"module 'harness' has no attribute {name!r}")
        homes = [_MODULES[name]] if name in _MODULES else ["client.results", "client.study_results"]
        modules = (import_module(f"generator.{home}") for home in homes)
        return next(getattr(module, name) for module in modules if hasattr(module, name))

    def __dir__():
        return __all__


__all__ = [
    "Annotation",
    "Annotations",
    "Book",
    "BookUses",
    "Bridge",
    "Built",
    "Chapter",
    "Client",
    "Counterpart",
    "Crossref",
    "Crossrefs",
    "Difference",
    "Error",
    "Heading",
    "Hit",
    "Index",
    "LexiconEntry",
    "Links",
    "Parallel",
    "Passage",
    "Passages",
    "Quote",
    "Record",
    "Result",
    "Search",
    "Span",
    "SpanEnd",
    "Verse",
    "Word",
    "WordForm",
    "Words",
    "WordsTitle",
    "WordsVerse",
    "__version__",
    "build",
]
