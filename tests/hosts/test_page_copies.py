"""A page is also x.html where a host would otherwise redirect its canonical address."""

from pathlib import Path

import pytest

from tests import servers
from tests.sites import add_source, configure, excerpt, harness


@pytest.mark.slow
@pytest.mark.parametrize(
    ("layout", "host", "copied"),
    [("full", None, True), ("compact", "netlify", True), ("compact", "github-pages", True), ("compact", None, False)],
)
def test_a_page_has_a_copy_or_a_rewrite(corpus, layout, host, copied):
    add_source(corpus, "second", excerpt("jd.1"))
    if host:
        configure(corpus, f'host = "{host}"')
    harness("build", "--layout", layout)
    for page in ("foundation/jn/3", "storage", "sources/second/foundation/jd"):
        copy = Path(f"dist/{page}.html")
        assert copy.samefile(f"dist/{page}/index.html") if copied else not copy.exists()
    rule = "/sources/:source/foundation/:book /sources/:source/foundation/:book/index.html 200!"
    assert (rule in Path("dist/_redirects").read_text().splitlines()) != copied
    harness("verify", "dist", "--strict")


def test_verify_audits_the_copy(corpus):
    harness("build")
    copy = Path("dist/foundation/jn/3.html")
    altered = copy.read_text().replace("should not perish", "should perish")
    copy.unlink()
    copy.write_text(altered)
    assert "3.html: differs from foundation/jn/3/index.html" in harness("verify", "dist", status=1)


def test_check_finds_a_redirect(dist):
    with servers.plain(dist) as url:
        assert "/foundation redirects to" in harness("check", url, "--static", status=1)
