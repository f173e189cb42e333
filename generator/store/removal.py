"""Where a source that was taken out of the corpus is kept. No build reads it there."""

from pathlib import Path

from generator.store import folder

FOLDER = "_removed"


def copies(corpus: Path, source: str) -> list[Path]:
    """A folder for each time that a source of this id was removed."""
    return sorted((corpus / FOLDER / source).glob("[0-9]*"))


def next_name(corpus: Path, source: str) -> str:
    numbers = [int(path.name) for path in copies(corpus, source) if path.name.isdecimal()]
    return f"{FOLDER}/{source}/{max(numbers, default=0) + 1}"


def pinned_root(corpus: Path, source: str) -> str | None:
    """Caches and citations outlast a removal, so the id of a pinned source is never another text's."""
    return next((pin.root for path in copies(corpus, source) if (pin := folder.read_pin(path))), None)
