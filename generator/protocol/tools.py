"""The core's MCP tools and prompts. A tool has the address that answers it, its arguments, and the keys it keeps."""

from generator.protocol import addresses
from generator.protocol.limits import LIMITS
from generator.protocol.tool_schema import JsonSchema, Prompt, Tool

Fields = dict[str, JsonSchema]

TEXT: JsonSchema = {"type": "string"}
TEXT_OR_NULL: JsonSchema = {"type": ["string", "null"]}
NUMBER: JsonSchema = {"type": "integer"}
FLAG: JsonSchema = {"type": "boolean"}

_VERIFICATION: Fields = {
    "verified": {"type": "boolean", "description": "Whether everything here was proved"},
    "merkleRoot": TEXT,
    "verification": {"type": "string", "description": "What was checked, and on whose word the root rests"},
}


def text_argument(description: str, max_length: int = LIMITS["characters"]) -> JsonSchema:
    return {"type": "string", "description": description, "maxLength": max_length}


def texts(*names: str) -> Fields:
    return dict.fromkeys(names, TEXT)


def rows(fields: Fields) -> JsonSchema:
    return {"type": "array", "items": {"type": "object", "properties": fields}}


def tool(
    name: str, title: str, description: str, *, path: str, call: str, required: Fields, optional: Fields, kept: Fields
) -> Tool:
    return {
        "name": name,
        "title": title,
        "description": description,
        "inputSchema": {
            "type": "object",
            "properties": required | optional,
            "required": list(required),
            "additionalProperties": False,
        },
        "outputSchema": {
            "type": "object",
            "properties": kept | _VERIFICATION,
            "required": ["verified", "verification"],
        },
        "annotations": {"readOnlyHint": True, "openWorldHint": False},
        "path": path,
        "call": call,
    }


SOURCE = {
    "source": text_argument("A translation's id, name or abbreviation, such as 'KJV'. Leave it out for the default.")
}
IN_A_CHAPTER = {"ref": text_argument("A verse, a range or a chapter, such as 'John 3:16', 'jn.3.16-18' or 'Psalm 23'")}
_VERSES = rows(texts("ref", "text"))
CITABLE = rows(texts("ref", "display", "text", "url"))
_MISSING: JsonSchema = {"type": "array", "description": "Verses that this edition skips"}
_ADDRESSED: Fields = {
    **texts("ref", "display", "text", "source", "sha256", "quartet", "url", "name"),
    "verses": {**_VERSES, "type": ["array", "integer"], "description": "For a book or the whole text, their count"},
    "missing": _MISSING,
}

CORE_TOOLS = [
    tool(
        "getVerse",
        "Get a verse",
        "Get the exact text of one Bible verse, with its citation, link and hash. Use it instead of quoting from "
        "memory. A range within one chapter comes back as `verses`. For anything longer, use getPassage. If you do "
        "not know the reference, use search.",
        path=addresses.VERSES + "{ref}",
        call="verse",
        required={
            "ref": text_argument("A reference as people write it, such as 'John 3:16', '1 Cor 13:4' or 'jn.3.16'")
        },
        optional=SOURCE,
        kept=_ADDRESSED,
    ),
    tool(
        "getPassage",
        "Get passages",
        "Get the exact text of a range, a chapter, a span across chapters, or a list of these, in the order asked "
        "for. Ask for at most about 250 verses at a time.",
        path=addresses.PASSAGES + "{ref}",
        call="passage",
        required={"ref": text_argument("Such as 'Psalm 23', 'Isaiah 52:13-53:12' or 'Rom 3:23; 6:23'")},
        optional=SOURCE,
        kept={
            **texts("ref", "display", "source"),
            "count": NUMBER,
            "passages": rows({**texts("ref", "display"), "verses": _VERSES, "missing": _MISSING}),
        },
    ),
    tool(
        "resolveQuartet",
        "Resolve a quartet",
        "Get what a numeric address, 127.BOOK.CHAPTER.VERSE, names. 127.43.3.16 is John 3:16, 127.43.3.16-21 a span, "
        "127.43.3.0 the chapter, and 127.43.0.0 the book with the number of verses in each chapter.",
        path=addresses.RESOLVE + "{quartet}",
        call="resolve",
        required={"quartet": text_argument("Such as '127.43.3.16'. Books run from 1, Genesis, to 66, Revelation.")},
        optional=SOURCE,
        kept={**_ADDRESSED, "address": TEXT, "verseCounts": {"type": "array"}},
    ),
    tool(
        "listSources",
        "List the editions",
        "List this site's editions, with the id that other tools take as `source`. A `pinned` text never changes, a "
        "`draft` may, and a `registered` one has no text here. It gives the first 50 of the `total` that match.",
        path=addresses.SOURCES,
        call="sources",
        required={},
        optional={"q": text_argument("A language's tag, such as 'es', or a part of an edition's name or id.")},
        kept={"default": TEXT, "total": NUMBER, "sources": rows(texts("id", "name", "language", "license", "status"))},
    ),
]

PROMPTS: list[Prompt] = [
    {
        "name": "cite",
        "title": "Cite a passage",
        "description": "Quote a passage exactly, with its reference and its edition.",
        "arguments": [{"name": "ref", "description": "A reference, such as John 3:16", "required": True}],
        "text": "Call getPassage for this reference: {ref}\n\nQuote the text that it gives word for word, and then "
        "give its `display` and its `source`. Say whether it was verified. If the call fails, say why, and do not "
        "quote from memory.",
    }
]
