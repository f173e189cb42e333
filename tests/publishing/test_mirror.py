"""A mirror that is made from a site's exports has all that the publisher added."""

import shutil
from pathlib import Path

import pytest

from generator.features.plans import layer
from generator.ingest.inert_files import has_inert_content
from generator.model.audio import AudioRow
from generator.store import corpus as stored
from generator.store import site_layers
from tests import servers
from tests.publishing import everything
from tests.sites import BASE, REPO, configure, edit, harness, sign, small_corpus, snapshot, write

SVG = '<svg xmlns="http://www.w3.org/2000/svg">{}</svg>'


def publish(more_files=()):
    corpus = small_corpus(Path("corpus").absolute(), ["jn.3"])
    for name in more_files:
        write(f"static/{name}", "theirs\n")
    configure(corpus, 'title = "Our Bible"')
    edit(corpus / "sources.toml", "[sources.geneva-1599]\n", "")
    everything.add(corpus, "kjv-small")
    publisher = sign(corpus, "kjv-small")
    harness("build", "--base-url", BASE)
    return publisher


def test_a_new_mirror_is_the_same_site():
    publisher = publish()
    write("mirror/corpus/sources.toml", "format = 1\n")
    with servers.harnessd(Path("dist").absolute()) as origin:
        harness("ingest", "kjv-small", f"{origin}/exports/kjv-small.jsonl.gz", "--corpus", "mirror/corpus")
    harness("build", "--corpus", "mirror/corpus", "--out", "mirror/dist", "--base-url", BASE)
    assert snapshot("mirror/dist") == snapshot("dist")
    harness("verify", "mirror/dist", "--publisher", publisher)


def test_a_site_with_its_own_text_takes_no_strangers_pages_and_no_altered_file_is_taken():
    publish()
    Path("library").mkdir()
    harness("ingest", "theirs", "dist/exports/kjv-small.jsonl.gz", "--corpus", small_corpus(Path("library/corpus")))
    assert [path.name for path in Path("library/static").iterdir()] == ["recordings"]
    assert not Path("library/content").exists() and "menu" not in Path("library/corpus/sources.toml").read_text()
    edit("dist/logo.svg", "circle", "script")
    write("mirror/corpus/sources.toml", "format = 1\n")
    said = harness("ingest", "kjv-small", "dist/exports/kjv-small.jsonl.gz", "--corpus", "mirror/corpus")
    assert "logo.svg is not the file that the site lists" in said and not Path("mirror/static/logo.svg").exists()


def test_a_mirror_takes_no_file_that_could_run_or_claim_its_domain():
    publish(
        ["CNAME", "_worker.js", "google1a2b.html", "key.txt", "x.svg", ".well-known/proof.png", "photos/Church.JPG"]
    )
    write("mirror/corpus/sources.toml", "format = 1\n")
    said = harness("ingest", "kjv-small", "dist/exports/kjv-small.jsonl.gz", "--corpus", "mirror/corpus")
    taken = {name for name, content in snapshot("mirror/static").items() if content and "recordings/" not in name}
    assert taken == {"logo.svg", "Our leaflet é.pdf", "photos/Church.JPG"}
    assert "6 files left out" in said


@pytest.mark.parametrize(
    "active",
    [
        SVG.format("<script>go()</script>"),
        SVG.format('<s:script xmlns:s="http://www.w3.org/2000/svg" href="/leaflet.pdf"/>'),
        SVG.format('<g onload="go()"/>'),
        SVG.format('<a href="javascript:go()"/>'),
        SVG.format('<iframe xmlns="http://www.w3.org/1999/xhtml" srcdoc="x"/>'),
        '<?xml-stylesheet type="text/xsl" href="#x"?>' + SVG.format(""),
        '<?xml version="1.0" encoding="iso-2022-jp"?>' + SVG.format(""),
        '<!DOCTYPE svg [<!ATTLIST svg onload CDATA "go()">]>' + SVG.format(""),
        '<!DOCTYPE svg [<!ENTITY e "<g/>">]>' + SVG.format("&e;"),
    ],
)
def test_an_svg_that_could_run_is_told_from_a_drawing(active):
    drawing = '<?xml version="1.0" encoding="UTF-8"?>' + SVG.format('<style>g{fill:red}</style><use href="#a"/>')
    assert has_inert_content("logo.svg", drawing.encode()) and not has_inert_content("logo.SVG", active.encode())


def test_the_frozen_sample_opens_and_its_seal_holds():
    shutil.copytree(REPO / "tests/frozen/publishers-site", ".", dirs_exist_ok=True)
    edition = stored.open_source(stored.read_registry(Path("corpus")), "sample")
    assert edition.layers["audio"].chapters["jn.3"][1:] == [AudioRow(16, "", "", 250), AudioRow(17, "", "", 500)]
    assert list(edition.pages) == ["preface"]
    assert layer.read(site_layers.read_all(Path("corpus"))["plans"]) == {
        "advent": ("advent", "Advent", "eng", [("12-24", ["jn.3.16"], "Given"), ("12-25", ["jn.3.17"], "Sent")])
    }
    assert "Sign again" not in harness("build")
    harness("verify", "--publisher", "uhCAk60JFusX-zx-IqYnLofIjdwq4NejWzCTm_SR_6_cFxbGA4GC7")
