"""Real servers and emulators, on loopback."""

import os
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests import outside

QUIET = {"CI": "1", "WRANGLER_SEND_METRICS": "false", "CLOUDFLARE_CF_FETCH_ENABLED": "false", "DO_NOT_TRACK": "1"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(command, port, env=None, **options):
    """Run a server until the block ends. Gives its origin once it answers."""
    origin, path = f"http://127.0.0.1:{port}", f"{outside.NODE_HOME}/node_modules/.bin:{os.environ['PATH']}"
    env = os.environ | QUIET | {"PATH": path} | (env or {})
    with tempfile.TemporaryFile("w+") as log:
        command = [str(word) for word in command]
        process = subprocess.Popen(command, env=env, stdout=log, stderr=log, start_new_session=True, **options)
        try:
            deadline = time.monotonic() + 90
            while not _answers(origin):
                if process.poll() is not None or time.monotonic() > deadline:
                    pytest.fail(f"{command} did not start")
                time.sleep(0.05)
            yield origin
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            log.seek(0)
            print(log.read()[-4000:])


def _answers(origin):
    with suppress(httpx.TransportError):
        return httpx.get(f"{origin}/health", timeout=3)


@contextmanager
def netlify(project, port=0):
    """The emulator binds every interface, so it gets a network of its own, and one loopback socket of ours."""
    node = outside.node("@netlify/dev", "deno")
    isolated = [outside.program("unshare"), "--map-root-user", "--net"]
    if subprocess.run([*isolated, outside.program("ip"), "link", "set", "lo", "up"]).returncode:
        pytest.skip("network namespaces are not allowed here")
    with socket.create_server(("127.0.0.1", port)) as listener:
        emulator = [node, outside.NODE_HOME / "netlify.js", listener.fileno()]
        command = [*isolated, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", *emulator]
        with running(command, listener.getsockname()[1], cwd=project, pass_fds=[listener.fileno()]) as origin:
            yield origin
