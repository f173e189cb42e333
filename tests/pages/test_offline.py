"""A reader keeps an edition, and the server is then really stopped."""

import re
import shutil
import socket
from functools import partial

import pytest
from playwright.sync_api import expect

from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from tests import outside, servers
from tests.sites import add_source, edit, harness, load

FETCH = "address => fetch(address).then((response) => response.json(), () => 'no answer')"
WHOLE_COPIES = """async () => {
  const names = await caches.keys();
  const records = names.map((cacheName) => caches.match(`${cacheName.split(" ")[1]}copy.json`, { cacheName }));
  return (await Promise.all(records.map(async (record) => (await record)?.json()))).filter(Boolean);
}"""


@pytest.fixture
def reader(browser):
    """Unlike `page`, it allows failed requests. The browser's own cache is emptied by `visit`."""
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        yield page
        assert errors == []


@pytest.fixture
def two_editions(tmp_path):
    """Gives a function that builds dist/ from the draft `first`, which is the default, and the pinned `second`."""
    (corpus := tmp_path / "corpus").mkdir()
    (corpus / "sources.toml").write_text('format = 1\ndefault = "first"\n')
    for source in ("first", "second"):
        chapters = tuple(Chapter(BY_ID["jn"], n, {1: f"The {source} wording."}) for n in (1, 2))
        add_source(corpus, source, Edition(Metadata(source.title(), "en"), chapters), pinned=source == "second")
    build = partial(harness, "build", "--corpus", corpus, "--out", tmp_path / "dist")
    build()
    return build


def visit(page, address):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(address)


def press(page, button, outcome):
    page.get_by_role("button", name=button).first.click()
    says(page, outcome)


def says(page, words):
    expect(page.locator("#offline [role=status]")).to_contain_text(words, timeout=30_000)


def keep(page, home):
    visit(page, f"{home}/foundation")
    press(page, "Keep this edition offline", "now works with no connection")


def search(page, home, words):
    visit(page, f"{home}/search?q={words}")
    return page.locator("#hits li").first


def verify(page):
    page.locator("#v16 [data-ref]").click()
    page.get_by_role("button", name="Verify").click()
    expect(page.locator("#said")).to_contain_text("Verified")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("server", "folder", "path"),
    [(servers.harnessd, "full", ""), (servers.plain, ".", "/my/bible")],
)
def test_a_reader_reads_searches_and_verifies_with_the_server_stopped(reader, sites, server, folder, path):
    with server(sites / folder) as origin:
        home = origin + path
        visit(reader, f"{home}/foundation")
        assert reader.evaluate("navigator.serviceWorker.getRegistrations().then((all) => all.length)") == 0
        requests = []
        reader.on("request", lambda request: requests.append(request.url))
        press(reader, "Keep this edition offline", "now works with no connection")
        expect(reader.locator("#offline li")).to_contain_text("MB")
        assert not [url for url in requests if "/api/" in url and "/api/v1/books/" not in url]
    visit(reader, f"{home}/")
    reader.get_by_role("searchbox").fill("john 3")
    reader.keyboard.press("Enter")
    reader.wait_for_url(f"{home}/foundation/jn/3")
    verify(reader)
    assert "loved" in search(reader, home, "so loued world").inner_text()
    visit(reader, f"{home}/search?q=Nicodemus")
    expect(reader.locator("#passages li").first).to_contain_text("John 3:1")
    built = sites / (path[1:] or folder)
    for ref in ("ps.3", "jn.3", "jd.1"):
        kept = reader.evaluate(FETCH, f"{home}/api/v1/chapters/{ref}?source=kjv-small")
        assert kept == load(built / f"api/v1/chapters/{ref}")
    assert reader.evaluate(FETCH, f"{home}/tables/study.json") == load(built / "tables/study.json")
    for other in ("api/v1/chapters/jn.3?source=draft", "sources/draft/api/v1/chapters/jn.3", "api/v1/chapters/jn.3"):
        assert reader.evaluate(FETCH, f"{home}/{other}") == "no answer"

    visit(reader, f"{home}/foundation")
    press(reader, "Remove", "Removed")
    assert reader.evaluate("caches.keys()") == []
    assert reader.evaluate("navigator.serviceWorker.getRegistrations().then((all) => all.length)") == 0


@pytest.mark.slow
def test_a_page_that_is_open_when_the_connection_goes_still_verifies(reader, sites):
    with servers.harnessd(sites / "full") as origin:
        keep(reader, origin)
        visit(reader, f"{origin}/foundation/jn/3")
    verify(reader)


