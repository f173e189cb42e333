"""Gives a document or a problem its status and headers."""

from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

import orjson

from generator.resolver.store import Problem, Table

ALLOW = {"Allow": "GET, HEAD, OPTIONS"}


class Rule(NamedTuple):
    path: str
    type: str
    cache: str
    source: str


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict[str, str]
    body: bytes = b""


def rule_for(site: Table, path: str) -> Rule | None:
    for rule in site["rules"]:
        if path == rule[0] or (rule[0][-1:] == "*" and path.startswith(rule[0][:-1])):
            return Rule(*rule)
    return None


def found(site: Table, rule: Rule, body: bytes, if_none_match: str) -> Answer:
    etag = f'"{sha256(body).hexdigest()[:32]}"'
    headers = {
        **site["headers"]["every"],
        **(site["headers"]["page"] if rule.type.startswith("text/html") else {}),
        "Content-Type": rule.type,
        "Cache-Control": rule.cache,
        "X-Harness-Corpus": rule.source,
        "X-Harness-Root": site["sources"][rule.source]["root"],
        "X-Harness-Resolver": "1",
        "ETag": etag,
    }
    current = etag in if_none_match or if_none_match == "*"
    return Answer(304, headers) if current else Answer(200, headers, body)


def preflight(site: Table, methods: str) -> Answer:
    allowed = {"Allow": methods, "Access-Control-Allow-Methods": methods, "Access-Control-Max-Age": "86400"}
    return Answer(204, site["headers"]["every"] | allowed)


def refused(site: Table, problem: Problem) -> Answer:
    code, status, words = site["problems"][problem.case]
    document = {"type": site["problemType"] + code, "title": code, "status": status}
    document["detail"] = words.format(**problem.values)
    document |= {key: problem.values[key] for key in ("max", "suggestion") if problem.values.get(key) is not None}
    headers = site["headers"]["every"] | site["headers"]["problem"] | (ALLOW if status == 405 else {})
    return Answer(status, headers | ({"Cache-Control": "no-store"} if status == 503 else {}), orjson.dumps(document))


def unavailable() -> Answer:
    """For when not even the site table can be read."""
    headers = {
        "Content-Type": "application/problem+json",
        "Cache-Control": "no-store",
        "Access-Control-Allow-Origin": "*",
    }
    detail = "The site's tables could not be read, or are from another release than its resolver."
    document = {"type": "about:blank", "title": "store_unavailable", "status": 503, "detail": detail}
    return Answer(503, headers, orjson.dumps(document))
