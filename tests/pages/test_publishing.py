"""The player, a plan's page and the verse of the day, in Chromium."""

import json
import re
from dataclasses import replace
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests import outside, servers
from tests.pages.test_embed import blog  # noqa: F401
from tests.publishing import everything
from tests.publishing.sounds import silence
from tests.sites import MARKUP, REPO, add_source, excerpt, harness, small_corpus, write

pytestmark = pytest.mark.slow

PLAYING = (
    "() => { const { paused, currentTime } = document.querySelector('audio'); return !paused && currentTime > 0; }"
)


def fill(home):
    corpus, edition = small_corpus(home / "corpus", ["jn.1", "jn.2", "jn.3"]), excerpt("jn.1", "jn.2", "jn.3")
    add_source(corpus, "arabic", replace(edition, metadata=replace(edition.metadata, language="ar", direction="rtl")))
    everything.add(corpus, "arabic")
    for reader in ("Alto", "Bass"):
        for chapter in (1, 2):
            silence(home / f"read/{reader}/John {chapter}.wav", 60 if reader == "Alto" else 90)
        starts = (0, 0.5, 30, 59.5) if reader == "Alto" else (0, 10, 40, 80)
        write(home / f"read/{reader}/John 1.txt", "".join(f"{at}\t{at}\t{n}\n" for n, at in enumerate(starts, 1)))
    harness("layer", "add", "audio", home / "read", "--credit", MARKUP, "--corpus", corpus)
    write(home / "daily.csv", "day,ref\n02-27,John 1:1\n02-28,John 3:16\n03-01,John 3:17\n")
    harness("plan", "add", "daily", home / "daily.csv", "--corpus", corpus)
    harness("plan", "add", "john", "--read", "John", "--days", 3, "--title", MARKUP, "--corpus", corpus)
    harness("build", "--corpus", corpus, "--out", home / "dist")


@pytest.fixture(scope="module")
def origin(build_once):
    with servers.harnessd(build_once("published", fill) / "dist") as origin:
        yield origin


def seconds(page):
    return page.evaluate("document.querySelector('audio').currentTime")


def test_the_player_waits_follows_the_verse_and_goes_on(page, origin):
    asked = []
    page.on("request", lambda sent: ".wav" in sent.url and asked.append(sent.url))
    page.goto(f"{origin}/foundation/jn/1", wait_until="networkidle")
    assert asked == []
    page.locator("audio").focus()
    page.keyboard.press("Space")
    expect(page.locator(".spoken")).to_have_id("v2")
    page.locator("#v4 [data-ref]").click()
    page.get_by_role("button", name="Listen from here").click()
    page.wait_for_url("**/foundation/jn/2")
    page.wait_for_function(PLAYING)
    page.goto(f"{origin}/foundation/jn/2?again", wait_until="networkidle")
    assert not page.evaluate(PLAYING)


def test_listening_spoils_neither_verify_nor_the_next_choice(page, origin):
    page.goto(f"{origin}/foundation/jn/1", wait_until="networkidle")
    page.evaluate("document.querySelector('audio').play = async () => {}")
    page.locator("#v2 [data-ref]").click()
    page.get_by_role("button", name="Listen from here").click()
    page.locator("audio").dispatch_event("timeupdate")
    expect(page.locator(".spoken")).to_have_id("v2")
    page.locator("#v4 [data-ref]").click()
    assert page.url.endswith("#v4")
    page.locator("#verify").click()
    expect(page.locator("#said")).to_have_class("good")


def test_another_reader_takes_up_the_same_verse_and_is_remembered(page, origin):
    page.goto(f"{origin}/foundation/jn/1#v3")
    page.locator("audio").focus()
    page.keyboard.press("Space")
    expect(page.locator(".spoken")).to_have_id("v3")
    assert 30 <= seconds(page) < 40
    page.get_by_label("Reader", exact=True).select_option("Bass")
    page.wait_for_function(PLAYING)
    assert 40 <= seconds(page) < 50
    page.reload()
    expect(page.get_by_label("Reader", exact=True)).to_have_value("Bass")


