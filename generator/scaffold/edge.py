"""A site's copy of the resolver, which Netlify runs and which must match the tables that the build writes."""

from pathlib import Path

from generator import bundled
from generator.scaffold import record

FOLDER = "edge"


def files() -> dict[str, str]:
    return {path: content.decode() for path, content in bundled.edge_folder().items()}


def outdated(home: Path, host: str | None) -> list[str]:
    """The files that are missing, or neither this version's nor an edit of it that `harness upgrade` has seen."""
    is_site = (home / "vendor").is_dir() or (home / FOLDER / "netlify").is_dir()
    if host not in (None, "netlify") or not is_site or not (home / "netlify.toml").is_file():
        return []
    if (home / "generator/features").is_dir():
        return []  # A checkout of harness holds the resolver's sources, and no copy of them.
    seen = record.read(home)

    def is_current(path: str, ours: str) -> bool:
        if not (home / path).is_file():
            return False
        text = (home / path).read_text("utf-8-sig", "replace")
        return text == ours or (seen is not None and seen.edited.get(path) == record.digest(ours, text))

    return [path for path, ours in files().items() if not is_current(path, ours)]
