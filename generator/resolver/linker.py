"""The linker API's routes: /dht/, /k2/ and zome calls. Their errors are {error, code}, and not problem documents."""

import re

import orjson

from generator.records import hashes
from generator.resolver import answers
from generator.resolver.answers import Answer
from generator.resolver.records import Records, need_hash
from generator.resolver.request import Request
from generator.resolver.store import Problem, Store, Table

# No version of our own API starts as a hash does.
ROUTES = re.compile(r"(dht|k2)(/.*)?|api/uhC[^/]*/[^/]+/[^/]+", re.DOTALL)

_DHT = re.compile(
    r"dht/([^/]+)/(?:(record|details|agent_activity)/([^/]+)|(links|count_links|must_get_agent_activity))"
)
_SPACE = re.compile(r"k2/space/[^/]+/(status|peers|local-agents)")


def respond(store: Store, site: Table, request: Request, path: str, query: dict[str, str]) -> Answer:
    methods = "POST, OPTIONS" if path.endswith("/must_get_agent_activity") else "GET, HEAD, OPTIONS"
    if request.method == "OPTIONS":
        return answers.preflight(site, methods)
    try:
        zome = path.startswith("api/")
        if not (_DHT.fullmatch(path) or _SPACE.fullmatch(path) or path in site["linker"]["network"] or zome):
            raise Problem("nothing")
        if request.method not in methods.split(", "):
            raise Problem("method", name=methods)
        return _answer(store, site, request, path, query)
    except Problem as problem:
        return _refused(site, problem, methods)
    except OSError:
        return _refused(site, Problem("store"), methods)


def _answer(store: Store, site: Table, request: Request, path: str, query: dict[str, str]) -> Answer:
    source, stored = site["default"], None
    if route := _DHT.fullmatch(path):
        records, name = Records(store, site, need_hash("dna", route[1], hashes.DNA).text), route[2] or route[4]
        source = records.source or source
        if name in ("record", "details"):
            stored = path if records.has(route[3]) else None
            body = store.need(path) if stored else b"null"
        elif name == "agent_activity":
            body = records.activity(route[3], query, path)
        elif name == "must_get_agent_activity":
            body = records.back_from(request.body)
        else:
            body = records.links(query, count=name == "count_links")
    elif path.startswith("api/"):
        need_hash("dna", path.split("/")[1], hashes.DNA)
        raise Problem("zome")
    elif _SPACE.fullmatch(path):
        raise Problem("space")
    else:
        body = orjson.dumps(site["linker"]["network"][path])
    rule = answers.rule_for(site, stored or f"{site['sources'][source]['prefix']}api/v1/corpus")
    assert rule
    return answers.found(site, rule, body, "" if request.method == "POST" else request.if_none_match)


def _refused(site: Table, problem: Problem, methods: str) -> Answer:
    status, words = site["linker"]["errors"][problem.case]
    headers = site["headers"]["every"] | site["headers"]["linker"] | ({"Allow": methods} if status == 405 else {})
    return Answer(status, headers, orjson.dumps({"error": words.format(**problem.values), "code": status}))
