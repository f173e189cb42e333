"""Runs an XML parser on a stranger's file. A DTD may describe elements, and may not declare entities."""

from xml.parsers import expat

from generator.errors import InputError


def parse(parser: expat.XMLParserType, text: str, file: str) -> None:
    def refuse_entity(*_: object) -> None:
        raise InputError(
            f"{file}:{parser.CurrentLineNumber}: XML entities are not accepted, as they can read "
            "other files or fill the memory. Write the characters themselves."
        )

    parser.buffer_text = True
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse_entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        if error.code == expat.errors.codes[expat.errors.XML_ERROR_UNDEFINED_ENTITY]:
            refuse_entity()
        raise InputError(f"{file}: this is not well-formed XML: {error}.") from None
