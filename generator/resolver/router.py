"""From a request to its answer."""

from collections.abc import Callable
from functools import partial
from urllib.parse import parse_qsl, unquote

from generator.protocol.patterns import match_whole
from generator.protocol.problems import Problem
from generator.protocol.tables import SiteTable
from generator.resolver import (
    answers,
    by_reference,
    crossrefs,
    files,
    layers,
    lexicon,
    linker,
    mcp,
    original_words,
    parallel,
    passages,
    quote,
    search,
)
from generator.resolver.answers import Answer
from generator.resolver.request import Call, Request
from generator.resolver.store import Store

HANDLERS: dict[str, Callable[[Call], Answer]] = {
    "verses": by_reference.verses,
    "passages": passages.respond,
    "chapters": by_reference.chapters,
    "books": by_reference.books,
    "resolve": by_reference.resolve,
    "verseLinks": crossrefs.links,
    "crossrefs": crossrefs.respond,
    "proofs": by_reference.proofs,
    "parallel": parallel.respond,
    "search": search.respond,
    "quote": quote.respond,
    "words": original_words.respond,
    "layer": layers.layer,
    "annotations": layers.annotations,
    "lexicon": lexicon.respond,
    "file": files.respond,
}
"""By the names in protocol/routes.py."""


def respond(store: Store, request: Request, answer_linker: Callable[[Call], Answer] | None = None) -> Answer:
    """The caller drops the body for HEAD. `answer_linker` takes the place of our own answers to the linker's routes."""
    try:
        call = match(store, store.site(), request)
    except OSError:
        return answers.unavailable()
    return dispatch(call, answer_linker)


def dispatch(call: Call, answer_linker: Callable[[Call], Answer] | None = None) -> Answer:
    if call.request.method == "OPTIONS":
        return answers.preflight(call.site, call.route)
    is_linker = call.route["api"] == "linker"
    answer, refused = (answer_linker or linker.respond, linker.refused) if is_linker else (_answer, answers.refused)
    try:
        return answer(call)
    except Problem as problem:
        return refused(call, problem)
    except OSError:
        return refused(call, Problem("store"))


def match(store: Store, site: SiteTable, request: Request) -> Call:
    path = unquote(request.path)
    path = (path[len(site["path"]) :] if f"{path}/".startswith(site["path"]) else path[1:]).removesuffix("/")
    query = dict(reversed(parse_qsl(request.query))) if request.query else {}
    source = site["default"]
    if prefixed := match_whole(site["paths"]["prefixed"], path):
        source, path = prefixed["source"], prefixed.get("path", "")
    return _routed(store, site, request, source, path, query)


def _routed(store: Store, site: SiteTable, request: Request, source: str, path: str, query: dict[str, str]) -> Call:
    for route in site["routes"]:
        if (parts := match_whole(route["pattern"], path)) is not None:
            return Call(store, site, request, route, query.get("source", source), path, parts, query)
    raise OSError("the site table has no route for files")


def _get_for_tool(call: Call, path: str, query: dict[str, str]) -> Answer:
    return dispatch(_routed(call.store, call.site, Request("GET", f"/{path}"), call.source, path, query))


def _answer(call: Call) -> Answer:
    if call.route["api"] == "mcp":
        return mcp.respond(call, partial(_get_for_tool, call))
    if call.request.method not in call.route["methods"]:
        raise Problem("method")
    if call.source in call.site["registered"]:
        return files.without_source(call, Problem("registered", source=call.source))
    if call.source not in call.site["sources"]:
        return files.without_source(call, Problem("no_source"))
    return HANDLERS[call.route["name"]](call)
