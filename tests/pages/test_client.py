"""/client.js in a browser, and the publisher's check that it shares with the Verify button."""

import pytest
from playwright.sync_api import expect

from generator.verify.signatures.chain import text, with_location
from tests.client.hosts import hosting
from tests.sites import load

pytestmark = pytest.mark.slow
STRANGER = text(with_location(0x20, bytes([0x58] + [0x66] * 31)))


@pytest.fixture
def publisher(sites):
    return load(sites / "full/.well-known/harness.json")["records"]["publisher"]


def test_a_page_of_another_origin_imports_the_client(page, origin, publisher, tmp_path):
    (tmp_path / "blog.html").write_text('<!doctype html><link rel="icon" href="data:,"><title>A blog</title>')
    program = """async ([origin, publishers]) => {
        const { Client } = await import(`${origin}/client.js`);
        const asked = publishers.map((publisher) => new Client(undefined, { publisher }).verse("John 3:16"));
        return Promise.all(asked.map((verse) => verse.catch((error) => error.problem)));
    }"""
    with hosting(tmp_path) as blog:
        page.goto(f"{blog.url}/blog.html")
        verse, problem = page.evaluate(program, [origin, [publisher, STRANGER]])
    assert verse["verified"] and "God so loved" in verse["text"] and verse["url"] == f"{origin}/foundation/jn/3#v16"
    assert problem["title"] == "publisher_untrusted"


def test_verify_checks_the_publisher_that_the_page_names(page, origin, publisher):
    page.goto(f"{origin}/foundation/jn/3")
    page.locator(".verse > a").first.click()
    button = page.locator("#verify")
    button.click()
    expect(page.locator("#result")).to_contain_text(f"Signed by {publisher}")
    page.locator("#publisher").evaluate("(code, key) => code.textContent = key", STRANGER)
    button.click()
    expect(page.locator("#said")).to_have_text("Failed. The publisher did not sign this root.")
    page.evaluate("() => { crypto.subtle.importKey = () => Promise.reject(new Error()); }")
    button.click()
    expect(page.locator("#result")).to_contain_text("signature could not be checked here")
