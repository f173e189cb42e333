"""The limits of a request. They reach the resolver through the site table."""

from generator.model.canon import MAX_NUMBER
from generator.model.merkle import TILE_HEIGHT
from generator.protocol.tables import Limits

LIMITS: Limits = {
    # Of a reference.
    "characters": 200,
    # A request may make 50 subrequests on Cloudflare. Three are for the tables of the site, the source and MCP's tools.
    "reads": 47,
    # Hits in more chapters than this are read from the text packs.
    "chapterReads": 30,
    # Of a list of passages, and of a quartet span. Each chapter is one read.
    "passageVerses": 1000,
    "passageChapters": 40,
    "spanVerses": 500,
    # How many verses of a passage a preview has.
    "previewVerses": 3,
    # The bytes of a request's body.
    "body": 16 * 1024,
    # There is room for a quotation whose every character is two \u escapes.
    "mcpBody": 32 * 1024,
    "number": MAX_NUMBER,
    "tileHeight": TILE_HEIGHT,
}
