"""Which of a stranger's files a mirror may publish unread.

Any other might run on the mirror's origin, set up its host (_worker.js, CNAME), or prove who owns its domain.
"""

import re
from xml.parsers import expat

from generator.errors import InputError
from generator.ingest.readers import safe_xml
from generator.model import audio

_NAME = re.compile(
    rf"[^.].*\.(?:png|jpe?g|gif|webp|avif|svg|ico|pdf|epub|docx|odt|pptx|zip|woff2?|mp4|{'|'.join(audio.TYPES)})",
    re.IGNORECASE,
)
_ACTIVE_ELEMENT = re.compile(r"(?:.* )?(?:script|foreignObject|a|set|animate)|.*(?:xhtml|MathML) .*")
_LIKE_ASCII = re.compile(r"utf-8|us-ascii|iso-8859-1", re.IGNORECASE)


def has_inert_name(path: str) -> bool:
    return bool(_NAME.fullmatch(path))


def has_inert_content(path: str, content: bytes) -> bool:
    """Of those kinds, only an SVG can hold a script, which runs when the picture is opened alone."""
    if not path.lower().endswith(".svg"):
        return True
    active: list[bool] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        active.append(bool(_ACTIVE_ELEMENT.fullmatch(name)) or any(key.lower().startswith("on") for key in attributes))

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler = start
    parser.ProcessingInstructionHandler = lambda target, _: active.append(target == "xml-stylesheet")
    # A browser would read other markup than we do.
    parser.XmlDeclHandler = lambda _version, encoding, _: active.append(not _LIKE_ASCII.fullmatch(encoding or "utf-8"))
    try:
        safe_xml.parse(parser, content.decode("utf-8-sig"), path)
    except (InputError, UnicodeDecodeError):
        return False
    return not any(active)