def test_a_plan_crosses_midnight_and_a_leap_day(page, origin):
    page.clock.install(time=datetime(2028, 2, 27, 23, 58))
    page.goto(f"{origin}/plans/daily")
    for wait, day, words in ((0, "February 27", "In the beginning"), ("05:00", "February 28", "so loved")):
        page.clock.fast_forward(wait)
        expect(page.locator("#day")).to_have_text(f"Today · {day}")
        expect(page.locator("#passages")).to_contain_text(words)
    for day in ("02-28", "03-01"):
        page.clock.fast_forward("24:00:00")
        expect(page.locator("[aria-current=date]")).to_have_attribute("data-day", day)
    page.clock.fast_forward("24:00:00")
    expect(page.locator("#hint")).to_have_text("This plan has no reading for today.")


def test_today_is_the_readers_own(browser, origin):
    for zone, day in (("Pacific/Kiritimati", "02-28"), ("Pacific/Honolulu", "02-27")):
        with browser.new_context(timezone_id=zone) as context:
            context.clock.set_fixed_time("2027-02-27T20:00:00Z")
            (page := context.new_page()).goto(f"{origin}/plans/daily")
            expect(page.locator("[aria-current=date]")).to_have_attribute("data-day", day)


def test_ticks_start_a_numbered_plan_and_are_shared_by_tabs_and_editions(page, origin):
    page.clock.install(time=datetime(2027, 1, 31, 23, 58))
    page.goto(f"{origin}/plans/john")
    (other := page.context.new_page()).goto(f"{origin}/sources/arabic/plans/john")
    page.locator("#done").click()
    expect(other.locator("#days input").first).to_be_checked()
    other.locator("#days input").last.check()
    page.clock.fast_forward("05:00")
    expect(page.locator("#day")).to_have_text("Today · Day 2")
    frozen = (REPO / "tests/frozen/plan-progress-1.json").read_text()
    assert json.loads(page.evaluate("localStorage.getItem('harness.plan:/john')")) == json.loads(frozen)
    page.evaluate("(stored) => localStorage.setItem('harness.plan:/john', stored)", frozen)
    page.reload()
    expect(page.locator("#days input:checked")).to_have_count(2)
    page.get_by_role("link", name="Day 3").click()
    expect(page.locator("#passages")).to_contain_text("so loved")
    page.evaluate("""localStorage.setItem('harness.plan:/john', '{"version":2}')""")
    page.locator("#done").click()
    expect(page.locator("#hint")).to_have_text("This browser cannot keep your ticks.")
    assert page.evaluate("localStorage.getItem('harness.plan:/john')") == '{"version":2}'


def test_the_verse_of_the_day_on_the_home_page_and_on_a_blog(page, origin, blog):  # noqa: F811
    page.clock.install(time=datetime(2028, 2, 29, 23, 58))
    page.goto(blog(origin, '<bible-passage plan="daily"></bible-passage>'))
    expect(page.locator("bible-passage")).to_contain_text("so loved")
    page.goto(origin)
    expect(page.locator("#daily blockquote")).to_have_text(re.compile("^For God so loved"))
    page.clock.fast_forward("05:00")
    expect(page.locator("#daily figcaption")).to_have_text("John 3:17")
    page.clock.fast_forward("24:00:00")
    expect(page.locator("#daily")).to_be_hidden()


@pytest.mark.parametrize(("width", "scheme"), [(320, "light"), (1280, "dark")])
def test_axe_finds_nothing(page, origin, width, scheme):
    page.add_init_script(outside.axe())
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 700})
    page.clock.set_fixed_time(datetime(2027, 2, 28, 12))
    arabic = (f"sources/arabic/{path}" for path in ("", "plans/advent", "foundation/jn/3", "foundation/preface"))
    for path in ("", "about", "plans/john", "foundation/jn/1", *arabic):
        page.goto(f"{origin}/{path}", wait_until="networkidle")
        assert page.evaluate("document.documentElement.scrollWidth") == width, path
        assert page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")["violations"] == [], path
