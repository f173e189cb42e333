"""Puts the same requests to either resolver. A request with `failing` starts cold, and paths that hold it fail."""

import json
import subprocess
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from generator.daemon.files import SiteFolder
from generator.resolver.request import Request
from generator.resolver.router import respond
from generator.resolver.store import Store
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


def python(dist, requests):
    folder, replies = SiteFolder(dist), []
    reads, failing = [], None

    def read(path):
        reads.append(path)
        if failing and failing in path:
            raise OSError("the store is down")
        return folder.read(path)

    warm = Store(read)
    for each in _normal(requests):
        reads, failing = [], each.get("failing")
        path, _, query = each["target"].partition("?")
        sent = {"range": each.get("range", ""), "if_range": each.get("ifRange", ""), "accept": each.get("accept", "")}
        sent["mcp_headers"] = each.get("mcp", {})
        request = Request(each["method"], path, query, each.get("etag", ""), each.get("body", "").encode(), **sent)
        answer = respond(warm if failing is None else Store(read), request)
        headers = {name.lower(): value for name, value in answer.headers.items()}
        replies.append(Reply(answer.status, headers, answer.body.decode(errors="replace"), reads))
    return replies


def javascript(dist, requests, script="resolver.js"):
    command = [outside.node(), outside.NODE_HOME / script, dist]
    output = subprocess.check_output(command, input=json.dumps(_normal(requests)).encode())
    return [Reply(**each) for each in json.loads(output)]


def both(dist, requests):
    """The replies, once they are known to be the same in both languages."""
    replies = python(dist, requests)
    for request, ours, theirs in zip(requests, replies, javascript(dist, requests), strict=True):
        assert (ours.status, ours.body, ours.headers) == (theirs.status, theirs.body, theirs.headers), request
    return replies