@pytest.mark.slow
def test_a_kept_chapter_with_notes_verifies(reader, typeset_site):
    with servers.harnessd(typeset_site) as origin:
        keep(reader, origin)
    visit(reader, f"{origin}/foundation/ps/23")
    reader.locator("#v2 > a").click()
    reader.get_by_role("button", name="Verify").click()
    expect(reader.locator("#said")).to_contain_text("Verified")


@pytest.mark.slow
def test_an_interrupted_download_is_not_an_edition_and_can_be_finished(reader, two_editions, tmp_path):
    chapter = tmp_path / "dist/foundation/jn/2"
    shutil.move(chapter, tmp_path / "aside")
    with servers.plain(tmp_path / "dist", port := servers.free_port()) as origin:
        visit(reader, f"{origin}/foundation")
        press(reader, "Keep this edition offline", "did not finish")
        expect(reader.get_by_role("button", name="Remove the unfinished download")).to_be_visible()
    assert reader.evaluate(WHOLE_COPIES) == []
    assert reader.evaluate(FETCH, f"{origin}/api/v1/books/jn?source=first") == "no answer"
    shutil.move(tmp_path / "aside", chapter)
    with servers.plain(tmp_path / "dist", port):
        press(reader, "Keep this edition offline", "now works")


@pytest.mark.slow
def test_an_edit_to_a_draft_arrives_whole_or_not_at_all(reader, two_editions, tmp_path):
    host = partial(servers.plain, tmp_path / "dist", servers.free_port())
    with host() as origin:
        keep(reader, origin)
    export = tmp_path / "dist/exports/first.jsonl.gz"
    old_export = export.read_bytes()
    edit(next((tmp_path / "corpus/first").glob("*jn.tsv")), "first wording", "edited wording")
    two_editions()
    export.unlink()
    export.write_bytes(old_export)
    with host():
        visit(reader, f"{origin}/foundation")
        says(reader, "The update did not finish")
    assert "first wording" in search(reader, origin, "wording").inner_text()

    two_editions()
    visit(reader, f"{origin}/foundation/jn/1")
    expect(reader.locator("#v1")).to_contain_text("first wording")
    root = load(tmp_path / "dist/api/v1/corpus")["merkleRoot"]
    with host():
        reader.context.set_offline(True)
        reader.context.set_offline(False)
        for _ in range(200):
            if [copy["root"] for copy in reader.evaluate(WHOLE_COPIES)] == [root]:
                break
            reader.wait_for_timeout(100)
    assert "edited wording" in search(reader, origin, "edited").inner_text()
    visit(reader, f"{origin}/foundation/jn/1")
    expect(reader.locator("#v1")).to_contain_text("edited wording")


@pytest.mark.slow
def test_an_earlier_default_is_not_served_as_the_new_one(reader, two_editions, tmp_path):
    host = partial(servers.harnessd, tmp_path / "dist", port=servers.free_port())
    with host() as origin:
        keep(reader, origin)
    edit(tmp_path / "corpus/sources.toml", 'default = "first"', 'default = "second"')
    two_editions()

    def first_is_only_at_its_own_address():
        visit(reader, f"{origin}/foundation/jn/1")
        assert reader.url == f"{origin}/sources/first/foundation/jn/1"
        expect(reader.locator("#v1")).to_contain_text("first wording")
        assert reader.evaluate(FETCH, f"{origin}/api/v1/chapters/jn.1?source=second") == "no answer"
        assert "first wording" in search(reader, origin, "wording").inner_text()

    # The reader sees the new default, and leaves before any update.
    with host():
        visit(reader, f"{origin}/storage")
        reader.wait_for_load_state("networkidle")
    first_is_only_at_its_own_address()
    with host():
        visit(reader, f"{origin}/foundation")
        says(reader, "now up to date")
    first_is_only_at_its_own_address()

    with host():
        keep(reader, origin)
    assert "second wording" in search(reader, origin, "wording").inner_text()
    assert "first wording" in search(reader, f"{origin}/sources/first", "wording").inner_text()


