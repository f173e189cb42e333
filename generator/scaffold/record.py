"""vendor/harness.json: what `init` or `upgrade` last wrote, from which an upgrade tells the owner's edits from ours."""

from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

import orjson

PATH = "vendor/harness.json"


@dataclass(frozen=True)
class InitRecord:
    has_base_url: bool
    """Whether the configs leave the site's address to sources.toml."""
    originals: dict[str, str]
    """Each file's text before any edit, by path. Those of edge/ are in the wheel."""
    edited: dict[str, str] = field(default_factory=dict)
    """For each file in which the last upgrade kept edits, the digest of our text and the result."""
    shards: int = 0
    """How many the workflow builds, or 0 for a whole site."""

    def to_bytes(self) -> bytes:
        return orjson.dumps(self, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def new(files: dict[str, str], edited: dict[str, str], *, has_base_url: bool, shards: int) -> InitRecord:
    return InitRecord(
        has_base_url, {path: text for path, text in files.items() if not path.startswith("edge/")}, edited, shards
    )


def read(home: Path) -> InitRecord | None:
    """Version 0.1.0 wrote none. A damaged one counts as none, which only makes an upgrade more careful."""
    try:
        found = InitRecord(**orjson.loads((home / PATH).read_bytes()))
        texts = [*found.originals.values(), *found.edited.values()]
    except (OSError, ValueError, TypeError, AttributeError):
        return None
    return found if isinstance(found.shards, int) and all(isinstance(text, str) for text in texts) else None


def digest(ours: str, edited: str) -> str:
    return sha256(orjson.dumps([ours, edited])).hexdigest()
