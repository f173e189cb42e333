import pytest
from playwright.sync_api import sync_playwright

from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from tests import outside, servers
from tests.pages import readers as for_readers
from tests.pages import typeset
from tests.sites import MARKUP, add_source, configure, harness, several_sources

SLOW = {"offline": False, "latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
"""400 kbit/s."""


def until(page, script, given=None):
    """Playwright's own wait evaluates a string, which the pages' policy forbids."""
    for _ in range(200):
        if page.evaluate(script, given):
            return
        page.wait_for_timeout(50)
    pytest.fail(f"never true: {script}")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=outside.program("chromium"), args=flags)


@pytest.fixture
def page(browser):
    """A page whose `errors` must be empty when the test ends. A request to another host is one."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.errors = []
        page.set_default_timeout(10_000)
        page.on("console", lambda message: message.type in ("error", "warning") and page.errors.append(message.text))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or page.errors.append(sent.url))
        yield page
        assert page.errors == []


@pytest.fixture(scope="session")
def sites(build_once):
    """A folder with full/, compact/, and my/bible/ for that base path. One source runs right to left, one is markup."""
    return build_once("pages", _build_sites)


@pytest.fixture(scope="module")
def origin(sites):
    with servers.harnessd(sites / "full") as origin:
        yield origin


@pytest.fixture(scope="session")
def typeset_site(build_once):
    return build_once("typeset", typeset.build) / "dist"


@pytest.fixture(scope="session")
def readers_site(build_once):
    return build_once("readers", for_readers.build) / "dist"


@pytest.fixture(scope="module")
def readers(readers_site):
    with servers.harnessd(readers_site) as origin:
        yield origin


def _build_sites(home):
    corpus = several_sources(home / "corpus")
    configure(corpus, f"title = '''{MARKUP}'''")
    hebrew = Metadata("תנ״ך", "he", "rtl", book_names={"gn": "בראשית"})
    chapters = tuple(Chapter(BY_ID["gn"], n, {1: "בְּרֵאשִׁית בָּרָא אֱלֹהִים"}) for n in (1, 2))
    add_source(corpus, "heb", Edition(hebrew, chapters))
    marked = Metadata(MARKUP, "en", license=MARKUP, provenance=MARKUP, book_names={"jn": MARKUP})
    add_source(corpus, "markup", Edition(marked, (Chapter(BY_ID["jn"], 3, {16: MARKUP}, MARKUP, ((16, MARKUP),)),)))
    for out, flags in {
        "full": (),
        "compact": ("--layout", "compact"),
        "my/bible": ("--base-url", "https://example.org/my/bible"),
    }.items():
        harness("build", "--corpus", corpus, "--out", home / out, *flags)
