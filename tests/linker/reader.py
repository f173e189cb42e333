"""Asks the read routes of a site and a store, with no server between."""

import json
from urllib.parse import urlencode

from generator.linker import reading
from generator.linker.store.publishing import publish
from generator.records import hashes
from generator.records.dialects import parse_hash, parse_record
from generator.resolver.binding import Resolver
from generator.resolver.folder import SiteFolder
from generator.resolver.messages import Request
from tests.records.authors import BASE, DNA, ops_of

UNKNOWN = hashes.of(hashes.ACTION, b"unknown")


class Reader:
    def __init__(self, site, database, dialect, dna=DNA):
        self.resolver, self.database, self.dialect, self.dna = Resolver(SiteFolder(site)), database, dialect, dna

    def publish(self, *records):
        self.publish_ops(ops_of(*records))

    def publish_ops(self, batch):
        assert not any(publish(self.database, self.dna, batch, None, editions=()).errors)

    def answer(self, route, body=b"", **query):
        request = Request("POST" if body else "GET", f"/dht/{self.dna.text}/{route}", urlencode(query), body=body)
        return reading.respond(self.resolver, request, self.database, self.dialect)

    def get(self, route, body=b"", **query):
        return json.loads(self.answer(route, body, **query).body)

    def record(self, wanted):
        found = self.get(f"record/{wanted.text}")
        return found and parse_record(found)

    def details(self, wanted):
        """With each list of actions as their hashes."""
        content = self.get(f"details/{wanted.text}")["content"]
        lists = content.keys() & {"actions", "updates", "deletes"}
        return content | {key: [parse_record(signed).hash for signed in content[key]] for key in lists}

    def links(self, base=BASE, **query):
        found = [link["create_link_hash"] for link in self.get("links", base=base.text, **query)]
        count = self.get("count_links", base=base.text, **query)
        assert count == (found if self.dialect == "linker" else {"count": len(found)})
        return [parse_hash(link) for link in found]

    def chain(self, agent, top, **more):
        body = json.dumps({"agent": agent.text, "chain_top": top.text, **more}).encode()
        return self.get("must_get_agent_activity", body)

    def everything(self, records):
        """Every answer about these records."""
        answers = []
        for record in records:
            action = record.action
            for wanted in filter(None, (record.hash, action.get("entry_hash"))):
                answers += [self.get(f"{route}/{wanted.text}") for route in ("record", "details")]
            if base := action.get("base_address"):
                answers += [self.get(route, base=base.text) for route in ("links", "count_links")]
            answers.append(self.chain(action["author"], record.hash, include_cached_entries=True))
        for agent in sorted({record.action["author"] for record in records}):
            answers += [self.get(f"agent_activity/{agent.text}", request=request) for request in ("full", "status")]
            answers.append(self.chain(agent, UNKNOWN))
        return answers
