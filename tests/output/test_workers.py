import multiprocessing
import os
import time
from functools import partial

import pytest

from generator.errors import OutputError
from generator.output import workers


@pytest.mark.parametrize("count", [0, 1, 9])
def test_each_call_is_made_once(count):
    assert sorted(workers.run([partial(abs, -n) for n in range(count)], 2)) == list(range(count))


def test_an_error_stops_the_other_workers():
    with pytest.raises(ValueError, match="invalid literal"):
        list(workers.run([partial(time.sleep, 3600), partial(int, "x")], 2))
    assert not multiprocessing.active_children()


def test_a_killed_worker_is_reported():
    with pytest.raises(OutputError, match="A worker was killed"):
        list(workers.run([partial(os._exit, 9), os.getpid], 2))


def test_a_call_beside_is_awaited_only_if_its_result_is_wanted():
    with workers.beside(os.getpid) as result:
        assert result() != os.getpid()
    with workers.beside(partial(time.sleep, 3600)):
        assert len(multiprocessing.active_children()) == 1
    assert not multiprocessing.active_children()
