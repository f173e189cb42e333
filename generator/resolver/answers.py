"""Gives a document or a problem its status and headers."""

from dataclasses import dataclass
from hashlib import sha256

import orjson

from generator.protocol import addresses, headers, problems
from generator.protocol.problems import Problem
from generator.protocol.tables import HeaderRule, Route, SiteTable
from generator.resolver.request import Call


@dataclass(slots=True)
class Answer:
    status: int
    headers: dict[str, str]
    body: bytes = b""


def found(call: Call, rule: HeaderRule, body: bytes) -> Answer:
    site, etag = call.site, f'"{sha256(body).hexdigest()[:32]}"'
    sent = {**site["headers"]["every"], **headers.of_rule(site, rule), "X-Harness-Resolver": "1", "ETag": etag}
    known = "" if call.request.method == "POST" else call.request.if_none_match
    return Answer(304, sent) if etag in known or known == "*" else Answer(200, sent, body)


def document(call: Call, body: bytes, *, lasting: bool = False) -> Answer:
    """A source's JSON. What is `lasting` is cached as the source's verses are, and the rest briefly."""
    like = addresses.VERSES if lasting else addresses.CORPUS
    rule = headers.rule_for(call.site, call.site["sources"][call.source]["prefix"] + like)
    if not rule:
        raise OSError(f"no rule covers {like}")
    return found(call, rule, body)


def preflight(site: SiteTable, route: Route) -> Answer:
    methods = ", ".join(route["methods"])
    allowed = {"Allow": methods, "Access-Control-Allow-Methods": methods, "Access-Control-Max-Age": "86400"}
    return Answer(204, site["headers"]["every"] | (site["headers"]["mcp"] if route["api"] == "mcp" else {}) | allowed)


def refused(call: Call, problem: Problem) -> Answer:
    site = call.site
    status = site["problems"][problem.case]["status"]
    sent = site["headers"]["every"] | site["headers"]["problem"] | allow(call.route, status)
    if status == 503:
        sent["Cache-Control"] = "no-store"
    return Answer(status, sent, problems.document(site, problem))


def allow(route: Route, status: int) -> dict[str, str]:
    return {"Allow": ", ".join(route["methods"])} if status == 405 else {}


def unavailable() -> Answer:
    """For when not even the site table can be read."""
    sent = {"Content-Type": headers.PROBLEM, "Cache-Control": "no-store", "Access-Control-Allow-Origin": "*"}
    detail = "The site's tables could not be read, or are from another release than its resolver."
    problem = {"type": "about:blank", "title": "store_unavailable", "status": 503, "detail": detail}
    return Answer(503, sent, orjson.dumps(problem))
