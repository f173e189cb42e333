"""With every message, name and verse in a pseudo-language, a word in Latin letters has escaped the catalogue."""

import re

import pytest
from babel.messages.pofile import read_po
from playwright.sync_api import expect

from generator.model.edition import Chapter, Edition, Metadata
from tests import outside, servers
from tests.sites import add_source, excerpt, harness, sign
from tools import update_catalogues

RIGHT_TO_LEFT, LEFT_TO_RIGHT = "", "sources/2/"
_GREEK = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϙρστθωϝχυζ")
_WORDS_ON_PAGE = """() => {
  const page = document.documentElement.cloneNode(true);
  page.querySelectorAll("code, pre, script, .catalogue h2 [lang=en]").forEach((each) => each.remove());
  page.querySelectorAll("noscript").forEach((each) => (each.textContent = each.textContent.replace(/<.*?>/g, "")));
  const names = ["aria-label", "title", "placeholder", "alt"];
  const labels = [...page.querySelectorAll("*")].flatMap((each) => names.map((name) => each.getAttribute(name)));
  page.querySelectorAll("*").forEach((each) => each.append(" "));
  return [page.textContent, page.querySelector("meta[name=description]").content, ...labels].join(" ");
}"""
_NOT_ENGLISH = re.compile(r"JSON|SHA-256|\bjn\.\d|\b[0-9a-f]{6,}\b")


def pseudo(text):
    pieces = re.split(r"(%\(\w+\)s)", text)
    return "".join(piece if n % 2 else piece.lower().translate(_GREEK) for n, piece in enumerate(pieces))


def write_catalogue(path, direction):
    catalogue = read_po(update_catalogues.as_text(update_catalogues.extract()).splitlines())
    for message in list(catalogue)[1:]:
        message.string = tuple(map(pseudo, message.id)) if message.pluralizable else pseudo(message.id)
    catalogue["ltr"].string = direction
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(update_catalogues.as_text(catalogue), "utf-8")


def build(home):
    corpus = home / "corpus"
    corpus.mkdir()
    (corpus / "sources.toml").write_text(f'format = 1\ndefault = "1"\n[site]\ntitle = "{pseudo("Bible")}"\n', "utf-8")
    for source, language, direction in (("1", "he", "rtl"), ("2", "el", "ltr")):
        english = excerpt("ps.23", "jn.2", "jn.3").chapters
        chapters = [
            Chapter(each.book, each.n, {n: pseudo(text) for n, text in each.verses.items()}) for each in english
        ]
        names = {each.book.id: pseudo(each.book.name) for each in english}
        metadata = Metadata(pseudo(f"Edition {source}"), language, direction, pseudo("Free"), book_names=names)
        add_source(corpus, source, Edition(metadata, tuple(chapters)))
        write_catalogue(home / f"templates/locale/{language}.po", direction)
    sign(corpus, "1")
    harness("build", "--corpus", corpus, "--out", home / "dist")


@pytest.fixture(scope="module")
def origin(build_once):
    with servers.harnessd(build_once("pseudo", build) / "dist") as origin:
        yield origin


def tour(page, home):
    """Brings up each page, and each thing that its scripts can show, and names it."""

    def visit(path, ready):
        page.goto(home + path)
        expect(page.locator(ready).first).to_be_visible(timeout=15_000)
        return path

    def press(control, ready):
        page.locator(control).click()
        expect(page.locator(ready).first).to_be_visible(timeout=15_000)
        return control

    yield visit("foundation", "#offline button")
    yield visit("foundation/jn", ".chapters")
    yield visit("foundation/jn/3", "#choosing")
    for menu, ready in ((".place", "#picker li"), (".type", "#display"), (".edition summary", "a[data-edition]")):
        yield press(menu, ready)
        page.keyboard.press("Escape")
    yield press("#v3 > a", "#panel")
    for button in ("#bookmark", "[data-colour=blue]", "#note"):
        page.locator(button).click()
    page.keyboard.insert_text(pseudo("note"))
    yield press("#proof summary", "#hash")
    yield press("#verify", "#result svg")
    yield press("#compare", "#result a[href*='foundation']")
    yield visit("marks", "#marks li")
    yield press("#marks li:first-child button", "#said button")
    yield visit("", "#request [role=status]:not(:empty)")
    yield press("a[href*=translations]", ".catalogue li")
    yield visit(f"search?q={pseudo('the')}", "#hits li")
    yield visit(f"search?q={pseudo('world xyzzy')}", "#hits li")
    yield visit(f"search?q={pseudo('john')}+3:99", "#hint:not(:empty)")
    yield visit("passage?ref=jn.2.24-3.2", "#passages .verse")
    yield press("#verify", "#result *")
    yield visit(f"passage?ref=jn.3.1-2&beside={1 if 'sources' in home else 2}", ".paired .verse")
    yield visit("foundation/jn/99", "#hint:not(:empty)")
    # The browser logs that last page's status.
    page.errors[:] = [error for error in page.errors if "404" not in error]


def test_no_english_is_left(page, origin):
    for step in tour(page, f"{origin}/{RIGHT_TO_LEFT}"):
        words = _NOT_ENGLISH.sub("", page.evaluate(_WORDS_ON_PAGE))
        assert re.findall(r"[A-Za-z]{2,}", words) == [], step
        assert page.locator("html").get_attribute("dir") == "rtl", step
        if step == "#compare":
            assert page.locator("#chosen").text_content().endswith("3:\u200f3")


@pytest.mark.parametrize(("edition", "scheme"), [(RIGHT_TO_LEFT, "dark"), (LEFT_TO_RIGHT, "light")])
def test_axe_finds_nothing_on_a_narrow_screen(page, origin, edition, scheme):
    page.add_init_script(outside.axe())
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": 320, "height": 700})
    found = []
    for step in tour(page, f"{origin}/{edition}"):
        violations = page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")["violations"]
        found += [(step, each["id"], each["nodes"][0]["html"]) for each in violations]
        if page.evaluate("document.documentElement.scrollWidth") > 320:
            found.append((step, "wider than the screen"))
    assert found == []
