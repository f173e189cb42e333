"""Where a site keeps its corpus and its templates."""

import os
from pathlib import Path

from generator import bundled


def locate(given: Path | None) -> Path:
    """The corpus to read: the one given, else ./corpus, else the bundled one."""
    return given or (Path("corpus") if Path("corpus").exists() else bundled.CORPUS)


def home_of(corpus_folder: Path) -> Path:
    """The folder that has corpus/, content/ and static/ in it."""
    return Path(os.path.abspath(corpus_folder)).parent


def own_home(corpus_folder: Path) -> Path:
    """The same, once the bundled corpus has been copied for a first change."""
    return Path.cwd() if corpus_folder == bundled.CORPUS else home_of(corpus_folder)


def templates_of(corpus_folder: Path) -> Path | None:
    """The owner's templates/, which is beside their corpus/, or in the working folder if they use the bundled one."""
    templates = (own_home(corpus_folder) / "templates").resolve()
    return templates if templates.is_dir() and templates != bundled.TEMPLATES.resolve() else None


def has_own_templates(templates: Path | None) -> bool:
    """Whether the owner's folder has templates, and not only assets or catalogues."""
    return bool(templates and any((*templates.glob("pages/*"), *templates.glob("*.txt"))))


def size(source_folder: Path) -> int:
    """The bytes of its books and layers."""
    return sum(path.stat().st_size for path in source_folder.rglob("*.tsv") if path.is_file())
