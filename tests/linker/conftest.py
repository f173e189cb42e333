from contextlib import ExitStack

import pytest

from tests.linker import serving


@pytest.fixture
def start_linker(small_site, tmp_path):
    """`start_linker(**settings)` gives a linker with an empty store, which runs until the test ends."""
    with ExitStack() as stack:
        yield lambda dist=small_site, **settings: stack.enter_context(
            serving.in_thread(dist, tmp_path / "store", **settings)
        )


@pytest.fixture
def open_linker(start_linker):
    return start_linker()


@pytest.fixture
def secret_linker(start_linker):
    return start_linker(secret=serving.SECRET)
