"""Spells the records of the API as JSON Schemas. Keys are additive, so no schema forbids others."""

from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from generator.client.records import NAMES, Also, Record, keys_of
from generator.protocol.json_schema import Schema, array, named, record

_SIMPLE = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


def of_record(kind: type[Record]) -> Schema:
    keys = keys_of(kind)
    optional = {name: _spell(key.kind, may_be_null=False) for name, key in keys.items() if not key.required}
    return record(optional, **{name: _spell(key.kind) for name, key in keys.items() if key.required})


def _spell(kind: Any, *, may_be_null: bool = True) -> Schema:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        schema = _spell(inner[0])
        for more in inner[1:]:
            if isinstance(more, Also):
                schema = {"allOf": [schema, record(**{more.key: _spell(more.kind)})]}
            else:
                schema = schema | {more.keyword: more.value}
        return schema
    if origin is tuple:
        return array(_spell(inner[0]))
    if origin is dict:
        return {"type": "object", "additionalProperties": _spell(inner[1])}
    if origin is Literal:
        return {"enum": list(inner)} if len(inner) > 1 else {"const": inner[0]}
    if origin in (UnionType, Union):
        choices = [_spell(each) for each in inner if may_be_null or each is not NoneType]
        return {"anyOf": choices} if len(choices) > 1 else choices[0]
    return named(NAMES[kind]) if kind in NAMES else {} if kind is object else {"type": _SIMPLE[kind]}
