from pathlib import Path

from tests.sites import add_source, excerpt, harness, snapshot


def add_edition(corpus, source):
    add_source(corpus, source, excerpt("jd.1"))
    harness("build")
    return snapshot("dist")


def test_a_new_edition_changes_only_the_lists_of_editions(corpus):
    before, after = add_edition(corpus, "second"), add_edition(corpus, "third")
    changed = {path for path in before if before[path] != after.get(path) and not path.startswith(".harness")}
    assert {path for path in changed if path.startswith("sources/")} == {"sources/second/api/v1/sources"}
    assert {path for path in changed if not path.startswith(("sources/", "tables/editions/"))} == {
        "_headers",
        "_redirects",
        "api/v1/sources",
        "index.html",
        "sitemap.xml",
        "tables/build.json",
        "tables/site.json",
        "tables/translations.json",
        "tables/wordings.json",
        "translations.html",
        "translations/index.html",
    }
    harness("build", "--out", "cold")
    assert snapshot("cold") == after


def test_an_owners_design_that_lists_editions_is_kept_up_to_date(corpus):
    Path("templates/pages").mkdir(parents=True)
    Path("templates/pages/book.html").write_text(
        "{% for other, address, same in editions[1:] %}{{ address }} {% endfor %}"
    )
    add_edition(corpus, "second")
    add_edition(corpus, "third")
    listed = Path("dist/foundation/jn/index.html").read_text()
    assert listed.split() == ["/sources/second/foundation", "/sources/third/foundation"]
