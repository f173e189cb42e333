"""Makes the lexicon layer of Strong's two dictionaries, which may be added one at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.errors import InputError, some
from generator.features.lexicon import LEXICON, strongs
from generator.ingest import credits
from generator.ingest.inputs import File
from generator.model.site_layers import SiteLayer


class _Dictionary(NamedTuple):
    language: str
    credit: str
    license: str
    origin: str


_DICTIONARIES = {
    "H": _Dictionary(
        "Hebrew",
        "Strong's Hebrew dictionary from the Open Scriptures Hebrew Bible Project",
        "CC BY 4.0 for the Hebrew",
        "https://github.com/openscriptures/HebrewLexicon",
    ),
    "G": _Dictionary(
        "Greek",
        "Strong's Greek dictionary from Ulrik Sandborg-Petersen's edition",
        "CC0 for the Greek",
        "https://github.com/morphgnt/strongs-dictionary-xml",
    ),
}


def read(files: Sequence[File], encoding: str, numbering: str) -> tuple[SiteLayer, list[tuple[str, str]]]:
    if numbering:
        raise InputError("--numbering does not apply to the lexicon, which has no verse numbers. Leave it out.")
    found = _by_letter(files)
    parts, findings = [], []
    for letter, file in found.items():
        facts, entries = _DICTIONARIES[letter], strongs.read(file, letter, encoding)
        ids = sorted(entries, key=lambda word_id: int(word_id[1:]))
        lines = ["\t".join([word_id, *map(str, entries[word_id].values())]) for word_id in ids]
        parts.append(SiteLayer(LEXICON, lines, facts.credit, facts.license, facts.origin))
        unused = int(ids[-1][1:]) - len(ids)
        gaps = f"; {unused:,} numbers are not used" if unused else ""
        findings.append(("read", f"{len(ids):,} {facts.language} entries from {file.name}{gaps}"))
    return _joined(parts), findings


def _by_letter(files: Sequence[File]) -> dict[str, File]:
    found: dict[str, File] = {}
    for file in files:
        if (letter := strongs.letter_of(file)) and found.setdefault(letter, file).content != file.content:
            both = f"{found[letter].name} and {file.name}"
            raise InputError(f"{both} are both a {_DICTIONARIES[letter].language} dictionary. Give only one.")
    strays = [file.name for file in files if file.named and not strongs.letter_of(file)]
    if strays or not found:
        raise InputError(
            f"No dictionary of Strong's was found in {some(strays or [file.name for file in files]) or 'the input'}. "
            "Give HebrewStrong.xml, strongsgreek.xml or an archive that holds them, or give no input to download both."
        )
    return found


def keep_other(earlier: SiteLayer, added: SiteLayer) -> SiteLayer:
    """With the dictionary that the site has and that was not given again, and its credit."""
    given = {line[0] for line in added.lines if line}
    if not (kept := [line for line in earlier.lines if line.strip() and line[0] not in given]):
        return added
    facts = {}
    for name, separator in credits.SEPARATORS.items():
        outdated = {getattr(_DICTIONARIES[letter], name) for letter in given}
        facts[name] = separator.join(part for part in getattr(earlier, name).split(separator) if part not in outdated)
    return _joined([SiteLayer(LEXICON, kept, facts["credit"], facts["license"], facts["origin"]), added])


def _joined(parts: list[SiteLayer]) -> SiteLayer:
    """The Hebrew comes first, in whatever order they were added."""
    parts = sorted(parts, key=lambda part: not part.lines[0].startswith("H"))
    return credits.crediting(SiteLayer(LEXICON, [line for part in parts for line in part.lines]), parts)
