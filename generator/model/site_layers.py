"""A site layer is stored once for a site, and serves every edition: the cross references, for one.

It is one plain text, which is its export and, once guarded for spreadsheets, its file in the corpus: a few facts, each
on a line that starts with #, then the names of its columns, then a row a line, with tabs between the cells.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

from generator.errors import InputError
from generator.model import schemes
from generator.model.canon import BY_ID
from generator.model.spreadsheet import unguard_row

if TYPE_CHECKING:
    from generator.ingest.inputs import File
    from generator.model.edition import Edition
    from generator.output.files import Files
    from generator.verify.inspection import Inspection

Findings = list[tuple[str, str]]
"""Lines for the report, as (label, finding)."""

OPENING = "# harness layer:"
FORMAT = "1"
DEFAULT_NUMBERING = "eng"
"""The scheme of a layer that names none."""
VERSE = rf"(?:{'|'.join(BY_ID)})\.[1-9][0-9]{{0,2}}\.[0-9]{{1,3}}"
_RUN = rf"{VERSE}(?:-[0-9]{{1,3}})?"
RUNS = rf"{_RUN}(?>(?:,{_RUN})*)"
"""The pattern for a passage in a row: a run of verses for each chapter, as in is.52.13-15,is.53.1-12."""
_FACTS = ("format", "credit", "license", "origin", "numbering")


@dataclass(frozen=True)
class SiteLayerType:
    name: str
    title: str
    columns: tuple[str, ...]
    row: str
    """A pattern for a whole line, which has no tab or space at its end."""
    example: str
    """A row, for messages."""
    urls: tuple[str, ...]
    """The publisher's own addresses, for `harness layer add` with no input."""
    read: Callable[[Sequence["File"], str, str], tuple["SiteLayer", Findings]]
    """Takes the publisher's files, their encoding, and the numbering that the user named, which may be empty."""
    files: Callable[["SiteLayer"], "Files"]
    """The tables that the resolver reads."""
    audit: Callable[["Inspection", Mapping[str, str], list[list[str]]], None]
    """Compares those tables with the facts and the rows of its export."""
    fit: Callable[["SiteLayer", "Edition"], str] | None = None
    """Says how much of the layer an edition can show."""
    merge: Callable[["SiteLayer", "SiteLayer"], "SiteLayer"] | None = None
    """Given the site's earlier layer and the new one, keeps what is not replaced."""
    summary: Callable[["SiteLayer"], object] | None = None
    """What every part of a build may know of the layer without reading it."""


@dataclass(frozen=True)
class SiteLayer:
    kind: SiteLayerType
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
    def name(self) -> str:
        return self.kind.name

    @property
    def attribution(self) -> str:
        """What every document that shows the layer says of it."""
        credit = f"{self.credit.rstrip('.')}. " if self.credit else ""
        return f"{credit}Licence: {self.license.rstrip('.') or 'unspecified'}. {self.origin}".strip()

    @cached_property
    def content(self) -> bytes:
        values = (FORMAT, self.credit, self.license, self.origin, self.numbering)
        facts = [f"# {key}: {value}" for key, value in zip(_FACTS, values, strict=True) if value]
        head = [f"{OPENING} {self.name}", *facts, "\t".join(self.kind.columns)]
        return "\n".join([*head, *filter(None, map(str.rstrip, self.lines)), ""]).encode()

    @property
    def digest(self) -> str:
        return sha256(self.content).hexdigest()

    def rows(self) -> Iterator[list[str]]:
        """The cells of each row, one for each column."""
        kind = self.kind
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


def parse(kind: SiteLayerType, file: str, text: str) -> SiteLayer:
    """The reverse of `content`. The rows are left unread, as that is work for a job of its own."""
    name, columns = kind.name, kind.columns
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
    if tuple(lines[above].lower().split()) != columns:
        raise InputError(f"{file}:{above + 1}: the columns must be these, in this order: {', '.join(columns)}.")
    return SiteLayer(kind, list(map(unguard_row, lines[above + 1 :])), file=file, first_line=above + 2, **facts)
