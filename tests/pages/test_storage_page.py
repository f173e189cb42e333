"""/storage and /agents/protocol: where to get the program, the address in their commands, and their language."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from generator.errors import InputError
from generator.store import registry
from tests import servers
from tests.sites import configure, harness, load


@pytest.mark.slow
def test_the_programs_address_is_shown_as_text_and_verifies(corpus):
    address = 'https://example.org/get?a="><b>&c'
    configure(corpus, f"program_url = '{address}'")
    harness("build")
    escaped = "https://example.org/get?a=&#34;&gt;&lt;b&gt;&amp;c"
    assert f'<a href="{escaped}">{escaped}</a>' in Path("dist/storage/index.html").read_text()
    assert load("dist/tables/build.json")["program_url"] == address
    harness("verify", "dist", "--strict")


@pytest.mark.parametrize("address", ["javascript:alert(1)", "example.org/harness", "pip install harness"])
def test_the_programs_address_must_be_a_web_address(corpus, address):
    configure(corpus, f"program_url = '{address}'")
    with pytest.raises(InputError, match=r"program_url is .* Give a web address"):
        registry.read(corpus)


def test_commands_use_the_address_that_the_page_came_from(page, sites):
    with servers.plain(sites) as origin:
        page.goto(f"{origin}/my/bible/storage/")
        main = page.locator("main")
        expect(main).to_contain_text(f"--from {origin}/my/bible --source")
        expect(main).to_contain_text(f"harness ingest kjv-small {origin}/my/bible/")
        expect(main).not_to_contain_text("https://example.org")
        expect(main).to_contain_text("Ask this site’s owner for a copy.")
        page.goto(f"{origin}/my/bible/sources/heb/agents/protocol/")
        expect(main).to_contain_text(f"Paths follow {origin}/my/bible/sources/heb.")


@pytest.mark.parametrize("path", ["storage", "agents/protocol"])
def test_an_english_page_says_so_in_any_edition(sites, path):
    page = (sites / "full/sources/heb" / path / "index.html").read_text()
    assert '<main id="main" lang="en" dir="ltr">' in page
