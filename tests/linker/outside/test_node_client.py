import json
import os
import subprocess

import pytest

from tests import outside
from tests.linker.outside.stranger import SECRET
from tests.servers import linker
from tests.sites import SMALL, excerpt, load

pytestmark = pytest.mark.slow


def client(*arguments, secret=SECRET):
    command = [outside.node("@holochain/client", "@msgpack/msgpack", "ws"), outside.NODE_HOME / "linker-client.js"]
    env = os.environ | {"H2HC_LINKER_ADMIN_SECRET": secret or ""}
    return json.loads(subprocess.check_output([*command, *arguments], env=env, timeout=120))


@pytest.mark.parametrize(("dialect", "secret"), [("api", None), ("linker", SECRET)], ids=["api-open", "linker-secret"])
def test_another_client_publishes_reads_back_and_signals(small_site, tmp_path, dialect, secret):
    with linker(small_site, tmp_path / "store.db", "--dialect", dialect, secret=secret) as origin:
        published = client("write", origin, dialect, secret=secret)
    assert published[4:] == ["Create", "Update", "CreateLink", "CreateLink", "Delete", "DeleteLink"]


def test_the_real_dialect_is_served_from_a_site_built_in_the_default_one(layouts, tmp_path):
    records = load(layouts[0] / ".well-known/harness.json")["records"]
    assert "action" in load(layouts[0] / "dht" / records["dna"] / "record" / records["root"])
    with linker(layouts[0], tmp_path / "store.db", "--dialect", "linker", secret=SECRET) as origin:
        entries = client("edition", origin, records["dna"], records["publisher"])
    chapters = [entry for entry in entries if entry["kind"] == "chapter"]
    verses = [(f"{chapter['ref']}.{each['verse']}", each["text"]) for chapter in chapters for each in chapter["verses"]]
    assert verses == list(excerpt(*SMALL).verses())
