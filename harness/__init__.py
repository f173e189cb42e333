"""Read a Bible site and prove what you read, or build one.

    import harness

    with harness.Client("dist") as bible:
        print(bible.verse("John 3:16").text)

This package is the public API. docs/guides/programs.md is its manual.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from generator import __version__ as __version__

if TYPE_CHECKING:
    from generator.build.steps import Built as Built
    from generator.client.building import build as build
    from generator.client.errors import Error as Error
    from generator.client.records import Record as Record
    from generator.client.records import Result as Result
    from generator.features.public import *  # noqa: F403
else:
    _HOMES = {
        "Built": "build.steps",
        "build": "client.building",
        "Error": "client.errors",
        "Record": "client.records",
        "Result": "client.records",
    }

    def __getattr__(name):
        """Each name is imported when it is first used, so that a build loads no HTTP client, and a client no build."""
        if name in _HOMES:
            return getattr(import_module(f"generator.{_HOMES[name]}"), name)
        if name == "__all__":
            return sorted(["__version__", *_HOMES, *import_module("generator.features.public").__all__])
        if name.startswith("_") or name not in __getattr__("__all__"):
            raise AttributeError(f"module 'harness' has no attribute {name!r}")
        return getattr(import_module("generator.features.public"), name)

    def __dir__():
        return __getattr__("__all__")
