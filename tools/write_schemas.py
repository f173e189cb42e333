"""Writes edge/schemas.js from the TypedDicts of generator/protocol: python -m tools.write_schemas"""

import inspect
import json
import types
import typing
from typing import Any, Literal, NotRequired, get_args, get_origin

from generator import bundled
from generator.features.crossrefs import tables as crossref_tables
from generator.features.lexicon import tables as lexicon_tables
from generator.features.quote import tables as quote_tables
from generator.features.search import tables as search_tables
from generator.features.words import tables as word_documents
from generator.protocol import documents, edition_tables, tables, tool_schema
from generator.protocol.references import substitution

TARGET = bundled.EDGE / "schemas.js"

_HEAD = "// The types of the tables and documents. Do not edit: `python -m tools.write_schemas` makes this file.\n"
_SIMPLE = {str: "string", int: "number", bool: "boolean", object: "unknown", type(None): "null"}


def text() -> str:
    typedefs = [
        _typedef(name, value)
        for module in (
            substitution,
            tables,
            quote_tables,
            edition_tables,
            search_tables,
            tool_schema,
            documents,
            crossref_tables,
            lexicon_tables,
            word_documents,
        )
        for name, value in vars(module).items()
        if (typing.is_typeddict(value) and value.__module__ == module.__name__) or get_origin(value) is dict
        if not name.startswith("_")
    ]
    return "\n".join([_HEAD, *typedefs, "export {};\n"])


def _typedef(name: str, schema: Any) -> str:
    if not typing.is_typeddict(schema):
        return f"/** @typedef {{{_type(schema)}}} {name} */\n"
    lines = [*(inspect.getdoc(schema) or "").splitlines()] if schema.__doc__ else []
    lines.append(f"@typedef {{object}} {name}")
    for key, hint in typing.get_type_hints(schema, include_extras=True).items():
        is_optional = get_origin(hint) is NotRequired
        lines.append(f"@property {{{_type(hint)}}} {f'[{key}]' if is_optional else key}")
    return "/**\n" + "".join(f" * {line}".rstrip() + "\n" for line in lines) + " */\n"


def _type(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is NotRequired:
        return _type(arguments[0])
    if origin is list:
        return f"Array<{_type(arguments[0])}>"
    if origin is dict:
        return f"Record<string, {_type(arguments[1])}>"
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin in (types.UnionType, typing.Union):
        return " | ".join(map(_type, arguments))
    return str(hint.__name__) if typing.is_typeddict(hint) else _SIMPLE[hint]


if __name__ == "__main__":
    TARGET.write_text(text(), "utf-8")
