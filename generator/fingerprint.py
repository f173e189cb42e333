"""One hash of everything in some folders, to tell whether any of it has changed."""

import os
from hashlib import sha256
from pathlib import Path

from generator import bundled


def of_program(overrides: Path | None) -> str:
    """The code, the bundled templates and scripts, and the owner's templates."""
    return of_folders(bundled.PACKAGE, bundled.TEMPLATES, bundled.EDGE, *([overrides] if overrides else []))


def of_folders(*folders: Path) -> str:
    digest = sha256()
    for top in folders:
        for folder, inner, names in os.walk(top, followlinks=True):
            inner[:] = sorted(name for name in inner if not name.startswith((".", "__pycache__", "_bundled")))
            for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
                content = path.read_bytes()
                digest.update(b"%b\0%d\0%b" % (bytes(path), len(content), content))
    return digest.hexdigest()
