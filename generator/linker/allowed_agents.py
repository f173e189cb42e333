"""The agents that may sign in. This module owns the table `allowed_agents`."""

from dataclasses import dataclass

import orjson

from generator.linker.store.database import Database
from generator.records.hashes import Hash

DHT_READ, DHT_WRITE, K2 = CAPABILITIES = ("dht_read", "dht_write", "k2")


@dataclass(frozen=True)
class AllowedAgent:
    agent: Hash
    capabilities: tuple[str, ...]
    label: str | None


def load(database: Database) -> list[AllowedAgent]:
    with database.snapshot() as connection:
        rows = connection.execute("SELECT agent, capabilities, label FROM allowed_agents").fetchall()
    return [AllowedAgent(Hash(agent), tuple(orjson.loads(capabilities)), label) for agent, capabilities, label in rows]


def save(database: Database, entry: AllowedAgent) -> None:
    row = (entry.agent, orjson.dumps(entry.capabilities).decode(), entry.label)
    with database.transaction() as connection:
        connection.execute("INSERT OR REPLACE INTO allowed_agents (agent, capabilities, label) VALUES (?, ?, ?)", row)


def remove(database: Database, agent: Hash) -> None:
    with database.transaction() as connection:
        connection.execute("DELETE FROM allowed_agents WHERE agent = ?", (agent,))
