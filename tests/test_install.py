"""The README's check, and the program as pip installs it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests import outside
from tests.sites import REPO, ROOT_1769, load


def test_the_manuals_five_lines_give_the_root(whole_site):
    code = re.search(r"```python\n(import gzip.*?)```", (REPO / "docs/guides/check.md").read_text(), re.DOTALL)[1]
    assert len(code.splitlines()) == 5
    assert subprocess.check_output([sys.executable, "-c", code], cwd=whole_site.parent, text=True).strip() == ROOT_1769


def test_a_build_imports_no_server_or_crypto_library(corpus):
    code = "import sys; from generator.cli import main; main(['build'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "jinja2" in loaded
    assert not {"uvicorn", "starlette", "httpx", "nacl", "msgpack", "watchfiles"} & set(loaded)


@pytest.fixture
def clone(tmp_path):
    git, target = outside.program("git"), tmp_path / "clone"
    listed = subprocess.run([git, "ls-files", "-co", "--exclude-standard"], cwd=REPO, capture_output=True, text=True)
    if listed.returncode:
        pytest.skip("this is not a git checkout")
    for name in listed.stdout.splitlines():
        if (REPO / name).exists():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPO / name, target / name)
    for command in ("init -q", "add .", "-c user.name=test -c user.email=test@example.org commit -qm test"):
        subprocess.run([git, *command.split()], cwd=target, check=True)
    return target


@pytest.mark.slow
@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_builds_in_an_empty_folder(clone, tmp_path, way):
    pip, offline = [sys.executable, "-m", "pip", "-q"], ["--no-deps", "--no-index", "--no-build-isolation"]
    origin = f"git+{clone.as_uri()}"
    if way == "wheel":
        subprocess.run([*pip, "wheel", *offline, "-w", "wheels", clone], check=True)
        origin = next(Path("wheels").iterdir())
    subprocess.run([*pip, "install", *offline, "--target", "installed", origin], check=True)
    Path("empty").mkdir()
    options = {"cwd": "empty", "env": os.environ | {"PYTHONPATH": str(tmp_path / "installed")}, "text": True}
    where = subprocess.check_output(
        [sys.executable, "-c", "from generator import bundled; print(bundled.ROOT)"], **options
    )
    assert Path(where.strip()).is_relative_to(tmp_path / "installed")
    assert (Path(where.strip()) / "templates/locale/ar.po").is_file()
    subprocess.run([tmp_path / "installed/bin/harness", "build", "--layout", "compact"], check=True, **options)
    assert load("empty/dist/api/v1/corpus")["merkleRoot"] == ROOT_1769
    assert (tmp_path / "installed/harness/py.typed").is_file()
    assert "Jesus wept" in subprocess.check_output([sys.executable, "-m", "harness", "get", "John 11:35"], **options)
