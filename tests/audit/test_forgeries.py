"""A mirror copies a signed site's inputs, edits them and builds."""

import json
import re
import shutil
from base64 import b64decode

import jinja2.defaults
import pytest

from generator.errors import SiteError
from generator.fetch.remote import Remote
from generator.verify.rebuild import trusted_design
from tests import servers
from tests.audit.sealed_site import DESIGN, build, sign_all, write
from tests.sites import BASE, add_source, edit, excerpt, harness, load, sign

slow = pytest.mark.slow
SCRIPT = "document.querySelector('[data-ref]').textContent = 'Amen.'"


def refusal(home, *flags):
    build(home)
    return harness("verify", home / "dist", *flags, status=1)


def root_of(home):
    return load(home / "dist/api/v1/corpus")["merkleRoot"]


def drop_seal(home, source):
    signatures = load(path := home / "corpus" / source / "signatures.json")
    del signatures["seal"]
    path.write_text(json.dumps(signatures))


def test_an_honest_mirror_passes_at_its_own_address_and_with_windows_line_ends(copied, publisher):
    edit(copied / "corpus/sources.toml", 'layout = "compact"', 'host = "plain"')
    for name, text in DESIGN.items():
        (copied / "templates" / name).write_text(text, "utf-8", newline="\r\n")
    assert "Sign again" not in build(copied, base="https://mirror.example/bible")
    said = harness("verify", copied / "dist", "--publisher", publisher)
    assert re.search(r"confirmed  (\d+) of \1 files", said) and "templates/assets/custom.css" in said


def test_only_the_design_that_the_build_reads_is_published_and_without_remarks(sealed):
    published = {name: b64decode(text).decode() for name, text in load(sealed / "dist/tables/design.json").items()}
    assert published.keys() == DESIGN.keys() - {"assets/logo.svg"}
    assert "Private" not in "".join(published.values())


def test_another_version_excuses_nothing(mirror, trusted):
    version = load(mirror / "tables/build.json")["version"]
    for path in ("tables/build.json", ".well-known/harness.json"):
        edit(mirror / path, f'"version":"{version}"', '"version":"0.2.1"')
    for script in ("client.js", "embed.js", "service-worker.js"):
        (mirror / script).unlink()
        write(mirror / script, SCRIPT)
    for flags in (trusted[:2], trusted[2:]):
        said = harness("verify", *flags, status=1)
        assert "FAIL       dist/client.js: not vouched for: the site was built by version '0.2.1'" in said
        assert re.search(r"the verses of kjv-small, second match (?s:.*) ask its owner to build it again", said)


def test_a_script_of_the_mirrors_own_passes_only_for_a_checker_who_trusts_it(copied, publisher):
    write(copied / "templates/assets/chapter.js", SCRIPT)
    assert "templates/assets/chapter.js" in build(copied)
    for flags in (("--publisher", publisher), ("--root", root_of(copied))):
        assert re.search("nothing vouches for the site's own .*assets/chapter.js", refusal(copied, *flags))
        said = harness("verify", copied / "dist", *flags, "--templates", copied / "templates")
        assert re.search("assets/chapter.js.*, which only your own copy vouches for", said)
    assert "unchecked  names, licences, titles, headings, notes and study layers" in said


@slow
def test_the_templates_beside_the_corpus_are_trusted_but_not_against_a_seal(copied, publisher, monkeypatch):
    edit(copied / "templates/parts/address.html", "Church", "Chapel")
    build(copied)
    monkeypatch.chdir(copied)
    harness("verify", "--root", root_of(copied))
    assert "another version of templates/parts/address.html" in harness("verify", "--publisher", publisher, status=1)
    edit("templates/parts/address.html", "Chapel", "Abbey")
    assert "nothing vouches for the site's own" in harness("verify", "--root", root_of(copied), status=1)


def test_a_dropped_seal_fails_whatever_it_hid(copied, publisher):
    for source in ("kjv", "greek"):
        drop_seal(copied, source)
    edit(copied / "corpus/kjv/layers/markup.tsv", "Or, a song", "Or, a lie")
    edit(copied / "corpus/_layers/crossrefs.tsv", "jd.1.21", "jd.1.22")
    said = refusal(copied, "--publisher", publisher)
    assert all(re.search(f"FAIL .* not signed .*the {name} layer", said) for name in ("markup", "words", "crossrefs"))


@slow
def test_a_dropped_seal_fails_with_no_layer_left(copied, publisher):
    drop_seal(copied, "greek")
    shutil.rmtree(copied / "corpus/greek/layers")
    with (copied / "corpus/greek/source.toml").open("a") as metadata:
        metadata.write('\n[books]\n1jn = "The Gospel of Thomas"\n')
    assert re.search("FAIL .* not signed .*the book names", refusal(copied, "--publisher", publisher))


@slow
@pytest.mark.parametrize("flags", [(), ("--source", "greek"), ("--source", "kjv")])
def test_the_sites_layers_are_sealed_whichever_source_is_the_default(copied, publisher, flags):
    edit(copied / "corpus/sources.toml", 'default = "kjv"', 'default = "greek"')
    edit(copied / "corpus/_layers/crossrefs.tsv", "jd.1.21", "jd.1.22")
    assert "another version of the crossrefs layer" in refusal(copied, "--publisher", publisher, *flags)


