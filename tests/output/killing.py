"""A build that is killed outright at its nth change to the published site."""

import signal
import subprocess
import sys

SCRIPT = """
import itertools, os, signal, sys
from generator import cli
step, count = int(sys.argv.pop(1)), itertools.count(1)
def watch(event, arguments):
    if event in ("os.rename", "os.remove") and "dist" in str(arguments[:2]) and next(count) == step:
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(watch)
cli.main()
"""


def build_killed_at(step, *flags):
    """Returns whether the build got that far."""
    done = subprocess.run([sys.executable, "-c", SCRIPT, str(step), "build", *flags], capture_output=True)
    assert done.returncode in (0, -signal.SIGKILL), done.stderr
    return done.returncode != 0
