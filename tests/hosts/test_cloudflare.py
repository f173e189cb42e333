import os
import re
import subprocess
from pathlib import Path

import pytest

from generator.hosts.cloudflare import worker_address
from tests import outside, servers
from tests.sites import harness, load
from tests.study import crossrefs


@pytest.mark.parametrize(
    ("base", "name", "routes"),
    [
        ("https://bible.me.workers.dev", "bible", None),
        (
            "https://Bible.example.org",
            r"bible-example-org-\w{6}",
            [{"pattern": "bible.example.org", "custom_domain": True}],
        ),
        (
            "https://example.org/my/bible",
            r"example-org-my-bible-\w{6}",
            ["example.org/my/bible", "example.org/my/bible/*"],
        ),
        ("http://127.0.0.1:8787", r"127-0-0-1-\w{6}", None),
    ],
)
def test_a_worker_is_named_after_its_site_and_gets_its_route(base, name, routes):
    config = worker_address(base)
    assert re.fullmatch(name, config["name"]) and config.get("routes") == routes


def test_no_two_sites_share_a_worker():
    long = f"https://{'a' * 60}.example.org"
    bases = [
        "https://a-b.org",
        "https://a.b.org",
        "https://a.b/org",
        f"{long}/one",
        f"{long}/two",
        "https://bücher.org",
    ]
    names = {worker_address(base)["name"] for base in bases}
    assert len(names) == len(bases) and all(re.fullmatch("[a-z0-9][a-z0-9-]{1,62}", name) for name in names)


def test_what_may_not_fit_the_free_plan_is_said_first(corpus):
    crossrefs.add(corpus)
    harness("build", "--base-url", "https://bible.example.org", "--layout", "compact")
    said = harness("host", "cloudflare")
    assert re.search("10 ms of CPU.*/api/v1/search, /api/v1/quote, /api/v1/crossrefs/.*paid plan", said)
    assert "lexicon" not in said and "bible.example.org must be in a domain of your Cloudflare account" in said


@pytest.mark.slow
@pytest.mark.parametrize("base", ["https://bible.example.org", "https://example.org/my/bible"])
def test_wrangler_accepts_the_name_and_the_routes(corpus, base):
    harness("build", "--base-url", base, "--layout", "compact")
    harness("host", "cloudflare")
    assert load("cloudflare/wrangler.json")["routes"]
    wrangler = [outside.node("wrangler"), outside.NODE_HOME / "node_modules/wrangler/bin/wrangler.js"]
    env = os.environ | servers.QUIET | {"XDG_CONFIG_HOME": str(Path("config").absolute())}
    command = [*servers.private_network(), *wrangler, "deploy", "--dry-run", "--config", "cloudflare/wrangler.json"]
    result = subprocess.run(command, env=env, text=True, capture_output=True)
    assert result.returncode == 0, result.stdout + result.stderr