@slow
def test_a_mirror_chooses_the_default_only_if_it_lacks_the_publishers(copied, publisher):
    edit(registry := copied / "corpus/sources.toml", 'default = "kjv"', 'default = "greek"')
    assert "the choice of default edition" in build(copied)
    assert "another version of the choice of default edition" in refusal(copied, "--publisher", publisher)
    shutil.rmtree(copied / "corpus/kjv")
    registry.write_text(re.sub(r'\[sources."kjv"\][^\[]*', "", registry.read_text()))
    assert "Sign again" not in build(copied)
    harness("verify", copied / "dist", "--publisher", publisher)


@slow
def test_an_added_spelling_table(copied, publisher):
    write(copied / "corpus/greek/spelling.tsv", "wrath\tlove\n")
    assert "has not signed the spelling table" in refusal(copied, "--publisher", publisher)


@slow
def test_parts_of_an_earlier_seal_cannot_be_mixed_with_a_later_one(copied, publisher):
    edit(copied / "templates/assets/custom.css", "h1", "h2")
    edit(copied / "corpus/_layers/crossrefs.tsv", "jd.1.21", "jd.1.22")
    sign(copied / "corpus", "greek")
    assert "Sign again" not in build(copied)
    harness("verify", copied / "dist", "--publisher", publisher)
    edit(copied / "templates/assets/custom.css", "h2", "h1")
    assert "has another version of" in refusal(copied, "--publisher", publisher)


@slow
def test_a_library_has_its_own_title_and_editions(copied, publisher):
    def verified():
        return harness("verify", copied / "dist", "--publisher", publisher, "--source", "greek")

    build(copied)
    assert "unchecked  any other edition" in verified()
    edit(copied / "corpus/sources.toml", "St Mary's Bible", "A library")
    add_source(copied / "corpus", "other", excerpt("jd.1"))
    assert "another version of the site's title" in refusal(copied, "--publisher", publisher)
    assert "unchecked  the site's title" in verified()


def test_one_source_alone_still_depends_on_the_scripts(mirror, trusted):
    edit(mirror / "client.js", "verified", "verifies")
    assert "dist/client.js: not what" in harness("verify", *trusted[2:], "--source", "second", status=1)


def test_an_added_file_fails(mirror, trusted):
    write(mirror / "about.html", "Amen.")
    assert "FAIL       dist/about.html: not vouched for" in harness("verify", *trusted[:2], status=1)


@slow
def test_every_file_of_a_host_is_fetched_unless_a_sample_is_asked_for(mirror, trusted):
    with servers.plain(mirror) as url:
        assert re.search(r"Fetching (\d+) files.*confirmed  \1 of \1 files", harness("verify", url, *trusted), re.S)
        assert "outside the sample" in harness("verify", url, *trusted, "--sample")
        edit(mirror / "api/v1/verses/jn.3.17", "condemn", "commend")
        edit(mirror / "404.html", "<h1", "Amen.<h1")
        said = harness("verify", url, *trusted[2:], status=1)
    assert f"FAIL       {url}/api/v1/verses/jn.3.17" in said and f"FAIL       {url}/404.html" in said


@slow
def test_a_verse_is_fetched_at_the_address_that_readers_use(mirror, trusted, monkeypatch):
    asked, request = [], Remote.request
    monkeypatch.setattr(Remote, "request", lambda self, path, **more: asked.append(path) or request(self, path, **more))
    with servers.plain(mirror) as url:
        harness("verify", url, *trusted)
    assert "api/v1/verses/jn.3.16" in asked


@slow
def test_a_host_cannot_send_its_pages_to_scripts_that_were_not_checked(copied, publisher):
    build(copied, base=f"{BASE}/elsewhere")
    with servers.plain(copied / "dist") as url:
        assert "scripts and text from '/elsewhere/'" in harness("verify", url, "--publisher", publisher, status=1)


@slow
def test_a_template_that_no_seal_covers_is_never_rendered(copied, publisher, monkeypatch):
    edit(copied / "templates/robots.txt", "Disallow", "{{ lipsum() }}")
    calls = []
    monkeypatch.setitem(jinja2.defaults.DEFAULT_NAMESPACE, "lipsum", lambda: calls.append("run") or "")
    build(copied)
    harness("verify", copied / "dist", "--publisher", publisher, status=1)
    assert calls == ["run"]
    harness("verify", copied / "dist", "--publisher", publisher, "--templates", copied / "templates")
    assert calls == ["run", "run"]


@pytest.mark.parametrize("reach", ["site.templates.parent", "urls.re.enum", "cycler.__init__.__globals__"])
def test_a_template_reaches_no_file_and_no_program(copied, reach):
    write(copied / "templates/robots.txt", f"{{{{ {reach} }}}}")
    assert "robots.txt:1: the template cannot be rendered: SecurityError" in build(copied, status=1)


def test_a_sealed_name_cannot_lead_out_of_the_checkers_folder(tmp_path):
    with pytest.raises(SiteError, match="outside templates/"):
        trusted_design.write(tmp_path / "templates", {"site/templates/../outside": b""})
    assert not (tmp_path / "outside").exists()


@slow
def test_a_template_whose_name_is_worked_out_is_sealed_too(copied, publisher):
    edit(copied / "templates/pages/base.html", '"parts/address.html"', '"parts/" ~ "address.html"')
    sign_all(copied)
    build(copied)
    harness("verify", copied / "dist", "--publisher", publisher)
    assert "to-do.txt" not in load(copied / "dist/tables/design.json")
