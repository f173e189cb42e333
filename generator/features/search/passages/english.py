"""The names and subjects that every English edition knows. They are in the files of english/.

A row is passages with spaces between them, a tab, and names with " | " between them. The best passage is first, and so
is the name that is shown. The numbers are the King James Version's. Making the table would slow each build by a tenth,
so `python -m tools.write_passage_names` does it beforehand.
"""

import gzip
from pathlib import Path

from generator.output.files import Files
from generator.protocol import addresses

KEY_FILES = 5
FOLDER = Path(__file__).with_name("english")
TABLE = FOLDER / "table.gz"
"""The table's files, with a form feed between them."""


def files() -> Files:
    contents = gzip.decompress(TABLE.read_bytes()).split(b"\f")
    for path, content in zip(addresses.name_files(addresses.ENGLISH_NAMES, KEY_FILES), contents, strict=True):
        yield (path,), content
