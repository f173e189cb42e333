import httpx
import pytest

from generator.check.files import misses
from generator.check.probe import Failed, Probe
from tests.sites import BASE


class Host:
    """Answers everything with a well-formed 404, whose title for an unknown book is the one given."""

    def __init__(self, title):
        self.title = title

    def request(self, path, method="GET"):
        title = self.title if "zz.1" in path else "not_found"
        problem = {"type": f"{BASE}/agents/protocol#{title}", "title": title, "status": 404, "detail": "No."}
        headers = {"Content-Type": "application/problem+json", "Access-Control-Allow-Origin": "*"}
        return httpx.Response(404, headers=headers, json=problem, request=httpx.Request(method, f"{BASE}/{path}"))


def test_an_unknown_book_has_one_of_two_titles():
    for title in ("not_found", "book_unknown"):
        misses(Probe(Host(title), static=True))
    with pytest.raises(Failed, match="has title 'query_empty'"):
        misses(Probe(Host("query_empty"), static=True))
