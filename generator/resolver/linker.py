"""The linker API's routes: /dht/, /k2/ and zome calls. Their errors are {error, code}, and not problem documents."""

from dataclasses import replace

import orjson

from generator.protocol import headers, linker
from generator.protocol.problems import Problem
from generator.records import hashes
from generator.resolver import answers
from generator.resolver.answers import Answer
from generator.resolver.record_queries import need_hash
from generator.resolver.records import PublishedChain
from generator.resolver.request import Call


def respond(call: Call) -> Answer:
    name, site = call.route["name"], call.site
    if name == "nothing":
        raise Problem("nothing")
    if call.request.method not in call.route["methods"]:
        raise Problem("method", name=", ".join(call.route["methods"]))
    if name == "space":
        raise Problem("space")
    if name == "network":
        body = orjson.dumps(site["linker"]["network"][call.path])
        return answers.document(replace(call, source=site["default"]), body)
    dna = need_hash("dna", call.parts["dna"], hashes.DNA)
    if name == "zome":
        raise Problem("zome")
    chain = PublishedChain(call.store, site, dna.text)
    if name == "record" and chain.has(call.parts["hash"]) and (rule := headers.rule_for(site, call.path)):
        return answers.found(call, rule, call.store.need(call.path))
    return answers.document(replace(call, source=chain.source or site["default"]), _computed(call, chain))


def _computed(call: Call, chain: PublishedChain) -> bytes:
    match call.route["name"]:
        case "activity":
            return chain.activity(call.parts["agent"], call.query, call.path)
        case "chain":
            return chain.back_from(call.request.body)
        case "links" | "countLinks" as name:
            return chain.links(call.query, count=name == "countLinks")
    return b"null"


def refused(call: Call, problem: Problem) -> Answer:
    site = call.site
    status = site["linker"]["errors"][problem.case]["status"]
    sent = site["headers"]["every"] | site["headers"]["linker"] | answers.allow(call.route, status)
    return Answer(status, sent, linker.error_document(site, problem))
