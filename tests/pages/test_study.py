"""The study layers as a reader meets them: in the verse panel, and on the lexicon page."""

import re
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from generator.model.edition import Metadata
from tests import outside, servers
from tests.pages.test_browser import find, press
from tests.sites import add_source, excerpt, harness, snapshot
from tests.study import crossrefs, dictionaries, tagged, topics

pytestmark = pytest.mark.slow

TABLE = "From Verse\tTo Verse\tVotes\n" + "".join(f"John.3.16\tGen.1.{n}\t{n}\n" for n in range(1, 19))
OF_A_LAYER = re.compile(r"/study/|crossrefs|words|lexicon|concordance|-study\.json")


@pytest.fixture(scope="module")
def home(build_once):
    def fill(home):
        corpus = dictionaries.corpus_with_lexicon(home / "corpus")
        crossrefs.add(corpus, TABLE)
        topics.add(corpus)
        add_source(corpus, "arabic", replace(excerpt("gn.1", "jn.3"), metadata=Metadata("عربي", "ar", "rtl")))
        harness("build", "--corpus", corpus, "--out", home / "dist")

    return build_once("study-pages", fill)


@pytest.fixture(scope="module")
def origin(home):
    with servers.harnessd(home / "dist") as origin:
        yield origin


def choose(page, address, verse, button=None):
    page.goto(address)
    page.locator(f"#v{verse} > a").click()
    if button:
        page.locator(button).click()


@pytest.mark.parametrize("server", [servers.harnessd, servers.plain])
def test_a_reader_follows_references_words_and_an_entry(page, home, server):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with server(home / "dist") as origin:
        choose(page, f"{origin}/foundation/jn/3/", 16)
        expect(page.locator("#words")).to_be_visible()
        assert [url for url in requests if OF_A_LAYER.search(url)] == []

        press(page, "Cross references")
        expect(page.locator(".crossrefs a")).to_have_text([f"Genesis 1:{n}" for n in range(18, 3, -1)])
        expect(page.locator(".credit")).to_have_text(crossrefs.ATTRIBUTION)
        assert not any("/study/words" in url for url in requests)
        press(page, "Show all 18")
        expect(page.get_by_role("link", name="Genesis 1:3", exact=True)).to_be_focused()
        expect(page.locator(".crossrefs p").last).to_contain_text("In the beginning")

        press(page, "Original words")
        loved = page.locator(".words li").nth(2)
        expect(loved).to_contain_text(re.compile("ἠγάπησεν ēgapēsen.*love G25.*verb, aorist, active, indicative"))
        expect(page.locator(".credit")).to_contain_text([tagged.GREEK_CREDIT, "Open Scriptures"])

        choose(page, f"{origin}/foundation/ps/51/", 1, "#words")
        expect(page.locator("#result h3")).to_have_text(re.compile("Psalm 51:3. in the original"))
        expect(page.locator(".credit").first).to_have_text(tagged.HEBREW_CREDIT)
        page.get_by_role("link", name="God H430").press("Enter")
        expect(page.locator("h1 [lang=he][dir=rtl]")).to_have_text("אֱלֹהִים")
        expect(page.locator("#entry")).to_contain_text("the one God <b>")
        expect(page.locator("#hits a")).to_have_text(["Genesis 1:1", "Psalm 51:1"])
        page.get_by_role("link", name="Psalms: 1").click()
        expect(page.locator("#hits a")).to_have_text(["Psalm 51:1"])
        page.go_back()
        expect(page.locator("#hits a")).to_have_count(2)
    page.errors[:] = [error for error in page.errors if server is servers.harnessd or "404" not in error]


def test_written_and_read_forms_are_apart(page, origin):
    choose(page, f"{origin}/foundation/gn/1", 2, "#words")
    written, read = page.locator(".variant").first.locator(".word").nth(0), page.locator(".variant .word").nth(1)
    expect(written).to_contain_text(re.compile("הוצא hvtsʾ.*Written"))
    expect(read).to_contain_text(re.compile("הַיְצֵא haytse.*Read"))


