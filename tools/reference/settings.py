"""Every key of the corpus's two kinds of settings file."""

from collections.abc import Iterator, Mapping

from generator.store import settings
from tools.reference.markdown import code, table

TITLE = "Settings"
_KINDS: dict[type, str] = {str: "text", dict: "a table", list: "a list"}


def blocks() -> Iterator[str]:
    yield "Each file also has its [`format`](formats.md#corpus-formats). An unknown key is an error."
    yield from ("## sources.toml", _table(settings.OF_THE_CORPUS))
    yield from ("### [site]", _table(settings.OF_THE_SITE))
    yield from ("### [sources.ID]", _table(settings.OF_AN_ENTRY))
    yield from ("## source.toml", "Each source's folder has one. The root covers none of it.")
    yield _table(settings.OF_A_SOURCE)


def _table(keys: Mapping[str, settings.Setting]) -> str:
    rows = [
        (f"`{key}`", code(kind) if isinstance(kind, tuple) else _KINDS[kind], meaning)
        for key, (kind, meaning) in keys.items()
    ]
    return table(("key", "value", "meaning"), rows)
