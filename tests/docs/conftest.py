import os
import subprocess
import sys

import pytest

from tests.sites import REPO


@pytest.fixture(scope="session")
def installed(build_once):
    """An environment in which `harness` and `import harness` come from a wheel, and not from the checkout."""

    def fill(home):
        pip, offline = [sys.executable, "-m", "pip", "-q"], ["--no-deps", "--no-index", "--no-build-isolation"]
        subprocess.run([*pip, "wheel", *offline, "-w", home / "wheel", REPO], check=True)
        subprocess.run([*pip, "install", *offline, "--target", home / "lib", *home.glob("wheel/*.whl")], check=True)

    lib = build_once("installed", fill) / "lib"
    path = os.pathsep.join([str(lib / "bin"), os.path.dirname(sys.executable), os.environ["PATH"]])
    return os.environ | {"PATH": path, "PYTHONPATH": str(lib), "NO_PROXY": "*", "no_proxy": "*"}
