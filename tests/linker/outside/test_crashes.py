import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests import servers
from tests.linker.outside.stranger import ACTION, DNA, SECRET, Agent, allow, hash_of, publish, signed_in, text

GROUP = hash_of(DNA, "a busy group")
KILLS, AGENTS, BATCH = 4, 4, 3


class Writer:
    """An agent that publishes until the server dies. Like the real client, it later resends what got no answer."""

    def __init__(self, name):
        self.agent = Agent(name, GROUP)
        self.unanswered, self.acknowledged = self.agent.genesis, 0
        self.read_back = len(self.agent.genesis)

    def write(self, http, batches, reached, *, carry_on):
        """Sets the event `reached` once that many batches are acknowledged."""
        with signed_in(http, self.agent) as session, suppress(httpx.TransportError):
            while carry_on or batches:
                response = publish(http, session, GROUP, *self.unanswered)
                assert response.json().get("published") == len(self.unanswered), response.text
                self.acknowledged, batches = len(self.agent.actions), batches - 1
                if not batches:
                    reached.set()
                self.unanswered = [self.agent.op(*self.agent.create([self.acknowledged, n])) for n in range(BATCH)]

    def assert_nothing_lost(self, http):
        actions, home = self.agent.actions[: self.acknowledged], f"/dht/{text(GROUP)}"
        with signed_in(http, self.agent) as session:
            activity = http.get(f"{home}/agent_activity/{text(self.agent.hash)}", headers=session).json()
            expected = [[n, text(hash_of(ACTION, action))] for n, action in enumerate(actions)]
            assert activity["valid_activity"]["Hashes"][: len(actions)] == expected
            for action in actions[self.read_back :]:
                record = http.get(f"{home}/record/{text(hash_of(ACTION, action))}", headers=session).json()
                assert record["entry"]["entry_type"] == "App"
        self.read_back = len(actions)


@pytest.mark.slow
def test_no_acknowledged_op_is_lost_when_harnessd_is_killed(small_site, tmp_path):
    moments, writers = random.Random(1611), [Writer(f"writer {n}") for n in range(AGENTS)]
    store = tmp_path / "store.db"
    with httpx.Client(timeout=30) as http, ThreadPoolExecutor(AGENTS) as pool:
        for kill in range(KILLS):
            with servers.linker(small_site, store, secret=SECRET) as http.base_url:
                for writer in writers:
                    if kill:
                        writer.assert_nothing_lost(http)
                    else:
                        allow(http, writer.agent)
                # Every other kill comes on the heels of the last acknowledgement. Under steady load, the next batch
                # would hide a commit that came late.
                busy, reached = kill % 2 == 0, {writer: threading.Event() for writer in writers}
                writing = [
                    pool.submit(writer.write, http, moments.randint(1, 10), reached[writer], carry_on=busy)
                    for writer in writers
                ]
                all_reached = all(event.wait(30) for event in reached.values())
                if busy:
                    time.sleep(moments.uniform(0, 0.2))
            for each in writing:
                each.result()
            assert all_reached
        with servers.linker(small_site, store, secret=SECRET) as http.base_url:
            for writer in writers:
                writer.assert_nothing_lost(http)
