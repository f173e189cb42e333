"""Serves a file that is asked for by its own address, as a CDN does before it calls the resolver."""

import re
from urllib.parse import unquote

from generator.model.canon import BY_ID
from generator.protocol import addresses, headers
from generator.resolver.folder import SiteFolder
from generator.resolver.messages import Answer, Request, status_and_etag

_PLAIN = re.compile(r"(?:(?:\.well-known|[\w-][\w.-]{0,99})/){0,9}[\w-][\w.-]{0,99}", re.ASCII)
_NEVER = re.compile(rf"(?:sources/[^/]+/)?(?:{addresses.EXPORTS}|{addresses.RECORDINGS}|dht/|k2/|api/v1/books\.json)")
"""Exports and recordings take a Range, records have a dialect, and the list of books has another address."""
_DISPLAY = re.compile(rf"{addresses.VERSES}([^/]+)%20([0-9]+)(?::|%3A)([0-9]+)")


def answer(folder: SiteFolder, request: Request) -> Answer | None:
    """None leaves the request to the resolver, whose answer for a file would be the same. May raise OSError."""
    site = folder.site()
    if request.method not in ("GET", "HEAD") or request.query or not request.path.startswith(site["path"]):
        return None
    path = request.path[len(site["path"]) :]
    if display := _DISPLAY.fullmatch(path):
        path = _verse_file(folder, *display.groups())
    if not _PLAIN.fullmatch(path) or _NEVER.match(path) or not (rule := headers.rule_for(site, path)):
        return None
    # The default source's files are stored without its prefix.
    if path.startswith(addresses.prefix(site["default"])):
        return None
    is_page = rule["type"] == headers.HTML and not path.endswith(".html")
    if (content := folder.read(addresses.page_file(path) if is_page else path)) is None:
        return None
    status, etag = status_and_etag(content, request.headers.get("if-none-match", ""))
    sent = {**site["headers"]["every"], **headers.of_rule(site, rule), "X-Harness-Resolver": "1", "ETag": etag}
    return Answer(status, sent, content if status == 200 else b"")


def _verse_file(folder: SiteFolder, name: str, chapter: str, verse: str) -> str:
    """Most typed references are a verse's own `display`, which needs no parsing. Any other gives no path."""
    name, books = unquote(name), folder.table(addresses.SOURCE_TABLE)["books"]
    named = [book for book, facts in books.items() if facts["name"] == name]
    # A Greek book may go by the Hebrew one's name.
    is_plain = len(named) == 1 and BY_ID[named[0]].testament != "DC"
    return f"{addresses.VERSES}{named[0]}.{chapter}.{verse}" if is_plain else ""
