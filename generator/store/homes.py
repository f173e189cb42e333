"""Where a site keeps its corpus and its templates."""

from pathlib import Path

from generator import bundled


def locate(given: Path | None) -> Path:
    """The corpus to read: the one given, else ./corpus, else the bundled one."""
    return given or (Path("corpus") if Path("corpus").exists() else bundled.CORPUS)


def templates_of(corpus_folder: Path) -> Path | None:
    """The owner's templates/, which is beside their corpus/, or in the working folder if they use the bundled one."""
    home = Path.cwd() if corpus_folder == bundled.CORPUS else corpus_folder.absolute().parent
    templates = (home / "templates").resolve()
    return templates if templates.is_dir() and templates != bundled.TEMPLATES.resolve() else None


def has_own_templates(templates: Path | None) -> bool:
    """Whether the owner's folder has templates, and not only assets or catalogues."""
    return bool(templates and any((*templates.glob("pages/*"), *templates.glob("*.txt"))))


def size(source_folder: Path) -> int:
    """The bytes of its books and layers."""
    return sum(path.stat().st_size for path in source_folder.rglob("*.tsv") if path.is_file())
