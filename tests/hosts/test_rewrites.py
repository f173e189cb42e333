import re

import pytest

from generator.hosts import rewrites

SITE = {"path": "/my.bible/", "default": "kjv", "registered": ["geneva"], "rules": [], "sourceRules": []}


def apply(rule, path):
    found = rewrites.regex(rule)
    match = re.search(found.pattern, path)
    return match and match.expand(found.replacement.replace("$", "\\"))


@pytest.mark.parametrize(
    ("address", "file"),
    [
        ("/my.bible", "/index.html"),
        ("/myxbible/health", "/myxbible/health"),
        ("/my.bible/sources/kjv", "/index.html"),
        ("/my.bible/sources/kjv/api/v1/books", "/api/v1/books.json"),
        ("/sources/kjv2/api/v1/books", "/sources/kjv2/api/v1/books.json"),
        ("/api/v1/books/jn", "/api/v1/books/jn"),
        ("/sources/web/dht/a/record/b", "/dht/a/record/b"),
        ("/sources/web", "/sources/web/index.html"),
        ("/sources/web/foundation/jn/3/", "/sources/web/foundation/jn/3/index.html"),
        ("/agents/protocol", "/agents/protocol/index.html"),
    ],
)
def test_an_address_leads_to_its_file(address, file):
    table = rewrites.table(SITE)
    for rule in (*table.base, *table.moves, *table.documents):
        address = apply(rule, address) or address
    assert next(filter(None, (apply(rule, address) for rule in table.pages)), address) == file


def test_a_query_replaces_the_prefix_and_an_error_drops_it():
    table = rewrites.table(SITE)
    assert apply(table.by_query, "/sources/web/health") == "/my.bible/sources/:id/health"
    assert apply(table.no_document[0], "/sources/web/api/v2") == "/problems/not_found.json"
    assert apply(table.no_document[0], "/apiary") is None
