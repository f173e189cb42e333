import pytest

from tests.client import both
from tests.sites import load


@pytest.fixture
def root(layouts):
    return load(layouts[0] / "api/v1/corpus")["merkleRoot"]


@pytest.fixture
def publisher(layouts):
    return load(layouts[0] / ".well-known/harness.json")["records"]["publisher"]


@pytest.fixture(params=[both.in_python, pytest.param(both.in_javascript, marks=pytest.mark.slow)])
def make(request):
    return request.param
