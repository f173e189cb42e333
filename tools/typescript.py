"""Spells our Python types for TypeScript: the records of the API, and the TypedDicts of the tables."""

import json
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints, is_typeddict

from generator.client.records import NAMES, SERVED, Also, Key, keys_of
from tools.reference.markdown import docstring

_SIMPLE = {str: "string", int: "number", float: "number", bool: "boolean", object: "unknown", NoneType: "null"}


def declaration(name: str, kind: Any) -> str:
    if get_origin(kind) is dict:
        return f"export type {name} = {spell(kind)};\n"
    lines = (
        f"  {key}{'' if each.required else '?'}: {spell(each.kind, each.required)};\n" for key, each in _keys(kind)
    )
    return f"{comment(kind)}export interface {name} {{\n{''.join(lines)}}}\n"


def comment(thing: Any, indent: str = "") -> str:
    words = " ".join(docstring(thing).split())
    return f"{indent}/** {words} */\n" if words else ""


def spell(kind: Any, may_be_null: bool = True) -> str:
    """A key that may be absent has None as its default, and is never null."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Annotated, NotRequired):
        more = (f" & {{ {each.key}: {spell(each.kind)} }}" for each in inner if isinstance(each, Also))
        return spell(inner[0]) + "".join(more)
    if origin in (list, tuple):
        return f"Array<{spell(inner[0])}>"
    if origin is dict:
        return f"Record<string, {spell(inner[1])}>"
    if origin is Literal:
        return " | ".join(map(json.dumps, inner))
    if origin in (UnionType, Union):
        return " | ".join(spell(each) for each in inner if may_be_null or each is not NoneType)
    if kind in NAMES and kind not in SERVED and kind.__subclasses__():
        # One record of Python's stands for several documents, which TypeScript can tell apart.
        return " | ".join(map(spell, kind.__subclasses__()))
    return str(kind.__name__) if is_typeddict(kind) else NAMES.get(kind) or _SIMPLE[kind]


def _keys(kind: Any) -> list[tuple[str, Key]]:
    if not is_typeddict(kind):
        return list(keys_of(kind).items())
    hints = get_type_hints(kind, include_extras=True)
    return [(key, Key(hint, required=get_origin(hint) is not NotRequired)) for key, hint in hints.items()]
