"""The embed on a blog at another origin, in Chromium."""

import gzip
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests import outside, servers
from tests.sites import MARKUP, edit, load

pytestmark = pytest.mark.slow

STYLE = "body{font:18px/1.5 sans-serif;margin:1em}:root{color-scheme:light dark;background:Canvas}.end{text-align:end}"
HOSTILE_STYLE = "body>*,div,p{text-transform:uppercase!important;color:red!important;margin:3em!important}"
LOVED = "For God so loved the world"


@pytest.fixture(scope="module")
def blog():
    """Gives the address of a page with a body, under a policy that allows nothing but the site and its own style."""
    served = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            content, headers = served.get(urlsplit(self.path).path, ("", {}))
            self.send_response(200)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content.encode())

        def log_message(self, *_):
            pass

    def post(site, body, tag="", script="embed.js", style=""):
        policy = (
            f"default-src 'none'; style-src 'self'; img-src 'self'; script-src {site}; connect-src {site}; "
            "require-trusted-types-for 'script'; trusted-types 'none'"
        )
        head = '<title>A blog</title><link rel="stylesheet" href="/blog.css">'
        head += f'<script src="{site}/{script}" {tag}></script>'
        viewport = '<meta name="viewport" content="width=device-width">'
        html = f'<!doctype html><html lang="en">{viewport}{head}<main><h1>A blog</h1>{body}</main>'
        served["/"] = html, {"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy}
        served["/blog.css"] = STYLE + style, {"Content-Type": "text/css"}
        return f"http://127.0.0.1:{server.server_port}/"

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield post
        server.shutdown()


def links(page):
    return page.eval_on_selector_all("a.bible-ref", "all => all.map((a) => [a.textContent, a.href])")


def tooltip(page):
    return page.get_by_role("tooltip")


@pytest.mark.parametrize("tag", ["", "defer", "async", 'type="module"'])
def test_links_are_made_once_with_one_request(page, blog, origin, tag):
    untouched = (
        '<code>John 3:1</code><pre>John 3:1</pre><kbd>John 3:1</kbd><a href="/">John 3:1</a><button>John 3:1</button>'
        "<form>John 3:1</form><div contenteditable>John 3:1</div><svg><text>John 3:1</text></svg>"
        '<p class="no-bible"><i>John 3:1</i></p><p data-no-bible>John 3:1</p><p>(<b>John 3</b> boxes)</p>'
    )
    sent = []
    page.on("request", lambda request: request.url.startswith(origin) and sent.append(request.url))
    twice = f'<script src="{origin}/embed.js" {tag}></script>'
    page.goto(blog(origin, f'<p id="first">See John 3:16, 18 and Psalm 23.</p>{untouched}{twice}', tag))
    page.evaluate("document.querySelector('form').append('John 3:2'); document.body.append('Later, Jn 3.17.')")
    expect(page.locator("a.bible-ref")).to_have_count(4)
    pages = {"John 3:16": "jn/3#v16", "18": "jn/3#v18", "Psalm 23": "ps/23", "Jn 3.17": "jn/3#v17"}
    assert links(page) == [[words, f"{origin}/foundation/{path}"] for words, path in pages.items()]
    assert page.text_content("#first") == "See John 3:16, 18 and Psalm 23."
    assert set(sent) == {f"{origin}/embed.js"}


def test_a_whole_bible_costs_at_most_10_kb_before_the_first_tooltip(page, blog, whole_site):
    with servers.harnessd(whole_site) as site:
        responses = []
        page.on("response", lambda response: response.url.startswith(site) and responses.append(response))
        page.goto(blog(site, "<p>Isaiah 52:13–53:12</p>"), wait_until="networkidle")
        assert links(page) == [["Isaiah 52:13–53:12", f"{site}/passage?ref=is.52.13-53.12"]]
        assert 0 < sum(len(gzip.compress(response.body(), 6)) for response in responses) <= 10_000
        page.hover("a")
        expect(tooltip(page)).to_contain_text("Behold, my servant")


def test_the_tooltip_by_pointer_and_keyboard(page, blog, origin):
    page.goto(blog(origin, "<p>John 3:16 and Psalm 23</p><button>Next</button>", style=HOSTILE_STYLE))
    verse, psalm = page.get_by_role("link").first, page.get_by_role("link").last
    verse.hover()
    expect(tooltip(page)).to_contain_text(LOVED)
    expect(verse).to_have_attribute("aria-describedby", tooltip(page).get_attribute("id"))
    expect(tooltip(page)).to_contain_text("Public domain")
    expect(tooltip(page).locator("p").last).to_have_css("text-transform", "none")
    tooltip(page).hover()
    page.wait_for_timeout(500)
    expect(tooltip(page)).to_be_visible()
    page.keyboard.press("Escape")
    expect(tooltip(page)).to_have_count(0)
    assert verse.get_attribute("aria-describedby") is None

    page.mouse.move(0, 0)
    psalm.focus()
    expect(tooltip(page)).to_contain_text("my shepherd")
    expect(tooltip(page)).to_contain_text("…")
    expect(tooltip(page)).not_to_contain_text("for ever")
    page.keyboard.press("Tab")
    expect(tooltip(page)).to_have_count(0)


def test_a_first_tap_shows_and_a_second_follows(browser, blog, origin):
    with browser.new_context(has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        page.goto(blog(origin, "<p>John 3:16</p>"))
        for away in (True, False):
            page.tap("a")
            expect(tooltip(page)).to_contain_text(LOVED)
            if away:
                page.tap("h1")
                expect(tooltip(page)).to_have_count(0)
        page.tap("a")
        page.wait_for_url(f"{origin}/foundation/jn/3#v16")


def test_the_element(page, blog, origin):
    body = '<bible-passage ref="John 3:16">Mine</bible-passage> <bible-passage ref="John 99"> </bible-passage>'
    page.goto(blog(origin, body))
    element = page.locator("bible-passage").first
    expect(element.locator("div")).to_contain_text(LOVED)
    expect(element.locator("summary")).to_contain_text("Public domain")
    expect(provenance := element.get_by_text("The 1769 Oxford text")).to_be_hidden()
    element.locator("summary").click()
    expect(provenance).to_be_visible()
    expect(page.locator("bible-passage").last).to_contain_text("John 99: The last chapter of that book is 11.")

    change = "(element, attributes) => Object.entries(attributes).forEach((pair) => element.setAttribute(...pair))"
    element.evaluate(change, {"ref": "Gen 1:1", "source": "heb"})
    expect(element.locator("div[lang=he][dir=rtl] a")).to_have_attribute(
        "href", f"{origin}/sources/heb/foundation/gn/1#v1"
    )
    element.evaluate(change, {"ref": "John 3:16", "source": "markup"})
    expect(element.locator("p").last).to_have_text(MARKUP)
    with page.expect_console_message():
        element.evaluate(change, {"source": "unknown"})
    assert element.inner_text() == "Mine"
    empty = page.locator("bible-passage").last
    empty.evaluate(change, {"ref": "Jude 1", "source": "heb"})
    expect(empty).to_contain_text("Jude 1: This edition does not have that book.")
    page.errors[:] = [error for error in page.errors if "404" not in error]


@pytest.mark.parametrize(
    ("script", "tag"), [("sources/heb/embed.js", ""), ("embed.js", 'type="module" data-source="heb"')]
)
def test_another_edition(page, blog, origin, script, tag):
    page.goto(blog(origin, "<p>Genesis 1:1 · בראשית 2:1</p>", tag, script))
    page.get_by_role("link").first.focus()
    expect(tooltip(page).locator("[lang=he][dir=rtl]")).to_contain_text("אֱלֹהִים")
    assert links(page)[0][1] == f"{origin}/sources/heb/foundation/gn/1#v1"
    assert len(links(page)) == (1 if tag else 2)


def test_a_changed_verse_is_not_shown(page, blog, sites, tmp_path):
    mirror = shutil.copytree(sites / "compact", tmp_path / "mirror")
    root = load(mirror / "api/v1/corpus")["merkleRoot"]
    with servers.harnessd(mirror) as site:
        edit(mirror / "api/v1/chapters/jn.3", "so loved", "so liked")
        for trusted, ref, said in (
            (root, "Psalm 23:1", "my shepherd"),
            (root, "John 3:16", "could not be verified"),
            ("0" * 64, "Psalm 23:1", "could not be verified"),
        ):
            page.goto(blog(site, f"<p>{ref}</p>", f'data-root="{trusted}"'))
            page.focus("a")
            expect(tooltip(page)).to_contain_text(said)


@pytest.mark.parametrize("file", ["client.js", "reading.*.js", "credit.json"])
def test_a_failure_is_said_and_tried_again(page, blog, origin, file):
    page.goto(blog(origin, "<p>John 3:16</p>"))
    page.route(f"**/{file}", lambda route: route.abort(), times=1)
    page.focus("a")
    expect(tooltip(page)).to_contain_text("The site did not answer.")
    page.errors.clear()
    page.locator("a").blur()
    page.focus("a")
    expect(tooltip(page)).to_contain_text(LOVED)


def test_a_huge_page_is_linked_between_its_own_tasks(page, blog, origin):
    page.goto(blog(origin, ""))
    counts = page.evaluate(
        """async () => {
          for (let n = 0; n < 1500; n++)
            document.body.append(`Mark ${n} boxes, as in John 3:16. `, document.createElement("br"));
          const [links, counts] = [document.getElementsByClassName("bible-ref"), new Set()];
          while (!counts.add(links.length).has(1500)) await new Promise((resume) => setTimeout(resume));
          return [...counts];
        }"""
    )
    assert any(0 < count < 1500 for count in counts)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_it_stays_in_the_viewport_and_axe_finds_nothing(page, blog, origin, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 640})
    body = '<bible-passage ref="John 3:16-17"></bible-passage><p>Mark 5 boxes.</p><p class="end">Read Psalm 23</p>'
    page.goto(blog(origin, body))
    page.focus("a.bible-ref")
    expect(tooltip(page)).to_contain_text("my shepherd")
    expect(page.locator("bible-passage")).to_contain_text(LOVED)
    box = tooltip(page).bounding_box()
    assert 0 <= box["x"] <= width - box["width"]
    assert 0 <= box["y"] <= 640 - box["height"]
    page.evaluate(outside.axe())
    found = page.evaluate("axe.run({ preload: false })")["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []


def refs(page):
    return page.eval_on_selector_all("a.bible-ref", "all => all.map((a) => `${a.dataset.ref} ${a.textContent}`)")


def test_a_reference_is_read_across_inline_tags(page, blog, readers):
    paragraphs = {
        "1<sup>st</sup> John 4:8": "1jn.4.8  John 4:8",
        "<b>1</b> John 4:8": "1jn.4.8  John 4:8",
        "1 <i>John 4:8</i>": "1jn.4.8 John 4:8",
        "<em><b>1</b> </em><font>John</font> <b>4:8</b>": "1jn.4.8 4:8",
        "John 3:<b>16</b>": "jn.3.16 16",
        "A footnote.<sup>1</sup> John 3:16<sup>2</sup>": "jn.3.16 John 3:16",
        "Day 1<br>John 3:16": "jn.3.16 John 3:16",
        '<span class="row"><span>John 3:1</span><span>6 comments</span></span>': "jn.3.1 John 3:1",
    }
    body = "".join(f"<p>{each}</p>" for each in ("John <del>3:15</del>", *paragraphs))
    page.goto(blog(readers, body, style=".row{display:flex}"))
    expect(page.locator("a.bible-ref")).to_have_count(len(paragraphs))
    assert sorted(refs(page)) == sorted(paragraphs.values())


def test_an_arabic_tooltip_names_the_whole_reference_in_its_own_digits(page, blog, readers):
    page.goto(blog(readers, "<p>متى 5: 3-12</p>", script="sources/nav/embed.js"))
    page.hover("a")
    expect(tooltip(page).locator("b")).to_have_text("متى ٥:\u200f٣-١٢")
    expect(tooltip(page).locator("sup")).to_have_text(["٣", "٤", "٥", "٦"])


def test_a_mistake_is_named_and_the_parallel_offered(page, blog, readers):
    attributes = ['ref="Jhon 3:16"', 'ref="John 3:16" source="nope"', 'ref="?!"']
    page.goto(blog(readers, "".join(f"<bible-passage {each}></bible-passage>" for each in attributes)))
    said = ["Did you mean John 3:16?", "This site does not have that edition.", "cannot be read as a reference"]
    expect(page.locator("bible-passage")).to_contain_text(said)
    page.goto(blog(readers, '<p><a class="bible-ref" data-ref="ml.4.1" href="/">it</a></p>', 'data-source="hebrew"'))
    page.hover("a")
    expect(tooltip(page)).to_contain_text("Did you mean Malachi 3:19?")
    page.errors[:] = [error for error in page.errors if "404" not in error]
