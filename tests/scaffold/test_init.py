"""`harness init` for each host."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

from generator.scaffold import hosts
from generator.store import registry
from tests import outside
from tests.sites import add_source, edit, excerpt, harness, snapshot

WITH_WORKFLOW = [name for name, host in hosts.HOSTS.items() if hosts.WORKFLOW in host.configs]


def test_with_no_host_it_is_a_site_for_netlify():
    harness("init", "site", "--empty")
    names = {path.name for path in Path("site").iterdir()}
    assert names == {".gitignore", "corpus", "edge", "netlify.toml", "requirements.txt", "templates", "vendor"}
    assert registry.read(Path("site/corpus")).settings == registry.Settings()


@pytest.mark.parametrize("host", hosts.HOSTS)
def test_the_commands_that_a_new_site_gives_work(host):
    harness("init", ".", "--empty", "--host", host.upper(), "--base-url", "https://example.org")
    settings = registry.read(Path("corpus")).settings
    assert (settings.host, settings.layout) == (host, "full" if host in ("netlify", "s3") else "compact")
    assert Path("edge").exists() == Path("netlify.toml").exists() == (host == "netlify")
    assert ("boto3" in Path("requirements.txt").read_text()) == (host == "s3")
    add_source(Path("corpus"), "mine", excerpt("jd.1"))
    edit("corpus/sources.toml", "format = 2", 'format = 2\ndefault = "mine"')
    before, config = snapshot("."), Path(hosts.HOSTS[host].configs[0]).read_text()
    assert "example.org" not in config + Path("README.md").read_text()
    commands = re.findall(r"""harness (build[^&\n']*|verify dist|host [\w-]+)""", config)
    assert len(commands) == (2 if host == "netlify" else 3)
    for command in commands:
        assert "Warning" not in harness(*shlex.split(command.replace("$SITE_URL", "")))
    for path in re.findall(r"(?:--config|--template-file|path:) (\S+)", config):
        assert Path(path).exists()
    made = {path.partition("/")[0] for path in snapshot(".").keys() - before.keys()}
    assert {f"/{name}/" for name in made} <= set(Path(".gitignore").read_text().split())


@pytest.mark.parametrize("has_base_url", [False, True])
@pytest.mark.parametrize("host", WITH_WORKFLOW)
def test_actionlint_accepts_the_workflow(host, has_base_url):
    workflow = hosts.files(host, has_base_url=has_base_url)[hosts.WORKFLOW]
    result = subprocess.run([outside.program("actionlint"), "-"], input=workflow, text=True, capture_output=True)
    assert result.returncode == 0, result.stdout


def test_a_site_in_shards_has_a_matrix_that_actionlint_accepts_and_that_an_upgrade_keeps():
    harness("init", ".", "--empty", "--host", "s3", "--shards", 4)
    workflow = Path(hosts.WORKFLOW).read_text()
    assert "shard: [1, 2, 3, 4]" in workflow
    result = subprocess.run([outside.program("actionlint"), "-"], input=workflow, text=True, capture_output=True)
    assert result.returncode == 0, result.stdout
    harness("upgrade")
    assert Path(hosts.WORKFLOW).read_text() == workflow
    assert "--host s3" in harness("init", "other", "--empty", "--host", "vercel", "--shards", 4, status=2)


def test_an_existing_readme_stays_and_an_existing_workflow_is_refused():
    Path("README.md").write_text("Mine")
    Path(hosts.WORKFLOW).parent.mkdir(parents=True)
    Path(hosts.WORKFLOW).write_text("Mine")
    assert "already has .github" in harness("init", ".", "--empty", "--host", "s3", status=1)
    Path(hosts.WORKFLOW).unlink()
    harness("init", ".", "--empty", "--host", "s3")
    assert "already has this" in harness("upgrade")
    assert Path("README.md").read_text() == "Mine" and Path(hosts.WORKFLOW).exists()
