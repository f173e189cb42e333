"""What an owner's own template or redirect may change, and what it may not."""

import pytest

from generator.verify import host_files
from generator.verify.rebuild import accounts, trusted_design
from generator.verify.rebuild.render import Rebuilt

FILES = {
    "home": ["index.html", "sources/a/index.html"],
    "chapter": ["foundation/jn/3/index.html"],
    "topics": ["topics.html", "sources/a/topics/index.html"],
    "plan": ["plans/advent/index.html"],
    "content": ["about/index.html"],
}


@pytest.mark.parametrize("name", FILES)
def test_a_template_excuses_only_the_pages_that_it_makes(name):
    rebuilt = Rebuilt(untrusted=[f"{trusted_design.TEMPLATE}pages/{name}.html"], own_pages={"about/index.html"})
    assert [file for files in FILES.values() for file in files if accounts._own_template(rebuilt, file)] == FILES[name]


@pytest.mark.parametrize("path", ["/plans/advent", "/translations", "/mcp", "/agents/tools.json", "/old-name"])
def test_no_redirect_may_take_one_of_the_sites_addresses(path):
    faults = list(host_files.wrong_redirects(f"{path} https://example.org/ 302", "/", "kjv"))
    assert any(path in fault for fault in faults) == (path != "/old-name")
