"""A site layer is stored once for a site, and serves every edition: the cross references, for one.

It is one plain text, which is its export and, once guarded for spreadsheets, its file in the corpus: a few facts, each
on a line that starts with #, then the names of its columns, then a row a line, with tabs between the cells.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from generator.errors import InputError
from generator.model import schemes
from generator.model.canon import BY_ID
from generator.model.spreadsheet import unguard_row

OPENING = "# harness layer:"
FORMAT = "1"
DEFAULT_NUMBERING = "eng"
"""The scheme of a layer that names none."""
_FACTS = ("format", "credit", "license", "origin", "numbering")


@dataclass(frozen=True)
class SiteLayerType:
    """Each also has a reader in ingest/site_layers.py, files in build/files/site_layers.py and an audit of those."""

    name: str
    columns: tuple[str, ...]
    row: str
    """A pattern for a whole line, which has no tab or space at its end."""
    example: str
    """A row, for messages."""
    urls: tuple[str, ...]
    """The publisher's own addresses, for `harness layer add` with no input."""


_VERSE = rf"(?:{'|'.join(BY_ID)})\.[1-9][0-9]{{0,2}}\.[0-9]{{1,3}}"
_RUN = rf"{_VERSE}(?:-[0-9]{{1,3}})?"
_TARGET = rf"{_RUN}(?>(?:,{_RUN})*)=[0-9]{{1,9}}"

CROSSREFS = SiteLayerType(
    name="crossrefs",
    columns=("from", "to"),
    row=rf"{_VERSE}\t{_TARGET}(?>(?: {_TARGET})*)",
    example="gn.1.1\thb.11.3=264 is.52.13-15,is.53.1-12=9",
    urls=("https://a.openbible.info/data/cross-references.zip",),
)

LEXICON = SiteLayerType(
    name="lexicon",
    columns=("id", "lemma", "transliteration", "pronunciation", "gloss", "definition", "derivation", "usage"),
    row=r"[HG][1-9][0-9]{0,4}\t[^\t]++(?:\t[^\t]*+){0,6}",
    example="G26\tἀγάπη\tagápē\tag-ah'-pay\tlove\taffection\tfrom G25\tcharity, love.",
    urls=(
        "https://raw.githubusercontent.com/openscriptures/HebrewLexicon/"
        "21c9add13bc727d3a951361778e97e3ff7afd1ce/HebrewStrong.xml",
        "https://raw.githubusercontent.com/morphgnt/strongs-dictionary-xml/"
        "dd6758b82f46b620804a8ea677d715844679eea1/strongsgreek.xml",
    ),
)

SITE_LAYER_TYPES = {kind.name: kind for kind in (CROSSREFS, LEXICON)}


@dataclass(frozen=True)
class SiteLayer:
    name: str
    lines: Sequence[str]
    """Those below the names of the columns. `rows` checks them."""
    credit: str = ""
    license: str = ""
    origin: str = ""
    """Where its publisher offers it."""
    numbering: str = ""
    """The scheme of its verse numbers, if it has any."""
    file: str = ""
    first_line: int = 1
    """With `file`, this says in a message where `lines` are from."""

    @property
    def attribution(self) -> str:
        """What every document that shows the layer says of it."""
        credit = f"{self.credit.rstrip('.')}. " if self.credit else ""
        return f"{credit}Licence: {self.license.rstrip('.') or 'unspecified'}. {self.origin}".strip()

    @cached_property
    def content(self) -> bytes:
        values = (FORMAT, self.credit, self.license, self.origin, self.numbering)
        facts = [f"# {key}: {value}" for key, value in zip(_FACTS, values, strict=True) if value]
        head = [f"{OPENING} {self.name}", *facts, "\t".join(SITE_LAYER_TYPES[self.name].columns)]
        return "\n".join([*head, *filter(None, map(str.rstrip, self.lines)), ""]).encode()

    @property
    def digest(self) -> str:
        return sha256(self.content).hexdigest()

    def rows(self) -> Iterator[list[str]]:
        """The cells of each row, one for each column."""
        kind = SITE_LAYER_TYPES[self.name]
        pattern = re.compile(kind.row)
        for number, line in enumerate(map(str.rstrip, self.lines), self.first_line):
            if pattern.fullmatch(line):
                cells = line.split("\t")
                yield cells + [""] * (len(kind.columns) - len(cells))
            elif line:
                raise InputError(
                    f"{self.file}:{number}: this is not a row of the {self.name} layer, such as {kind.example!r}. "
                    f"Correct it, or run `harness layer add {self.name}` again."
                )


def is_export(content: bytes) -> bool:
    return OPENING.encode() in content[:100]


def parse(name: str, file: str, text: str) -> SiteLayer:
    """The reverse of `content`. The rows are left unread, as that is work for a job of its own."""
    lines, facts = text.split("\n"), dict[str, str]()
    above = next((n for n, line in enumerate(lines) if line.strip() and not line.startswith("#")), len(lines) - 1)
    for line in filter(str.strip, lines[:above]):
        key, _, value = line[1:].partition(":")
        facts[key.strip().lower()] = " ".join(value.split())
    if facts.pop(OPENING.strip("# :"), "") != name:
        raise InputError(f"{file}: this is not the {name} layer, whose first line is `{OPENING} {name}`.")
    if facts.pop("format", "") != FORMAT:
        raise InputError(f"{file}: this release reads only a layer that says `# format: {FORMAT}`. Upgrade harness.")
    if unknown := [key for key in facts if key not in _FACTS]:
        raise InputError(f"{file}: {unknown[0][:40]!r} is not a fact of a layer. Use one of: {', '.join(_FACTS)}.")
    if facts.get("numbering", DEFAULT_NUMBERING) not in schemes.NAMES:
        raise InputError(f"{file}: its numbering is not one of {', '.join(schemes.NAMES)}.")
    columns = SITE_LAYER_TYPES[name].columns
    if tuple(lines[above].lower().split()) != columns:
        raise InputError(f"{file}:{above + 1}: the columns must be these, in this order: {', '.join(columns)}.")
    return SiteLayer(name, list(map(unguard_row, lines[above + 1 :])), file=file, first_line=above + 2, **facts)
