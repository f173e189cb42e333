"""Puts zome calls and our records to Holochain itself, and records the conductor's answers for test_conductor.py.

    tools/holochain/build.sh FOLDER
    python -m tests.linker.real_holochain FOLDER

It runs in a network of its own, with only loopback, as a conductor looks for peers. No test command runs it.
"""

import asyncio
import gzip
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from base64 import b64encode
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import msgpack
from websockets.asyncio.client import ClientConnection

from generator import bundled
from generator.linker.conductor import sockets
from generator.records import entries, hashes, notes, ops
from tests import servers
from tests.linker import serving
from tests.linker.stand_in import REPLIES, path_of
from tests.records.authors import Author
from tests.sites import edit, harness, kjv, load, sign

ADMIN_PORT = 18888
ADMIN = f"ws://127.0.0.1:{ADMIN_PORT}"
CALLS = {
    "add": ("add", {"numbers": [1600, 11]}),
    "who": ("who", None),
    "refuse": ("refuse", "not today"),
    "misfit": ("add", {"numbers": "none"}),
    "absent": ("absent", None),
}


@contextmanager
def conductor(programs, home):
    nowhere = "127.0.0.1:9"
    driver = {"type": "websocket", "port": ADMIN_PORT, "allowed_origins": sockets.ORIGIN}
    network = {
        "bootstrap_url": f"https://{nowhere}",
        "signal_url": f"wss://{nowhere}",
        "relay_url": f"https://{nowhere}",
    }
    config = {"data_root_path": str(home), "admin_interfaces": [{"driver": driver}], "network": network}
    home.mkdir(exist_ok=True)
    (home / "config.yaml").write_text(json.dumps(config))
    command = [programs / "holochain", "--piped", "--config-path", home / "config.yaml"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            process.stdin.write(b"a passphrase for tests alone\n")
            process.stdin.close()
            assert any(b"Conductor ready" in line for line in process.stdout)
            yield process
        finally:
            process.kill()


def ask_admin(kind, **value):
    async def ask():
        async with sockets.opened(ADMIN) as admin:
            return await admin.ask(kind, **value)

    return asyncio.run(ask())


def install(wasm):
    """Returns the cell's DNA and agent."""

    def bundle(manifest, resources):
        return gzip.compress(msgpack.packb({"manifest": {"manifest_version": "0", **manifest}, "resources": resources}))

    zomes = {"integrity": {"zomes": []}, "coordinator": {"zomes": [{"name": "trial", "path": "zome.wasm"}]}}
    dna = bundle({"name": "trial", **zomes}, {"zome.wasm": wasm})
    roles = [{"name": "trial", "provisioning": {"strategy": "create", "deferred": False}, "dna": {"path": "trial.dna"}}]
    source = {"type": "bytes", "value": bundle({"name": "trial", "roles": roles}, {"trial.dna": dna})}
    app = ask_admin("install_app", source=source, installed_app_id="trial")
    ask_admin("enable_app", installed_app_id="trial")
    return map(hashes.Hash, app["cell_info"]["trial"][0]["value"]["cell_id"])


def try_calls(programs, work):
    settings = {"H2HC_LINKER_CONDUCTOR_URL": ADMIN, "H2HC_LINKER_ZOME_CALL_TIMEOUT_MS": "60000"}

    def call(label, status, function="add", payload=CALLS["add"][1], zome="trial"):
        start = time.monotonic()
        response = serving.HTTP.get(origin + path_of(function, payload, dna, zome), timeout=90)
        print(f"{label:<34}{response.status_code} in {time.monotonic() - start:5.2f} s  {response.text[:150]}")
        assert response.status_code == status
        return response.json()

    with servers.harnessd(work / "dist", "--store", work / "store", "--open", env=settings) as origin:
        with conductor(programs, work / "conductor"):
            dna, agent = install((programs / "zome.wasm").read_bytes())
            assert call("a payload", 200) == call("again", 200) == 1611
            assert bytes(call("no payload", 200, "who", None)) == agent
            assert "not today" in call("a zome's error", 502, *CALLS["refuse"])["error"]
            call("a payload of another form", 400, *CALLS["misfit"])
            call("no such function", 404, *CALLS["absent"])
            call("no such zome", 404, zome="absent")
        call("the conductor is down", 503)
        with conductor(programs, work / "conductor") as process:
            assert call("it has restarted", 200) == 1611
            ((cell, grants),) = ask_admin("list_capability_grants", installed_app_id="trial", include_revoked=True)
            assert (len(grants), len(ask_admin("list_app_interfaces"))) == (1, 1)
            ask_admin("revoke_zome_call_capability", action_hash=grants[0]["action_hash"], cell_id=cell)
            call("our grant was revoked", 200)
            record(work, dna, process)
            ask_admin("disable_app", installed_app_id="trial")
            call("the app is disabled", 404)


def record(work, dna, process):
    """Writes what the conductor answers to each kind of request, as it came."""
    replies, receive = {}, ClientConnection.recv

    async def recording(connection):
        message = await receive(connection)
        data = msgpack.unpackb(message)["data"]
        answer = msgpack.unpackb(data)
        replies[name if answer["type"] in ("zome_called", "error") else answer["type"]] = b64encode(data).decode()
        return message

    with (
        serving.in_thread(work / "dist", work / "other-store", conductor=ADMIN, zome_call_timeout=2) as linker,
        patch.object(ClientConnection, "recv", recording),
    ):
        for name, (function, payload) in CALLS.items():  # noqa: B007
            linker.get(path_of(function, payload, dna))
        ask_admin("attach_app_interface", allowed_origins="other")
        name = "unauthorized"
        with patch("generator.linker.conductor.calling.Conductor._secret_for", return_value=bytes(64)):
            linker.get(path_of("who", None, dna))
        process.send_signal(signal.SIGSTOP)
        print("the conductor is stopped", serving.refusal(linker.get(path_of("who", None, dna)), 502))
        process.send_signal(signal.SIGCONT)
    REPLIES.write_text(json.dumps(replies, indent=1, sort_keys=True) + "\n")


def try_records(programs, dist):
    """The whole King James chain as the site serves it, every op of a note, and both DNAs."""
    pin, records = kjv().pin.digest, load(dist / ".well-known/harness.json")["records"]
    claims = [{"record": load(path)} for path in sorted((dist / "dht" / records["dna"] / "record").glob("uhCkk*"))]
    count, properties = len(claims), list(msgpack.packb({"schema": entries.SCHEMA, "source": "kjv-1769", "pin": pin}))
    for seed, dna in (
        ("harness", hashes.parse(records["dna"], hashes.DNA)),
        ("harness notes", notes.dna("kjv-1769", pin)),
    ):
        claims.append({"dna": {"seed": seed, "properties": properties, "hash": list(dna)}})
    author = Author(1, notes.dna("kjv-1769", pin))
    note = notes.Note("jn.11.35", kjv().by_ref["jn.11"].leaf_by_verse[35].hex(), "ἐδάκρυσεν ὁ Ἰησοῦς")
    create, link = (author.sign(step.type, step.entry, **step.fields) for step in note.steps)
    author.update(create, b"\xa1x")
    author.delete(create)
    author.unlink(link)
    claims += [
        {"op": {"op_data": op["op_data"], "action": list(each.hash)}}
        for each in author.records
        for op in ops.encode(each)
    ]
    sound = len(claims)
    for damage in ("signature", "timestamp"):
        false = json.loads(json.dumps(claims[0]["record"]))
        if damage == "signature":
            false["signed_action"]["signature"][0] ^= 1
        else:
            false["signed_action"]["hashed"]["content"]["timestamp"] += 1
        claims.append({"record": false})
    lines = "".join(f"{json.dumps(claim)}\n" for claim in claims)
    verdicts = subprocess.run(
        [programs / "checker"], input=lines, text=True, capture_output=True, check=True
    ).stdout.splitlines()
    print(
        f"{count:,} records, 2 DNAs and {sound - count - 2} ops: {set(verdicts[:sound])}. Damaged: {verdicts[sound:]}"
    )
    assert verdicts == ["ok"] * sound + ["a false signature", "another action hash"]


def main(folder):
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        again = [sys.executable, "-m", __spec__.name, folder]
        command = [*servers.private_network(), "sh", "-c", 'ip link set lo up && exec "$@"', "sh", *again]
        os.execv(command[0], command)
    with tempfile.TemporaryDirectory() as temporary:
        work, programs = Path(temporary), Path(folder).absolute() / "bin"
        corpus = Path(shutil.copytree(bundled.CORPUS, work / "corpus"))
        edit(corpus / "sources.toml", "# dialect", "dialect")
        sign(corpus, "kjv-1769")
        harness("build", "--corpus", corpus, "--out", work / "dist", "--layout", "compact")
        try_records(programs, work / "dist")
        try_calls(programs, work)


if __name__ == "__main__":
    main(sys.argv[1])
