"""Where the files that ship with the program are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
ROOT = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent
CORPUS = ROOT / "corpus"
TEMPLATES = ROOT / "templates"
EDGE = ROOT / "edge"
