import pytest

from tests.agents import official
from tests.sites import BASE, harness


@pytest.fixture(scope="session")
def site(build_once):
    """A site on which every tool has something to give."""

    def fill(home):
        corpus = official.corpus(home / "corpus")
        harness("build", "--corpus", corpus, "--out", home / "dist", "--base-url", BASE, "--layout", "compact")

    return build_once("agents", fill) / "dist"
