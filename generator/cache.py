"""Files about a folder that are kept outside it, in the user's cache."""

from hashlib import sha256
from pathlib import Path

import platformdirs


def file(folder: Path, suffix: str) -> Path:
    return platformdirs.user_cache_path("harness") / f"{sha256(bytes(folder.resolve())).hexdigest()[:24]}.{suffix}"
