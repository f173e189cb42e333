"""Compiles the templates on a core that would be idle while the corpus is read."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from generator.output import workers
from generator.store import homes
from generator.store.registry import Registry

_LONG_READ = 1_000_000
"""A text of fewer bytes is read before any template could be ready."""

compiled_folder: Path | None = None
"""Where this build keeps Jinja's bytecode, if it does. Forked workers inherit it."""


@contextmanager
def ahead(listed: Registry, place: Path) -> Iterator[None]:
    """Nothing waits for it: a worker compiles any template that it does not find ready."""
    global compiled_folder
    has_time = any(homes.size(listed.folder / each) > _LONG_READ for each in listed.entries)
    if not (has_time and workers.are_forked() and workers.cores() > 1):
        yield
        return
    compiled_folder = place
    try:
        with workers.beside(partial(_compile, listed)):
            yield
    finally:
        compiled_folder = None


def forget() -> None:
    """Read templates afresh, if this process has read any."""
    if templates := sys.modules.get("generator.build.pages.templates"):
        templates.forget()


def _compile(listed: Registry) -> None:
    """The build meets any fault again, and reports it."""
    from generator.build.pages import templates
    from generator.store import corpus, folder

    language = folder.read_metadata(listed.folder / corpus.default_source(listed)).language
    templates.compile_all(homes.templates_of(listed.folder), (language, listed.settings.language or language))
