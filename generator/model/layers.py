"""A layer is what is said about a source's verses, beside their text. No root or pin covers it.

Each type of layer has one type of row, a named tuple whose first field is the verse. From that alone the corpus knows
how to store it, the build how to publish and export it, and the resolver how to cut it by verse.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar, get_type_hints

TITLE = 0
"""The verse number that stands for a chapter's title."""
ATTRIBUTION = "attribution"
"""The name of a layer's credit and licence in its file, and among its chapters in an export."""


class Row(Protocol):
    @property
    def verse(self) -> int: ...

    @property
    def _fields(self) -> tuple[str, ...]: ...

    def __iter__(self) -> Iterator[Any]: ...


R = TypeVar("R", bound=Row)

RowJson = dict[str, str | int]


@dataclass(frozen=True)
class LayerType(Generic[R]):
    name: str
    """Its file in the corpus, and its address under /api/v1/."""
    key: str
    """What its documents call the list of rows."""
    row: type[R]
    """Each field is `int`, `int | None` or `str`. One that is None or empty is left out of a document."""
    fault: Callable[[R, str], str | None]
    """Says what is wrong with a row, given its verse's text."""
    survives_edit: Callable[[R], bool]
    """Whether a row is still true when the words of its verse have changed."""

    @cached_property
    def fields(self) -> dict[str, Any]:
        return get_type_hints(self.row)

    def from_json(self, document: Mapping[str, object]) -> R:
        """Raises ValueError or TypeError for a document of the wrong shape."""
        for key, value in document.items():
            if isinstance(value, bool) or not isinstance(value, self.fields.get(key, ())):
                raise ValueError(f"a row of the {self.name} layer cannot have that {key[:40]!r}")
        return self.row(**document)


@dataclass(frozen=True)
class Layer(Generic[R]):
    chapters: Mapping[str, Sequence[R]]
    """The rows of each chapter that has some, by its ref, in the order of the verses."""
    stale: tuple[str, ...] = ()
    """The verses that were edited after their rows were made. Those rows are not in `chapters`."""
    attribution: str = ""
    """The credit and licence of the rows, on one line, where they have their own."""
    digest: str = field(default="", compare=False)
    """The SHA-256 of the file that it was read from, if any."""

    @property
    def count(self) -> int:
        return sum(map(len, self.chapters.values()))

    def json_rows(self, chapter: str) -> list[RowJson]:
        return [
            {key: value for key, value in zip(row._fields, row) if value or value == 0}  # noqa: B905
            for row in self.chapters.get(chapter, ())
        ]

    def to_json(self) -> dict[str, str | list[RowJson]]:
        """As an export carries it."""
        credit = {ATTRIBUTION: self.attribution} if self.attribution else {}
        return {**credit, **{chapter: self.json_rows(chapter) for chapter in self.chapters}}
