"""The files that an editor keeps beside a text's own. They hold verses, and are no part of the text."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from generator.ingest.inputs import File

_BACKUP = re.compile(r"(?:\.bak|\.orig|~)$", re.IGNORECASE)


def names_of(files: Sequence[File]) -> set[str]:
    """The backup of a file that is here too, and all of a Paratext project but its books."""
    names = {file.name.lower() for file in files}
    names |= {name.rpartition(".")[0] for name in names if not _BACKUP.search(name)}
    projects = {file.path.parent for file in files if _is_paratext_settings(file)}
    projects &= {file.path.parent for file in files if file.path.suffix.lower().endswith("sfm")}
    return {
        file.name
        for file in files
        if not file.named
        and (
            (_BACKUP.search(file.name) and _BACKUP.sub("", file.name.lower()) in names)
            or any(_is_working_file(file.path, project) for project in projects)
        )
    }


def _is_paratext_settings(file: File) -> bool:
    return file.path.name.lower() == "settings.xml" and b"<ScriptureText" in file.content


def _is_working_file(path: PurePosixPath, project: PurePosixPath) -> bool:
    """Its notes and term lists are XML, and its folders hold print drafts and the like."""
    return path.suffix.lower() == ".xml" if path.parent == project else project in path.parents[1:]
