"""USJ, which is USX written as JSON. Its objects go through the XML walker as the elements that they stand for."""

import re
from typing import Any

import orjson

from generator.errors import InputError
from generator.ingest.intake import Intake
from generator.ingest.readers import dialects
from generator.ingest.readers.xml import Walker
from generator.ingest.running_text.flow import Flow

_TYPE = re.compile(r'"type"\s*:\s*"USJ"', re.IGNORECASE)


def recognise(text: str) -> bool:
    return bool(_TYPE.search(text))


def read(name: str, text: str, found: Intake) -> None:
    try:
        document = orjson.loads(text)
    except ValueError as error:
        raise InputError(f"{name}: this is not valid JSON: {error}.") from None
    flow = Flow(found, name)
    walker = Walker(flow, dialects.usx)
    for book in document if isinstance(document, list) else [document]:
        _walk(name, book, walker)
    flow.close()


def _walk(name: str, node: Any, walker: Walker) -> None:
    if isinstance(node, str):
        walker.text(node)
        return
    if not (isinstance(node, dict) and isinstance(node.get("type"), str) and isinstance(node.get("content", []), list)):
        raise InputError(f"{name}: {str(node)[:40]!r} is not USJ, whose content is text, and objects with a type.")
    tag = "usx" if node["type"].upper() == "USJ" else node["type"]
    attributes = {key: str(value) for key, value in node.items() if isinstance(value, str | int) and key != "type"}
    walker.start(tag, attributes | ({"style": attributes["marker"]} if "marker" in attributes else {}))
    for child in node.get("content", []):
        _walk(name, child, walker)
    walker.end(tag)
