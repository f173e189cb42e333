"""What an owner's choice of names and ports does to a host's keys and config."""

from pathlib import Path

import httpx
import pytest

from generator.hosts.s3 import objects
from generator.protocol import addresses, headers
from generator.resolver.folder import site_table_of
from tests import servers
from tests.sites import harness, load


def test_each_page_has_its_own_key_on_s3(small_site):
    site = site_table_of(small_site)
    site["rules"] += [
        {"path": path, "type": headers.HTML, "cache": headers.SHORT, "source": site["default"]}
        for path in ("about", "about/", "about/index.html")
    ]
    paths = ["about/index.html", "about.json", "search-tips/index.html", "api/v1/books.json", "index.html"]
    site["sources"]["other"] = {**site["sources"][site["default"]], "prefix": "sources/other/"}
    paths.append("sources/other/index.html")
    further = {key: each.path for key, each in objects.of_files(site, paths).items() if key != each.path}
    assert further == {"about": paths[0], "search-tips": paths[2], "api/v1/books": paths[3], "sources/other": paths[5]}


def test_a_proxy_and_harnessd_agree_on_their_ports(small_site):
    assert "--port 2000`" in harness("host", "nginx", small_site, "--linker", "--harnessd-port", "2000")
    assert "cannot both listen" in harness("host", "nginx", small_site, "--harnessd", "--listen", "1611", status=1)


@pytest.mark.slow
@pytest.mark.parametrize("server", [servers.nginx, servers.caddy])
def test_a_server_refuses_each_of_many_registered_sources_by_name(corpus, server):
    names = [f"planned-{n}" for n in range(80)]
    with (corpus / "sources.toml").open("a") as registry:
        registry.writelines(f'\n[sources.{name}]\nstatus = "registered"\n' for name in names)
    port = servers.free_port()
    harness("build", "--base-url", url := f"http://127.0.0.1:{port}")
    with server(Path("dist").resolve(), port), httpx.Client(base_url=url) as client:
        for name in names:
            refusal = client.get(f"/sources/{name}/api/v1/verses/jn.3.16")
            assert (refusal.status_code, refusal.json()) == (501, load(Path("dist", addresses.problem_file(name))))
        assert client.options("/api/v1/verses/jn.3.16").headers["Access-Control-Max-Age"] == "86400"
