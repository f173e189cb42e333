import pytest

from tests.resolver import asking


@pytest.fixture(params=["python", "javascript"])
def ask(request):
    return getattr(asking, request.param)
