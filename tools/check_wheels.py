"""Checks that the default install needs no compiler on each system. It needs pip's index.

pip reads a requirement's marker for the system that it runs on, so they are read here for the one that is asked about.
"""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

PYTHONS = ("3.11", "3.13", "3.15")
SYSTEMS = {
    "Windows": ("win32", ["win_amd64"]),
    "macOS on Arm": ("darwin", ["macosx_14_0_arm64"]),
    "musl": ("linux", ["musllinux_1_2_x86_64", "musllinux_1_1_x86_64"]),
}
"""`sys.platform`, and the tags of the wheels that it takes."""


def pip_arguments(system: str, python: str) -> list[str]:
    """They make pip take the wheels of harness's dependencies for another system."""
    platform, tags = SYSTEMS[system]
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = [
        text.partition(";")[0]
        for text in project["dependencies"]
        if not (marker := Requirement(text).marker)
        or marker.evaluate({"sys_platform": platform, "python_version": python})
    ]
    return ["--only-binary=:all:", f"--python-version={python}", *(f"--platform={tag}" for tag in tags), *wanted]


def main() -> int:
    failures = 0
    for system in SYSTEMS:
        for python in PYTHONS:
            with tempfile.TemporaryDirectory() as folder:
                download = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder]
                failed = bool(subprocess.run([*download, *pip_arguments(system, python)]).returncode)
            print(f"{'FAIL' if failed else 'pass'}  {system}, Python {python}", flush=True)
            failures += failed
    return failures


if __name__ == "__main__":
    sys.exit(main())
