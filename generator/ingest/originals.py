"""The Hebrew and Greek texts that `harness ingest` knows in any corpus: where each is, and whom to credit.

They are not in sources.toml, as an entry there would keep its id from taking another text.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from generator.errors import InputError
from generator.ingest.inputs import File
from generator.ingest.intake import Intake
from generator.model.edition import FACTS, Edition, Metadata
from generator.model.words import WORDS


@dataclass(frozen=True)
class Original:
    metadata: Metadata
    attribution: str
    """The credit and licence of its words layer."""
    url: str
    root: str


_OSHB_CREDIT = (
    "Original work of the Open Scriptures Hebrew Bible available at https://github.com/openscriptures/morphhb"
)
_MORPHGNT_CREDIT = (
    "Tauber, J. K., ed. (2017) MorphGNT: SBLGNT Edition. Version 6.12 [Data set]. "
    "https://github.com/morphgnt/sblgnt DOI: 10.5281/zenodo.376200"
)
_SBLGNT_TERMS = "CC BY 4.0"
_BYZANTINE_CREDIT = (
    "The Byzantine Textform of Maurice A. Robinson and William G. Pierpont, with its parsing and Strong's numbers, "
    "from https://github.com/byztxt/byzantine-majority-text"
)

BY_ID = {
    "wlc-oshb": Original(
        Metadata(
            "Westminster Leningrad Codex (Open Scriptures Hebrew Bible)",
            language="hbo",
            direction="rtl",
            license="CC BY 4.0",
            provenance=f"{_OSHB_CREDIT}. Its base, the Westminster Leningrad Codex, is in the public domain.",
        ),
        attribution=f"{_OSHB_CREDIT}. Licence: CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/).",
        url="https://github.com/openscriptures/morphhb/archive/d0b5c35da03fda1cf37e80ccdaa0cf432963a60d.zip",
        root="55e0336647f4bc19bf494adf091db3bb96061662dc1d355661d98dffcb723e54",
    ),
    "sblgnt-morphgnt": Original(
        Metadata(
            "SBL Greek New Testament (MorphGNT)",
            language="grc",
            license=_SBLGNT_TERMS,
            provenance="The SBL Greek New Testament, copyright 2010 Society of Biblical Literature and Logos Bible "
            f"Software, without its apparatus signs. From {_MORPHGNT_CREDIT}.",
        ),
        attribution=f"{_MORPHGNT_CREDIT}. Parsing and lemmas: CC BY-SA 3.0 "
        f"(https://creativecommons.org/licenses/by-sa/3.0/). Text: copyright 2010 Society of Biblical Literature and "
        f"Logos Bible Software, {_SBLGNT_TERMS} (https://creativecommons.org/licenses/by/4.0/).",
        url="https://github.com/morphgnt/sblgnt/archive/aaed91e57c8e4a8dc9a2383e129ca5e75fe6393d.zip",
        root="13ba3bd23cc33c819cbfd322e023b006b21c026efb5719591602e4449a4aeb73",
    ),
    "byzantine-rp": Original(
        Metadata(
            "Byzantine Greek New Testament (Robinson and Pierpont)",
            language="grc",
            license="Public domain",
            provenance=f"{_BYZANTINE_CREDIT}.",
        ),
        attribution=f"{_BYZANTINE_CREDIT}. Public domain.",
        url="https://github.com/byztxt/byzantine-majority-text/archive/27a45ff1b7be6c17ccbfeac414f3f55732ae8e28.zip",
        root="9bc576549d94a0e15c9eff83b6283c32e2069dbe994e149d45850373862a56a4",
    ),
}

_TEXT_FOLDERS = {"morphhb": "wlc", "byzantine-majority-text": "csv-unicode/strongs/with-parsing"}
"""By repository, the folder of the tagged text. Its other folders hold programs, and other forms of the same books."""


def without_other_folders(files: Sequence[File]) -> Sequence[File]:
    """Of a whole repository, as GitHub packs it or git clones it, only the tagged text is read."""
    for repository, folder in _TEXT_FOLDERS.items():
        in_folder = re.compile(rf"((?:.*/)?{repository}(?:-[\w.]+)?/){folder}/[^/]+")
        texts = (in_folder.fullmatch(file.path.as_posix()) for file in files)
        if home := next((match[1] for match in texts if match), None):
            files = [
                file
                for file in files
                if file.named or not file.path.is_relative_to(home) or file.path.is_relative_to(home + folder)
            ]
    return files


def describe(source: str, edition: Edition, found: Intake) -> None:
    """A text is known by its root, under any id. A mirror already says what its original does."""
    if found.formats.keys() & {"jsonl", "source"}:
        return
    if known_id := next((key for key, each in BY_ID.items() if each.root == edition.root), None):
        if source in BY_ID and source != known_id:
            raise InputError(f"This text is {known_id}, and not {source}. Check the file, or ingest it as {known_id}.")
        known = BY_ID[known_id]
        found.metadata = {key: getattr(known.metadata, key) for key in FACTS}
        found.attributions[WORDS.name] = known.attribution
    elif source in BY_ID:
        advice = "Check the name and licence above, and set them with --name, --license and --provenance"
        found.remarks.append(("warning", f"this is not the whole text that harness knows as {source}. {advice}"))
