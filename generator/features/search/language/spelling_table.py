"""corpus/{id}/spelling.tsv: an old form, its modern word and, if it is that word only here and there, the verses."""

from pathlib import Path

from generator.errors import InputError
from generator.features.search.language.spelling import Spelling, is_old, learn
from generator.ingest.kjv1769 import kjv
from generator.model.edition import Edition
from generator.store.files import read_text
from generator.store.folder import SPELLING


def format_spelling(spelling: Spelling) -> bytes:
    rows = [*spelling.usual.items(), *((*pair, " ".join(refs)) for pair, refs in spelling.local.items())]
    return "".join("\t".join(row) + "\n" for row in sorted(rows)).encode()


def read_spelling(path: Path) -> Spelling:
    usual, local = {}, {}
    for number, line in enumerate(read_text(path).lower().split("\n"), 1):
        cells = [" ".join(cell.split()) for cell in line.strip().split("\t")]
        if not cells[0] or cells[0].startswith("#"):
            continue
        if len(cells) not in (2, 3) or not all(cells):
            raise InputError(f"{path}:{number}: {line[:40]!r} is not an old spelling, a tab and the modern word.")
        if len(cells) == 2:
            usual[cells[0]] = cells[1]
        else:
            local[cells[0], cells[1]] = cells[2].split()
    return Spelling(usual, local)


def derived_files(edition: Edition) -> dict[str, bytes]:
    """A text in old spelling gets a table, which is learnt from the bundled one."""
    return {SPELLING: format_spelling(learn(edition, kjv()))} if is_old(edition) else {}
