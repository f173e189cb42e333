"""The pieces from which a JSON Schema is written, and its short form for a reader."""

from functools import cache
from pathlib import Path
from typing import Any

import orjson

Schema = dict[str, Any]

TEXT: Schema = {"type": "string"}
COUNT: Schema = {"type": "integer", "minimum": 0}


def named(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def array(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def record(optional: dict[str, Schema] | None = None, /, **required: Schema) -> Schema:
    return {"type": "object", "required": list(required), "properties": required | (optional or {})}


def told_apart(**own_keys: str) -> Schema:
    """A union of named schemas, each given with a key that it alone has, by which a typed client narrows it."""
    keys = ", ".join(f"`{key}` for {name}" for name, key in own_keys.items())
    return {"description": f"Tell these apart by the key that is there: {keys}.", "anyOf": list(map(named, own_keys))}


def shape(schema: Schema) -> str:
    """A schema on one line, much as TypeScript would write it, but with no types for plain values."""
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if "items" in schema:
        return f"[{shape(schema['items']) or '…'}]"
    if "properties" in schema:
        keys = {key + ("" if key in schema["required"] else "?"): each for key, each in schema["properties"].items()}
        return "{" + ", ".join(f"{key}: {shape(each)}".removesuffix(": ") for key, each in keys.items()) + "}"
    if "allOf" in schema:
        return " & ".join(map(shape, schema["allOf"]))
    choices = [*map(shape, schema.get("anyOf", ())), *(f'"{value}"' for value in schema.get("enum", ()))]
    return " | ".join(filter(None, choices))


@cache
def of_documents() -> dict[str, Schema]:
    """By name. `make generated` derives them from the records of generator/client and of each feature."""
    schemas: dict[str, Schema] = orjson.loads(Path(__file__).with_name("schemas.json").read_bytes())
    return schemas
