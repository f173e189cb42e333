"""harnessd serves most files without the resolver."""

from urllib.parse import quote

import pytest

from generator.resolver.binding import Resolver
from generator.resolver.folder import SiteFolder
from generator.resolver.messages import Request
from generator.server import static


@pytest.mark.parametrize("layout", [0, 1], ids=["full", "compact"])
def test_the_resolver_would_give_the_same(layouts, layout):
    site, served = layouts[layout], set()
    resolver = Resolver(SiteFolder(site))
    files = [f"/{path.relative_to(site).as_posix()}" for path in sorted(site.rglob("*"))]
    for path in {*files, *(file.removesuffix(".html") for file in files)}:
        if answer := static.answer(resolver.folder, Request("GET", path)):
            served.add(path)
            assert answer == resolver.respond(Request("GET", path)), path
    assert {"/api/v1/chapters/jn.3", "/foundation/jn/3", "/sources/muestra/.well-known/harness.json"} <= served
    request = Request("GET", "/health", headers={"if-none-match": "*"})
    assert static.answer(resolver.folder, request) == resolver.respond(request)


@pytest.mark.slow
def test_a_verse_asked_for_by_its_display_is_the_resolvers(whole_site):
    resolver = Resolver(SiteFolder(whole_site))
    displays = [line.split("\t")[1] for line in (whole_site / "exports/kjv.txt").read_text("utf-8").splitlines()]
    for display in displays[::13]:
        request = Request("GET", f"/api/v1/verses/{quote(display)}")
        assert static.answer(resolver.folder, request) == resolver.respond(request), display
    for other in ("Jn 3:16", "John 3:99", "John 3:016", "John 3:16-17", "../John 3:16"):
        assert static.answer(resolver.folder, Request("GET", f"/api/v1/verses/{quote(other)}")) is None