@pytest.mark.slow
def test_two_sites_on_one_host_keep_their_own_editions(reader, two_editions, tmp_path):
    edit(next((tmp_path / "corpus/first").glob("*jn.tsv")), "first wording", "inner wording")
    harness("build", "--corpus", tmp_path / "corpus", "--out", tmp_path / "inner", "--base-url", "https://a.org/inner")
    shutil.move(tmp_path / "inner", tmp_path / "dist/inner")
    with servers.plain(tmp_path / "dist") as origin:
        keep(reader, origin)
        keep(reader, f"{origin}/inner")
    assert "inner wording" in search(reader, f"{origin}/inner", "wording").inner_text()
    visit(reader, f"{origin}/inner/foundation")
    press(reader, "Remove", "Removed")
    assert "first wording" in search(reader, origin, "wording").inner_text()
    assert reader.evaluate(FETCH, f"{origin}/inner/api/v1/chapters/jn.1?source=first") == "no answer"


@pytest.mark.slow
def test_chromium_offers_to_install_the_site(browser, sites, tmp_path):
    options = {"executable_path": outside.program("chromium"), "args": ["--disable-background-networking"]}
    with (
        servers.harnessd(sites / "my/bible") as origin,
        browser.browser_type.launch_persistent_context(tmp_path, **options) as context,
    ):
        page = context.new_page()
        page.goto(f"{origin}/my/bible/")
        session = context.new_cdp_session(page)
        assert session.send("Page.getAppManifest")["url"] == f"{origin}/my/bible/manifest.webmanifest"
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


@pytest.mark.slow
@pytest.mark.parametrize("file", ["service-worker.js", "manifest.webmanifest"])
def test_verify_refuses_an_altered_worker_or_manifest(two_editions, tmp_path, file):
    edit(tmp_path / "dist" / file, "{", "{ ")
    assert f"{file}: not what this version writes" in harness("verify", tmp_path / "dist", status=1)


@pytest.mark.parametrize(
    ("granted", "words"), [("true", "will keep this until"), ("false", "Safari does so after seven")]
)
def test_the_reader_is_told_whether_the_browser_will_keep_the_edition(reader, two_editions, tmp_path, granted, words):
    reader.add_init_script(f"""
        navigator.storage.persist = async () => (localStorage.asked = 1, {granted});
        navigator.storage.persisted = async () => {granted} && "asked" in localStorage;""")
    with servers.plain(tmp_path / "dist") as origin:
        keep(reader, origin)
        expect(reader.get_by_text(words)).to_be_visible()
        reader.reload()
        expect(reader.get_by_text(words)).to_be_visible()
        press(reader, "Remove", "Removed")
        expect(reader.get_by_text("Your browser")).to_be_hidden()


@pytest.mark.slow
def test_a_kept_edition_works_while_the_server_is_silent(reader, readers_site):
    """A listener that accepts nothing is as silent as a stopped server."""
    with servers.harnessd(readers_site, port=(port := servers.free_port())) as origin:
        visit(reader, f"{origin}/foundation")
        assert reader.locator("#offline").bounding_box()["y"] < reader.locator(".books").first.bounding_box()["y"]
        expect(reader.locator("#offline small")).to_have_text(re.compile(r"About \d+ MB"))
        keep(reader, origin)
    with socket.create_server(("127.0.0.1", port)):
        visit(reader, f"{origin}/foundation/jn/3")
        verify(reader)
        expect(reader.locator("#crossrefs")).to_have_count(0)
        reader.locator("#compare").click()
        expect(reader.locator("#said")).to_contain_text("The same passage", timeout=15_000)
    visit(reader, f"{origin}/passage?ref=jn.3&beside=nav")
    expect(reader.locator("#passages")).to_contain_text(re.compile("did not answer.*For God so loved"))
    visit(reader, f"{origin}/sources/nav/foundation/jn/3")
    expect(reader.locator("h1")).to_have_text("No connection")
    reader.locator(".entries a").click()
    expect(reader.locator(".books a").first).to_be_visible()


@pytest.mark.slow
def test_a_download_goes_on_when_the_reader_opens_a_book(reader, readers):
    visit(reader, f"{readers}/foundation")
    reader.route("**/exports/*", lambda _route: None)
    with reader.expect_request("**/exports/*"):
        reader.get_by_role("button", name="Keep this edition offline").click()
    reader.unroute_all(behavior="ignoreErrors")
    reader.get_by_role("link", name="Mark", exact=True).click()
    expect(reader.locator("#downloading")).to_have_text("The download has finished.", timeout=30_000)
    assert [copy["source"] for copy in reader.evaluate(WHOLE_COPIES)] == ["kjv-small"]
