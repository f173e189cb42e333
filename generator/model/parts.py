"""What messages call the parts that a seal covers. docs/reference/formats.md says how parts are named."""

from collections.abc import Sequence

_WORDS = {
    "name": "the edition's name",
    "language": "its language",
    "direction": "its direction of writing",
    "license": "its licence",
    "provenance": "its provenance",
    "bookNames": "the book names",
    "aliases": "the aliases",
    "numbering": "the numbering scheme",
    "spelling": "the spelling table",
    "supersedes": "the record of what it supersedes",
    "pages": "the edition's own pages",
    "site/files": "content/ and static/",
    "site/logo": "the site's logo",
    "site/menu": "the site's menu",
    "site/copyright": "the site's copyright line",
    "site/downloads": "the choice of downloads",
    "site/compatible": "the choice of other APIs",
    "site/title": "the site's title",
    "site/language": "the site's language",
    "site/program_url": "the site's program_url",
    "site/default": "the choice of default edition",
}
_WORDS_BY_PREFIX = {
    "layers/": "the {} layer",
    "siteLayers/": "the {} layer",
    "notes/": "the note {}",
    "site/sources/": "the edition {}",
    "site/registered/": "the entry for {}",
    "site/language_names/": "the name of the language {}",
    "site/templates/": "templates/{}",
    "site/assets/": "templates/assets/{}",
}
_MOST_NAMED = 5


def is_of_the_site(part: str) -> bool:
    """Whether the site has it once, for all its editions."""
    return part.startswith(("site/", "siteLayers/"))


def in_words(part: str) -> str:
    """A name may come from a site, so it cannot put a line or an escape code on the terminal."""
    part = part[:120] if part.isprintable() else ascii(part[:120])
    prefix = _prefix_of(part)
    return _WORDS_BY_PREFIX[prefix].format(part.removeprefix(prefix)) if prefix else _WORDS.get(part, part)


def all_in_words(parts: Sequence[str]) -> list[str]:
    """Notes and assets may be many, so past a few of one kind the rest are counted."""
    by_kind: dict[str, list[str]] = {}
    for part in parts:
        by_kind.setdefault(_prefix_of(part) or part, []).append(part)
    phrases = []
    for kind, alike in by_kind.items():
        if kind == "notes/" and len(alike) > 1:
            phrases.append(f"{len(alike):,} notes")
        else:
            phrases += map(in_words, alike[:_MOST_NAMED])
            phrases += [f"{len(alike) - _MOST_NAMED:,} more like that"] if len(alike) > _MOST_NAMED else []
    return phrases


def _prefix_of(part: str) -> str | None:
    return next((prefix for prefix in _WORDS_BY_PREFIX if part.startswith(prefix)), None)
