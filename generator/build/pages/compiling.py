"""Compiles the templates on a core that would be idle while the corpus is read, and keeps them for the next build."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from generator.output import workers
from generator.store import homes
from generator.store.registry import Registry

_LONG_READ = 1_000_000
"""A text of fewer bytes is read before any template could be ready."""

compiled_prefix: Path | None = None
"""How the names start of the files in which this build keeps Jinja's bytecode, if it does. Workers inherit it."""


@contextmanager
def ahead(listed: Registry, prefix: Path) -> Iterator[None]:
    """Nothing waits for it: a worker compiles any template that it does not find ready.

    `prefix` must change with the program and the design. Any other file in its folder is removed.
    """
    global compiled_prefix
    has_time = any(homes.size(listed.folder / each) > _LONG_READ for each in listed.entries)
    if not (has_time and workers.are_forked() and workers.cores() > 1 and _make_room(prefix)):
        yield
        return
    compiled_prefix = prefix
    try:
        if any(prefix.parent.iterdir()):
            yield
        else:
            with workers.beside(partial(_compile, listed)):
                yield
    finally:
        compiled_prefix = None


def _make_room(prefix: Path) -> bool:
    """False if the cache cannot be written."""
    with suppress(OSError):
        prefix.parent.mkdir(parents=True, exist_ok=True)
        for path in prefix.parent.iterdir():
            if not path.name.startswith(prefix.name):
                path.unlink()
        return True
    return False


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
