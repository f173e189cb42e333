import pytest

from tests.sites import load


@pytest.fixture
def root(layouts):
    return load(layouts[0] / "api/v1/corpus")["merkleRoot"]


@pytest.fixture
def publisher(layouts):
    return load(layouts[0] / ".well-known/harness.json")["records"]["publisher"]