@pytest.mark.parametrize("server", [servers.harnessd, servers.plain])
def test_a_reader_goes_from_a_question_to_the_topics(page, home, server):
    with server(home / "dist") as origin:
        page.goto(f"{origin}/search?q=verses about being alone")
        expect(page.locator("#passages li").first).to_contain_text("John 3:16-17 Being alone")
        page.get_by_role("link", name="All topics").click()
        expect(page.get_by_role("link", name="God's <b>sleep</b>")).to_be_visible()
        page.get_by_role("link", name="Being alone").click()
        expect(page.locator("h1")).to_have_text("Being alone")
        expect(page.locator("#hits li").first).to_contain_text("John 3:16-17For God so loved")
        expect(page.locator(".credit")).to_have_text("Our list. Licence: CC0.")
        page.goto(f"{origin}/search?q=agape")
        expect(page.get_by_role("link", name="ἀγάπη agapē")).to_have_attribute("href", "/lexicon?id=G26")
    page.errors[:] = [error for error in page.errors if "404" not in error]


def test_a_search_for_a_number_leads_to_its_entry_and_an_unknown_one_is_named(page, origin):
    page.goto(f"{origin}/lexicon?id=<b>")
    expect(page.locator("#hint")).to_contain_text("no such entry")
    page.errors.clear()  # The browser logs the refusal's status.
    find(page, "h0430")
    expect(page.locator(".credit")).to_contain_text(tagged.HEBREW_CREDIT)
    page.get_by_role("link", name="Look up H430").click()
    expect(page.get_by_role("link", name="H433")).to_have_attribute("href", "/lexicon?id=H433")


def test_with_no_connection_it_says_so_and_can_be_tried_again(page, origin):
    choose(page, f"{origin}/foundation/jn/3", 16, "#crossrefs")
    expect(page.locator(".crossrefs")).to_be_visible()
    page.route("**/{api,tables}/**", lambda route: route.abort())
    press(page, "Cross references")
    expect(page.locator("#said")).to_contain_text("Check your connection")
    page.unroute_all()
    press(page, "Cross references")
    expect(page.locator(".crossrefs")).to_be_visible()
    page.errors[:] = [error for error in page.errors if "ERR_FAILED" not in error]


@pytest.mark.parametrize(("edition", "scheme", "noun"), [("", "light", "noun"), ("sources/arabic/", "dark", "اسم")])
def test_axe_finds_nothing_on_a_phone(page, origin, edition, scheme, noun):
    def faults(ready):
        expect(page.locator(ready).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        return page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")["violations"]

    page.add_init_script(outside.axe())
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": 375, "height": 700})
    choose(page, f"{origin}/{edition}foundation/jn/3", 16, "#crossrefs")
    assert faults(".crossrefs") == []
    page.locator("#words").click()
    assert faults(".words") == []
    expect(page.locator(".parsing").last).to_contain_text(noun)
    page.goto(f"{origin}/{edition}lexicon?id=H430")
    page.locator(".by-book summary").click()
    assert faults(".chart") == []


def test_layers_come_and_go_without_changing_a_chapters_page(page, home, tmp_path):
    corpus = shutil.copytree(home / "corpus", tmp_path / "corpus")
    for layer in ("crossrefs", "lexicon"):
        harness("layer", "remove", layer, "--corpus", corpus)
    harness("build", "--corpus", corpus, "--out", tmp_path / "dist")
    before, after = snapshot(tmp_path / "dist"), snapshot(home / "dist")
    changed = [path for path in after if path.endswith(".html") and before[path] != after[path]]
    assert [path for path in changed if not re.search("storage|protocol|arabic/index", path)] == []
    storage = (home / "dist/storage/index.html").read_text("utf-8")
    assert all(credit in storage for credit in (crossrefs.ATTRIBUTION, tagged.GREEK_CREDIT, "Open Scriptures"))
    harness("verify", home / "dist", "--strict")

    with servers.harnessd(tmp_path / "dist") as origin:
        choose(page, f"{origin}/foundation/jn/3", 16, "#words")
        expect(page.locator(".words li").nth(2)).to_contain_text(re.compile("ēgapēsen.*ἀγαπάω.*verb"))
        expect(page.locator("#crossrefs, .words a")).to_have_count(0)
        page.goto(f"{origin}/lexicon?id=H430")
        expect(page.locator("#hint")).to_have_text("This site has no lexicon.")


def test_the_verses_of_a_common_word_are_paged(page, whole_study):
    with servers.harnessd(whole_study.dist) as origin:
        page.goto(f"{origin}/lexicon?id=H430&book=gn")
        expect(page.locator("#hits a").first).to_have_text("Genesis 1:1")
        page.get_by_role("link", name="Next").click()
        expect(page.locator("#verses + p")).to_contain_text("21 to 40 shown.")
        expect(page.locator("#hits li")).to_have_count(20)
