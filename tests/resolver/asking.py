"""Puts requests to the resolver. A request with `failing` starts cold, and paths that hold it fail."""

import json
import subprocess
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from generator.resolver.binding import Resolver
from generator.resolver.folder import SiteFolder
from generator.resolver.messages import Request
from tests import outside


@dataclass
class Reply:
    status: int
    headers: dict
    body: str
    reads: list

    @property
    def json(self):
        return json.loads(self.body)


def typed(text, route="verses"):
    # A browser would fold a lone "." or ".." into the path.
    return f"/api/v1/{route}/{quote(text if text.strip('.') else 'x', safe='')}"


def searching(query, **narrowing):
    return f"/api/v1/search?{urlencode({'q': query, **narrowing})}"


def quoting(text, ref="", **more):
    return f"/api/v1/quote?{urlencode({'text': text, 'ref': ref, **more})}"


def _normal(requests):
    return [{"method": "GET", **({"target": each} if isinstance(each, str) else each)} for each in requests]


class _WatchedFolder(SiteFolder):
    def read(self, path):
        self.reads.append(path)
        if self.failing and self.failing in path:
            raise OSError("the store is down")
        return super().read(path)


def in_quickjs(dist, requests):
    folder, replies = _WatchedFolder(dist), []
    resolver = Resolver(folder)
    for each in _normal(requests):
        folder.reads, folder.failing = [], each.get("failing")
        if folder.failing is not None:
            folder.forget()
        path, _, query = each["target"].partition("?")
        names = {"etag": "if-none-match", "range": "range", "ifRange": "if-range", "accept": "accept"}
        sent = {name: each[key] for key, name in names.items() if key in each} | each.get("mcp", {})
        answer = resolver.respond(Request(each["method"], path, query, sent, each.get("body", "").encode()))
        headers = {name.lower(): value for name, value in answer.headers.items()}
        replies.append(Reply(answer.status, headers, answer.body.decode(errors="replace"), folder.reads))
    return replies


def in_node(dist, requests, script="resolver.js"):
    command = [outside.node(), outside.NODE_HOME / script, dist]
    output = subprocess.check_output(command, input=json.dumps(_normal(requests)).encode())
    return [Reply(**each) for each in json.loads(output)]


def in_both_engines(dist, requests):
    """The replies, once they are known to be the same in QuickJS and in Node."""
    replies = in_quickjs(dist, requests)
    for request, ours, theirs in zip(requests, replies, in_node(dist, requests), strict=True):
        assert (ours.status, ours.body, ours.headers) == (theirs.status, theirs.body, theirs.headers), request
    return replies
