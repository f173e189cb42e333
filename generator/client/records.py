"""How a document of the API is typed, once: as a frozen record whose attributes are named as its JSON keys.

A field with a default is a key that may be absent. The client checks each answer against its record, and
`make generated` derives the JSON Schemas of OpenAPI and the types of TypeScript from the same records.
"""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

_SPAN = r"[1-4]?[a-z]{2,3}\.[0-9]+(\.[0-9]+)?(-[0-9]+(\.[0-9]+)?)?"


class Rule(NamedTuple):
    """Follows a type, and is added to its JSON Schema."""

    keyword: str
    value: str | int


Count = Annotated[int, Rule("minimum", 0)]
Number = Annotated[int, Rule("minimum", 1), Rule("maximum", 255)]
Hash = Annotated[str, Rule("pattern", "^[0-9a-f]{64}$")]
Url = Annotated[str, Rule("format", "uri")]
Ref = Annotated[str, Rule("pattern", r"^[1-4]?[a-z]{2,3}\.[0-9]+(\.[0-9]+(-[0-9]+)?)?$")]
Refs = Annotated[str, Rule("pattern", f"^{_SPAN}(,{_SPAN})*$")]
Quartet = Annotated[str, Rule("pattern", r"^127(\.[0-9]{1,3}){3}$")]


class Also(NamedTuple):
    """Follows a record's type where the JSON has one more key, for which the record has no attribute."""

    key: str
    kind: object


@dataclass(frozen=True, kw_only=True)
class Record:
    """A JSON object. Its lists are tuples here, and a key that it leaves out has a default."""

    _json: dict[str, Any] = field(repr=False, compare=False)

    def json(self) -> dict[str, Any]:
        """A copy as plain dicts and lists, as the API gives it. It keeps any key that has no attribute here."""
        return deepcopy(self._json)


@dataclass(frozen=True, kw_only=True)
class Result(Record):
    """What a call returns, and each verse in it."""

    verified: bool
    """Whether all of it was proved. A result that is not verified may hold verses that are."""
    root: str | None = field(repr=False)
    """The Merkle root that the text of its verses was proved against, if it was."""


R = TypeVar("R", bound=Record)
NAMES: dict[type[Record], str] = {}
"""What OpenAPI and TypeScript call each record."""
SERVED: set[type[Record]] = set()


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def document(name: str = "", *, served: bool = True) -> Callable[[type[R]], type[R]]:
    """`name` is needed only where OpenAPI's differs from the class's. What no site serves is left out of OpenAPI."""

    def register(kind: type[R]) -> type[R]:
        NAMES[kind] = name or kind.__name__
        if served:
            SERVED.add(kind)
        return dataclass(frozen=True, kw_only=True)(kind)

    return register


class Key(NamedTuple):
    kind: Any
    required: bool


def _keys_of(kind: type[Record]) -> dict[str, Key]:
    """Those of its JSON."""
    hints, own = get_type_hints(kind, include_extras=True), fields(Result if issubclass(kind, Result) else Record)
    return {
        each.name: Key(hints[each.name], required=each.default is each.default_factory is MISSING)
        for each in fields(kind)[len(own) :]
    }


keys_of: Callable[[Any], dict[str, Key]] = cache(_keys_of)


class WrongShapeError(Exception):
    """Its message names the key."""


def load(kind: type[R], given: Any, root: str | None, *, verified: bool = False, path: str = "") -> R:
    """`root` is what the text of the document's verses was proved against. `verified` is given to each of them too."""
    values: dict[str, Any] = {"verified": verified, "root": root} if issubclass(kind, Result) else {}
    for name, key in keys_of(kind).items():
        if name in given:
            values[name] = _value(key.kind, given[name], f"{path}.{name}".lstrip("."), root, verified)
        elif key.required:
            raise WrongShapeError(f"{path or 'the answer'} has no {name}")
    return kind(_json=given, **values)


def _value(kind: Any, value: Any, path: str, root: str | None, verified: bool) -> Any:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _value(inner[0], value, path, root, verified)
    if origin in (Union, UnionType):
        return _value(next((each for each in inner if _fits(each, value)), inner[0]), value, path, root, verified)
    if not _fits(kind, value):
        raise WrongShapeError(f"{path} cannot be {value!r:.40}")
    if origin is tuple:
        return tuple(_value(inner[0], item, f"{path}[{n}]", root, verified) for n, item in enumerate(value))
    if origin is dict:
        return {name: _value(inner[1], item, f"{path}.{name}", root, verified) for name, item in value.items()}
    return load(kind, value, root, verified=verified, path=path) if kind in NAMES else value


def _fits(kind: Any, value: object) -> bool:
    """Whether the value is of the right kind of JSON, whatever it holds."""
    origin = get_origin(kind)
    if origin is Annotated:
        return _fits(get_args(kind)[0], value)
    if origin is Literal:
        return value in get_args(kind)
    if kind is float:  # JavaScript writes 2.0 as 2.
        return type(value) in (int, float)
    return type(value) is (list if origin is tuple else dict if origin is dict or kind in NAMES else kind or NoneType)
