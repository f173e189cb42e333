"""Publishing by 100 agents, and what the store costs a reader of verses: python -m benchmarks.linker"""

import os
import secrets
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import httpx
from nacl.signing import SigningKey

from benchmarks.measure import HARNESS, run, verdict, workspace
from benchmarks.serving import load, serving, verse_files
from generator import bundled
from generator.linker.client import LinkerClient
from generator.protocol.linker import SECRET_VARIABLE
from generator.records import actions, chain, hashes, ops
from generator.records.chain import Record

AGENTS, RECORDS_EACH, RECORDS_PER_REQUEST = 100, 24, 2
ROUNDS, SECONDS = 10, 1
PLAIN_PORT, STORE_PORT = 16113, 16114
URL = f"http://127.0.0.1:{STORE_PORT}"
DNA = hashes.of(hashes.DNA, b"benchmark")


def signed_chain(key: SigningKey) -> list[Record]:
    """Genesis, and then entries of a note's size."""
    steps, app = list(chain.genesis(DNA, chain.agent(key))), {"entry_index": 0, "zome_index": 0, "visibility": "Public"}
    while len(steps) < RECORDS_EACH:
        entry = {"entry_type": "App", "entry": secrets.token_bytes(300)}
        steps.append(chain.create_step({"App": app}, actions.entry_hash(entry), entry))
    records: list[Record] = []
    for step in steps:
        records.append(actions.sign_next(key, records[-1] if records else None, step, time.time_ns() // 1000))
    return records


def connect(stack: ExitStack, secret: str) -> list[LinkerClient]:
    clients = [LinkerClient(URL, SigningKey.generate()) for _ in range(AGENTS)]
    with httpx.Client(base_url=URL, headers={"Authorization": f"Bearer {secret}"}) as admin:
        for client in clients:
            allowed = {"agent_pubkey": client.agent.text, "capabilities": ["dht_read", "dht_write"]}
            admin.post("/admin/agents", json=allowed).raise_for_status()
            stack.enter_context(client).register(DNA)
    return clients


def publish(client: LinkerClient, records: list[Record]) -> None:
    for start in range(0, len(records), RECORDS_PER_REQUEST):
        client.publish(DNA, records[start : start + RECORDS_PER_REQUEST])


def last_record(client: LinkerClient) -> Record | None:
    """With its entry, which a chain's head lacks."""
    head = client.head(DNA)
    return head and client.record(DNA, head.hash)


def measure_publishing(clients: list[LinkerClient]) -> bool:
    chains = [signed_chain(client.key) for client in clients]
    count = sum(len(ops.encode(record)) for records in chains for record in records)
    with ThreadPoolExecutor(AGENTS) as pool:
        start = time.perf_counter()
        list(pool.map(publish, clients, chains))
        seconds = time.perf_counter() - start
    print(f"{AGENTS} agents: {count / seconds:,.0f} ops/s, which is {AGENTS * RECORDS_EACH / seconds:,.0f} records/s")
    short = sum(last_record(client) != records[-1] for client, records in zip(clients, chains, strict=True))
    return verdict("chains that were not stored whole", short, most=0)


def measure_reading(work: Path) -> bool:
    """The two servers take turns to go first, and each round gives a ratio, so that a drifting machine cancels out."""
    targets = verse_files(work / "dist")
    ports = (PLAIN_PORT, STORE_PORT)
    rounds = [{port: load(port, work, targets, SECONDS) for port in ports[:: (-1) ** n]} for n in range(ROUNDS)]
    plain, stored = (median(each[port][0] for each in rounds) for port in ports)
    print(f"verses: {plain:,.0f} requests/s with no store, {stored:,.0f} with one")
    ratio = median(each[STORE_PORT][0] / each[PLAIN_PORT][0] for each in rounds)
    errors = sum(errors for each in rounds for _, errors in each.values())
    return all([verdict("verse reads, with a store / without", ratio, least=0.9), verdict("errors", errors, most=0)])


def main() -> bool:
    # The store is on a disk, as the wait for an op to be durable is part of what is measured.
    with workspace() as work, tempfile.TemporaryDirectory(dir=".") as disk, ExitStack() as stack:
        run(*HARNESS, "build", "--corpus", bundled.CORPUS, "--out", work / "dist")
        serve = [*HARNESS, "serve", work / "dist", "--port"]
        stack.enter_context(serving([*serve, PLAIN_PORT], PLAIN_PORT))
        secret = os.environ[SECRET_VARIABLE] = secrets.token_hex()
        stack.enter_context(serving([*serve, STORE_PORT, "--store", Path(disk, "store.db")], STORE_PORT))
        return all([measure_publishing(connect(stack, secret)), measure_reading(work)])


if __name__ == "__main__":
    sys.exit(not main())
