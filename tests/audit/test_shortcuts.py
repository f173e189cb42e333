"""What makes verify quick must not change what it finds."""

import random

import pytest

from generator.output import workers
from generator.verify.pages import elements
from tests.sites import edit, harness

PIECES = [
    *("<p>", "</p>", "<div hidden>", "</div>", "<script>", "</script>", "<title>", "</title>", "<br>", "<a href='"),
    *("'>", '<i class="', '">', "<", ">", "&am", "p;", "&amp;", "&#6", "5;", "word", " ", "<![CDATA[", "]]>"),
    *["\n"] * 8,
]


def joined(tokens):
    """Where text is cut makes no difference."""
    return [part for token in tokens for part in (token if isinstance(token, str) else [token])]


def test_a_page_read_by_lines_is_read_as_it_is_whole():
    pick = random.Random(1611)
    for _ in range(3000):
        html = "".join(pick.choices(PIECES, k=pick.randrange(16)))
        assert joined(elements._tokens(html)) == joined(elements._Parser().finish(html)), html


@pytest.mark.parametrize("forked", [True, pytest.param(False, marks=pytest.mark.slow)], ids=["forked", "spawned"])
def test_workers_find_what_one_process_does(dist, monkeypatch, forked):
    if forked and not workers.are_forked():
        pytest.skip("Workers are not forked on this system.")
    edit(dist / "api/v1/verses/jn.11.35", "wept", "slept")
    edit(dist / "foundation/ps/3/index.html", "Absalom his", "Amnon his")
    (dist / "api/v1/proofs/jn.3.16").unlink()
    (dist / "api/v1/verses/jn.3.99").write_text("{}")
    alone = harness("verify", status=1)
    monkeypatch.setattr(workers, "cores_for", lambda verses: 2)
    monkeypatch.setattr(workers, "are_forked", lambda: forked)
    assert harness("verify", status=1) == alone
