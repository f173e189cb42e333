"""Each rule notices a proxy in front of harnessd that breaks it."""

import httpx
import pytest

from generator.check import transfers
from generator.check.probe import Failed, Probe
from generator.fetch.remote import Remote
from tests import servers


@pytest.fixture(scope="module")
def origin(small_site):
    with servers.harnessd(small_site) as origin:
        yield origin


class Proxy(Remote):
    """Passes on only the first line of each request header but `dropped`, and edits the response headers."""

    def __init__(self, url, dropped="", old="", new=""):
        super().__init__(url)
        self.dropped, self.old, self.new = dropped, old, new

    def request(self, path, method="GET", headers=None, body=None):
        first_lines = dict(reversed(httpx.Headers(headers).multi_items()))
        first_lines.pop(self.dropped, None)
        response = super().request(path, method, first_lines, body)
        sent = {name: value.replace(self.old, self.new) for name, value in response.headers.items()}
        return httpx.Response(response.status_code, headers=sent, content=response.content, request=response.request)


@pytest.mark.parametrize(
    ("rule", "fault", "message"),
    [
        (transfers.byte_ranges, {"dropped": "range"}, "answered 200, not 206"),
        (transfers.byte_ranges, {"dropped": "if-range"}, "answered 206, not 200"),
        (transfers.byte_ranges, {"old": "bytes 10-", "new": "bytes 0-"}, "has Content-Range"),
        (transfers.preflights, {"old": "If-Modified-Since, "}, "if-modified-since is not allowed"),
        (transfers.etag_lists, {}, "answered 200, not 304"),
    ],
)
def test_a_broken_host_fails(origin, rule, fault, message):
    rule(Probe(Remote(origin), static=False))
    probe = Probe(Proxy(origin, **fault), static=False)
    with pytest.raises(Failed, match=message):
        rule(probe)
