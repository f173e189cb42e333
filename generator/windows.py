"""What Windows needs of file operations. On other systems these change nothing."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

DEVICE = r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)"
"""A pattern for the start of a name that no file may have."""
_HELD_OPEN = (5, 32)
"""ERROR_ACCESS_DENIED and ERROR_SHARING_VIOLATION"""
_PAUSES = (0.01, 0.05, 0.2, 0.5, 1, 2, 2, 4)
_LONG = "\\\\?\\"


def replace(source: Path, target: Path) -> Path:
    """Rename a file or a folder."""
    _patiently(lambda: os.replace(source, target))
    return target


def unlink(path: str | Path) -> None:
    _patiently(lambda: os.unlink(path))


def _patiently(operation: Callable[[], None]) -> None:
    """A virus scanner or an indexer opens each new file for a moment, and until then it cannot be moved."""
    for pause in _PAUSES:
        try:
            return operation()
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _HELD_OPEN:
                raise
            time.sleep(pause)
    return operation()


def long_path(folder: Path) -> Path:
    """The form under which a path may pass 260 characters, and `con` is a file and not a device. It takes no `/`."""
    if sys.platform != "win32":
        return folder
    whole = os.path.realpath(folder)
    if whole.startswith(_LONG):
        return Path(whole)
    return Path(f"{_LONG}UNC{whole[1:]}" if whole.startswith("\\\\") else _LONG + whole)


def join(folder: str | Path, path: str) -> str:
    """A site's path, whose separator is `/`, within a folder that `long_path` gave."""
    return f"{folder}{os.sep}{path.replace('/', os.sep)}"
