"""What an owner's choice of names and ports does to a host's keys and config."""

from generator.hosts.s3 import objects
from generator.protocol import headers
from generator.resolver.folder import site_table_of
from tests.sites import harness


def test_each_page_has_its_own_key_on_s3(small_site):
    site = site_table_of(small_site)
    site["rules"] += [
        {"path": path, "type": headers.HTML, "cache": headers.SHORT, "source": site["default"]}
        for path in ("about", "about/", "about/index.html")
    ]
    paths = ["about/index.html", "about.json", "search-tips/index.html", "api/v1/books.json", "index.html"]
    further = {key: each.path for key, each in objects.of_files(site, paths).items() if key != each.path}
    assert further == {"about": paths[0], "search-tips": paths[2], "api/v1/books": paths[3]}


def test_a_proxy_and_harnessd_agree_on_their_ports(small_site):
    assert "--port 2000`" in harness("host", "nginx", small_site, "--linker", "--harnessd-port", "2000")
    assert "cannot both listen" in harness("host", "nginx", small_site, "--harnessd", "--listen", "1611", status=1)
