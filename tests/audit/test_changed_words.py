"""Changes to what a reader gets for a reference. They fail without --strict, whatever the site claims of itself."""

import json
import re

import pytest

from generator.fetch.reader import Folder
from generator.protocol import addresses
from generator.verify.site import verify_site
from tests.sites import configure, edit, harness, load

PAGE = "foundation/jn/3/index.html"
VERSE = '<span class="verse" id="v37"><a href="#v37">37</a>Amen.</span>'
SOURCE_RULE = "/api/* source=:id /sources/:id/api/:splat?redirected=1 302!\n"
FALSE = "f" * 64

EDITS = {
    "a name leads to another book": ("tables/site.json", '"john":"jn"', '"john":"rt"'),
    "a new name": ("tables/site.json", '"john":"jn"', '"john":"jn","juan":"rt"'),
    "a name is doubled": ("tables/site.json", '"john":"jn"', '"john":"rt","john":"jn"'),
    "a name is dropped": ("tables/site.json", '"john":"jn",', ""),
    "a reference is reworded": (
        "tables/site.json",
        '"tidying":[',
        '"tidying":[{"pattern":"john","replacement":"ruth"},',
    ),
    "an edition takes a name": ("tables/source.json", '"names":{', '"names":{"john":"rt"'),
    "an edition drops a name": ("sources/second/tables/source.json", '"salmos":"ps"', ""),
    "a false alias": ("api/v1/books/rt", '"aliases":[', '"aliases":["john",'),
    "a blank line in a pack": ("tables/search/text-0.json", "[", "\n["),
    "words after a verse": (PAGE, "life.</span>", "life.</span> Or not."),
    "an invented verse": (PAGE, "</article>", f"</article>{VERSE}"),
    "an invented paragraph": (PAGE, "</article>", "<p>37 Amen.</p></article>"),
    "a hidden word": (PAGE, "should not perish", "should <span hidden>not </span>perish"),
    "another verse number": (PAGE, '"#v16">16<', '"#v16">61<'),
    "another book in the heading": (PAGE, ">John</a> 3", ">1 John</a> 3"),
    "another chapter in the heading": (PAGE, "</a> 3</bdi></h1>", "</a> 4</bdi></h1>"),
    "no book in the heading": (PAGE, ">John</a> 3", ">Marcus</a> 3"),
    "a second heading": (PAGE, "<article", "<h1>Ruth 3</h1><article"),
    "hidden verses": (PAGE, "<article", "<article hidden"),
    "verses in a comment": (PAGE, "<article", "<!-- <article"),
    "another data-root": (PAGE, 'data-root="', 'data-root="" data-was="'),
    "a hidden word in a quotation": ("index.html", "should not perish", "should <i hidden>not </i>perish"),
    "a rewritten verse": ("_redirects", "", "/api/v1/verses/jn.3.16 /api/v1/verses/rt.3.16 200!\n"),
    "a redirected page": ("_redirects", "", "/foundation/jn/* /foundation/rt/:splat 301!\n"),
    "a rewritten source": ("_redirects", "", "/sources/second/* /:splat 200!\n"),
    "a rewrite by a placeholder": ("_redirects", "", "/:a/v1/verses/jn.3.16 /api/v1/verses/rt.3.16 200!\n"),
    "a proxy": ("_redirects", "", "/api/* https://example.com/api/:splat 200!\n"),
    "no rule for ?source=": ("_redirects", f"\n{SOURCE_RULE}", "\n"),
    "a false root in a header": ("_headers", "X-Harness-Root: ", f"X-Harness-Root: {FALSE}\n  X-Was: "),
    "a false root on a page": ("storage/index.html", 'class="root"><code>', f'class="root"><code>{FALSE}<!---->'),
    "a false root in llms.txt": ("llms.txt", "Merkle root: `", f"Merkle root: `{FALSE}` `"),
    "a doubled key": ("api/v1/verses/jn.3.16", "{", '{"text":"Amen.",'),
    "an unknown key": ("api/v1/verses/jn.3.16", "{", '{"note":"Amen.",'),
    "an unknown key deep down": ("api/v1/chapters/jn.3", '"verse":16,', '"verse":16,"note":"Amen.",'),
    "an unknown key in an index": ("api/v1/sources", '"id":"second"', '"id":"second","note":"Amen."'),
}

ADDED = [
    "exports/web.txt",
    "sources/second/exports/kjv.txt",
    "api/v1/search",
    "api/v2/verses/jn.3.16",
    "API/v1/verses/jn.3.16",
    "sources/kjv-small/api/v1/verses/jn.3.16",
    "sources/second/api/v1/verses/jd.1.1",
]


def fails_naming(path, *flags):
    return re.search(rf"FAIL +dist/{re.escape(path)}: (?!not vouched)", harness("verify", *flags, status=1))


def test_the_claims_alone_pass_only_with_nothing_to_trust(excused):
    assert "not vouched for: the site was built by version '99'" in harness("verify")
    harness("verify", "--strict", status=1)


@pytest.mark.slow
@pytest.mark.parametrize("case", EDITS)
def test_an_edit(excused, trusted, case):
    path, old, new = EDITS[case]
    edit(excused / path, old, new)
    assert fails_naming(path, *trusted)


@pytest.mark.parametrize("path", ADDED)
def test_an_added_file(excused, trusted, path):
    (excused / path).parent.mkdir(parents=True, exist_ok=True)
    (excused / path).write_text("Amen.")
    assert fails_naming(path, *trusted)


def test_the_root_of_another_source_is_false_too(excused):
    own, other = (entry["merkleRoot"] for entry in load(excused / "api/v1/sources")["sources"][:2])
    for path in ("_headers", "storage/index.html"):
        edit(excused / path, own, other)
        assert fails_naming(path)


def test_every_top_page_is_checked_for_a_false_root(excused):
    files = [addresses.page_file(page) for page in addresses.TOP_PAGES]
    for file in files:
        edit(excused / file, "<code data-shown-root>", f"<code data-shown-root>{FALSE}<!---->")
    faults = verify_site(Folder(excused)).verdicts[0].faults
    assert {f"{excused}/{file}: it shows a false root" for file in files} <= set(faults)


def test_one_source_alone_still_depends_on_the_name_table(excused):
    edit(excused / "tables/site.json", '"jude":"jd"', '"jude":"ps"')
    assert fails_naming("tables/site.json", "--source", "second")


@pytest.mark.parametrize(("book", "name", "status"), [("rt", "John", 1), ("1sm", "1 Kings", 0)])
def test_an_edition_cannot_take_the_name_of_another_book(corpus, book, name, status):
    with (corpus / "kjv-small/source.toml").open("a") as metadata:
        metadata.write(f'\n[books]\n"{book}" = {json.dumps(name)}\n')
    harness("build")
    assert ("it calls Ruth 'John'" in harness("verify", status=status)) == bool(status)


def test_a_file_under_the_base_path_would_shadow_a_rewrite(corpus, tmp_path):
    configure(corpus, 'base_url = "https://example.org/bible"')
    harness("build")
    harness("verify", "--strict")
    (tmp_path / "dist/bible/api/v1/verses").mkdir(parents=True)
    (tmp_path / "dist/bible/api/v1/verses/jn.3.16").write_text("Amen.")
    assert fails_naming("bible/api/v1/verses/jn.3.16")
