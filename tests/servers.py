"""Real servers and emulators, on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from generator.resolver.binding import Resolver
from generator.resolver.folder import SiteFolder
from generator.server.app import App
from tests import outside
from tests.sites import COMMAND, harness

QUIET = {"CI": "1", "WRANGLER_SEND_METRICS": "false", "CLOUDFLARE_CF_FETCH_ENABLED": "false", "DO_NOT_TRACK": "1"}
# Making a client loads every certificate, which would take the processor from the server that is starting.
_CLIENT = httpx.Client()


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
            _kill_with_its_children(process)
            process.wait()
            log.seek(0)
            print(log.read()[-4000:])


def _kill_with_its_children(process):
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        return
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


def _answers(origin):
    with suppress(httpx.TransportError):
        return _CLIENT.get(f"{origin}/health", timeout=3, headers={"Connection": "close"})


def private_network():
    """The start of a command that runs in a network namespace of its own."""
    isolated = [outside.program("unshare"), "--map-root-user", "--net"]
    if subprocess.run([*isolated, outside.program("ip"), "link", "set", "lo", "up"]).returncode:
        pytest.skip("network namespaces are not allowed here")
    return isolated


@contextmanager
def netlify(project, port=0):
    """The emulator binds every interface, so it gets a network of its own, and one loopback socket of ours."""
    node = outside.node("@netlify/dev", "deno")
    with socket.create_server(("127.0.0.1", port)) as listener:
        emulator = [node, outside.NODE_HOME / "netlify.js", listener.fileno()]
        command = [*private_network(), "sh", "-c", 'ip link set lo up && exec "$@"', "sh", *emulator]
        with running(command, listener.getsockname()[1], cwd=project, pass_fds=[listener.fileno()]) as origin:
            yield origin


@contextmanager
def harnessd(dist, *flags, port=None, env=None):
    port = port or free_port()
    with running([*COMMAND, "serve", dist, "--port", port, *flags], port, env) as origin:
        yield origin


def linker(dist, store, *flags, secret=None, port=None):
    """harnessd with its write side on. With a secret, agents must be allowed and must sign in."""
    flags = flags if secret else (*flags, "--open")
    return harnessd(dist, "--store", store, *flags, port=port, env=secret and {"H2HC_LINKER_ADMIN_SECRET": secret})


def plain(folder, port=None):
    port = port or free_port()
    return running([sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", folder, port], port)


def plain_with_its_404(folder):
    """As GitHub Pages does, it sends the site's one 404 page for any miss."""
    program = (
        "import http.server as h, sys, os; os.chdir(sys.argv[1]); "
        "h.BaseHTTPRequestHandler.error_message_format = open('404.html', encoding='utf-8').read().replace('%', '%%'); "
        "h.ThreadingHTTPServer(('127.0.0.1', int(sys.argv[2])), h.SimpleHTTPRequestHandler).serve_forever()"
    )
    return running([sys.executable, "-c", program, folder, port := free_port()], port)


def cloudflare(dist, port, *flags):
    """As on our Netlify emulator, a response that cost an invocation has the header X-Invoked."""
    node, project = outside.node("wrangler"), dist.parent / "cloudflare"
    harness("host", "cloudflare", dist, "--out", project, *flags)
    shutil.copy(outside.NODE_HOME / "counting-worker.js", project)
    wrangler = [
        node,
        outside.NODE_HOME / "node_modules/wrangler/bin/wrangler.js",
        "dev",
        "counting-worker.js",
        "--local",
    ]
    places = ["--ip", "127.0.0.1", "--port", port, "--inspector-ip", "127.0.0.1", "--inspector-port", free_port()]
    return running(wrangler + places, port, cwd=project, env={"XDG_CONFIG_HOME": str(dist.parent / "config")})


def config(server, dist, port, *flags):
    command = [*COMMAND, "host", server, dist, "--listen", f"127.0.0.1:{port}", *flags]
    return subprocess.check_output([str(word) for word in command], text=True)


def nginx(dist, port, *flags):
    program, home = outside.program("nginx"), Path(tempfile.mkdtemp(dir=dist.parent))
    scratch = "".join(f"{kind}_temp_path {home};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    http = f"access_log off; {scratch}\n{config('nginx', dist, port, *flags)}"
    (home / "nginx.conf").write_text(f"daemon off; master_process off; pid {home}/pid; events {{}} http {{ {http} }}")
    return running([program, "-c", home / "nginx.conf", "-e", "stderr"], port)


def caddy(dist, port, *flags):
    program, home = outside.program("caddy"), Path(tempfile.mkdtemp(dir=dist.parent))
    (home / "Caddyfile").write_text("{\n\tadmin off\n}\n" + config("caddy", dist, port, *flags))
    env = {"XDG_CONFIG_HOME": str(home), "XDG_DATA_HOME": str(home)}
    return running([program, "run", "--config", home / "Caddyfile"], port, env=env)


def app(site):
    """harnessd as an ASGI application."""
    return App(Resolver(SiteFolder(site)))
