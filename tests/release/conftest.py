import pytest

from tests.release import frozen
from tests.sites import harness


@pytest.fixture(scope="session")
def old_site(tmp_path_factory):
    return frozen.unpack_site(tmp_path_factory.mktemp("old"))


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The frozen corpus, as this version builds it."""
    out = tmp_path_factory.mktemp("new")
    harness("build", "--corpus", frozen.CORPUS, "--out", out)
    return out
