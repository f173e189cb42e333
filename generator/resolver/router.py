"""From a request to its answer."""

import mimetypes
import re
from urllib.parse import parse_qsl, unquote

import orjson

from generator.resolver import answers, linker, references
from generator.resolver.answers import Answer, Rule
from generator.resolver.request import Request
from generator.resolver.scripture import Source
from generator.resolver.search import search
from generator.resolver.store import Problem, Store, Table

_PREFIXED = re.compile(r"sources/([^/]+)(?:/(.*))?", re.DOTALL)
_BY_REFERENCE = re.compile(r"api/v1/(verses|chapters|books|resolve|proofs)/(.+)", re.DOTALL)
_API = re.compile(r"(api|exports|\.well-known)(/|$)")
_PUBLIC = re.compile(r"(?!_headers$|_redirects$|problems/)(?:(?:\.well-known|[^./\\\0][^/\\\0]{0,200})(?:/|$)){0,12}")


def respond(store: Store, request: Request) -> Answer:
    """The caller drops the body for HEAD."""
    try:
        site = store.site()
    except OSError:
        return answers.unavailable()
    try:
        return _route(store, site, request)
    except Problem as problem:
        return answers.refused(site, problem)
    except OSError:
        return answers.refused(site, Problem("store"))


def _route(store: Store, site: Table, request: Request) -> Answer:
    path = unquote(request.path)
    path = (path[len(site["path"]) :] if f"{path}/".startswith(site["path"]) else path[1:]).removesuffix("/")
    query = dict(reversed(parse_qsl(request.query))) if request.query else {}
    chosen: str = site["default"]
    if prefixed := _PREFIXED.fullmatch(path):
        chosen, path = prefixed[1], prefixed[2] or ""
    if linker.ROUTES.fullmatch(path):
        return linker.respond(store, site, request, path, query)
    chosen = query.get("source", chosen)
    if request.method == "OPTIONS":
        return answers.preflight(site, answers.ALLOW["Allow"])
    if request.method not in ("GET", "HEAD"):
        raise Problem("method")
    if chosen in site["registered"]:
        raise Problem("registered", source=chosen)
    if chosen not in site["sources"]:
        raise Problem("no_source")
    if path == "api/v1/search":
        kin, body = "corpus", orjson.dumps(search(Source(store, chosen), query))
    elif by_reference := _BY_REFERENCE.fullmatch(path):
        kin, body = _scripture(Source(store, chosen), *by_reference.groups())
    else:
        return _file(store, site, request, chosen, path)
    rule = answers.rule_for(site, f"{site['sources'][chosen]['prefix']}api/v1/{kin}")
    assert rule
    return answers.found(site, rule, body, request.if_none_match)


def _scripture(source: Source, route: str, given: str) -> tuple[str, bytes]:
    """A document, and an address whose header rule it shares."""
    if route == "books":
        reference = references.Reference(references.parse_book(given, source.site, source.outline))
    elif route == "resolve":
        reference = references.parse_quartet(given, source.site)
    else:
        reference = references.parse(given, source.site, source.outline)
    source.check(reference)
    if route == "chapters":
        reference = references.Reference(reference.book, reference.chapter)
    body = {"verses": source.verses, "proofs": source.proof}.get(route, source.addressed)(reference)
    return "verses/" if reference.book else "resolve/127.0.0.1", body


def _file(store: Store, site: Table, request: Request, source: str, path: str) -> Answer:
    stored = site["sources"][source]["prefix"] + path
    rule = answers.rule_for(site, stored)
    if rule and rule.path == stored and path.startswith("api/"):
        body: bytes | None = store.need(f"{stored}.json" if path == "api/v1/books" else stored)
    elif not _PUBLIC.fullmatch(path) or path.startswith(("api/", "sources/")):
        body = None
    elif rule and rule.type.startswith("text/html") and not path.endswith(".html"):
        body = store.read(f"{stored.removesuffix('/')}/index.html".removeprefix("/"))
    else:
        body = store.need(stored) if rule and rule.path == stored else store.read(stored)
    if body is not None:
        rule = rule or Rule(stored, mimetypes.guess_type(path)[0] or "application/octet-stream", "no-cache", source)
        return answers.found(site, rule, body, request.if_none_match)
    if _API.match(path):
        raise Problem("nothing")
    headers = site["headers"]["every"] | site["headers"]["problem"] | site["headers"]["page"]
    return Answer(404, headers | {"Content-Type": "text/html; charset=utf-8"}, store.need("404.html"))
