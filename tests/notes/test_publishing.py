"""Accepted notes, from the corpus to the built site."""

import gzip
import json
import re
import shutil
from hashlib import sha256
from pathlib import Path

import pytest
from markupsafe import escape
from nacl.signing import SigningKey

from generator.records import chain, notes
from generator.store import notes as stored
from tests import servers
from tests.notes.noted import ANN, BEN, NOTES, ODD_TEXT, noted_corpus, signed_note
from tests.resolver.asking import in_quickjs
from tests.sites import BASE, REPO, SEED, edit, excerpt, harness, load, sign, snapshot, stamps

PUBLISHER = chain.agent(SigningKey(bytes.fromhex(SEED))).text
FIRST = NOTES[0]
PAGE = "foundation/jn/3/index.html"
STRANGERS = signed_note("jn.3.17", "Nobody accepted this.", SigningKey(b"c" * 32))

slow = pytest.mark.slow


def built(build_once, dialect, layout):
    def fill(home):
        noted_corpus(home / "corpus", f'dialect = "{dialect}"\nlayout = "{layout}"\nbase_url = "{BASE}"')
        harness("build", "--corpus", home / "corpus", "--out", home / "dist")

    return build_once(f"noted-{dialect}-{layout}", fill)


@pytest.fixture(params=[("api", "full"), pytest.param(("linker", "compact"), marks=slow)], ids="-".join)
def site(request, build_once):
    return built(build_once, *request.param) / "dist"


@pytest.fixture
def home(build_once, tmp_path):
    """./corpus and ./dist, which may be changed."""
    return shutil.copytree(built(build_once, "api", "full"), tmp_path, dirs_exist_ok=True)


def notes_folder(dist):
    return f"dht/{load(dist / '.well-known/harness.json')['notes']['dna']}"


def test_a_site_with_notes_verifies(site):
    assert "; 4 notes\n" in harness("verify", site, "--strict", "--publisher", PUBLISHER)


def test_notes_are_annotations_with_or_without_markup(site):
    refs = ["ps.23", "jn.3", "John 3:16", "jn.3.3-15", "jd.1"]
    for prefix in ("", "sources/plain/"):
        psalm, chapter, verse, between, none = in_quickjs(site, [f"/{prefix}api/v1/annotations/{ref}" for ref in refs])
        assert ["author" in note for note in psalm.json["annotations"]] == [False] * (0 if prefix else 3) + [True]
        assert [note["ref"] for note in chapter.json["annotations"]] == ["jn.3.2", "jn.3.16", "jn.3.16"]
        assert {(note["kind"], note["author"], note["action"]) for note in verse.json["annotations"]} == {
            ("note", signed.author.text, signed.hash.text) for signed in NOTES[:2]
        }
        assert between.json["count"] == none.json["count"] == 0
        file = site / prefix / "api/v1/annotations/ps.23"
        assert not file.exists() or file.read_text() == psalm.body
        assert "/api/v1/annotations/{ref}" in load(site / prefix / "openapi.json")["paths"]


def test_records_are_found_from_the_verses_leaf(site):
    base, entry = notes.base(FIRST.note.sha256).text, FIRST.note.entry.hash.text
    paths = [f"links?base={base}", f"count_links?base={base}", f"links?base={base}&zome_index=0&type=1"]
    paths += [f"record/{FIRST.hash.text}", f"record/{FIRST.link.hash.text}", f"details/{entry}"]
    paths += [f"record/{STRANGERS.hash.text}", f"agent_activity/{FIRST.author.text}"]
    links, count, other_type, create, link, details, *unknown = in_quickjs(
        site, [f"/{notes_folder(site)}/{path}" for path in paths]
    )
    assert [each["target"] in (entry, list(FIRST.note.entry.hash)) for each in links.json] == [True, True]
    assert count.json in ({"count": 2}, [each["create_link_hash"] for each in links.json])
    assert other_type.json == []
    assert create.headers["cache-control"] == "public, max-age=300"
    assert '"type":"Create"' in create.body
    assert '"type":"CreateLink"' in link.body
    assert len(details.json["content"]["actions"]) == 2
    assert [reply.json for reply in unknown] == [None, None]


def test_a_page_shows_notes_as_text_after_the_scripture(site):
    scripture, after = (site / PAGE).read_text().split("</article>")
    assert "Compare" not in scripture.partition("<article")[2]
    assert f'<p dir="auto">{escape(ODD_TEXT)}</p>' in after
    assert f'href="/{notes_folder(site)}/record/{FIRST.hash.text}"><code dir="ltr">{FIRST.author.text[:17]}…' in after
    assert "readers-notes" not in (site / "foundation/jd/1/index.html").read_text()


def test_the_frozen_notes_file_still_holds_and_is_still_what_we_write():
    frozen = REPO / "tests/frozen/notes-1"
    found = stored.read(frozen, excerpt("ps.23", "jn.3"))
    assert {signed.hash for signed in found} == {signed.hash for signed in NOTES}
    assert stored.format_notes(stored.documents(found)) == (frozen / "notes.json").read_bytes()
    assert notes.dna("kjv", "0" * 64).text == "uhC0kpXorsNiDGhaGulygguQsnB7Re2wOxoijcOVLdhEzm0K15Ynw"


@slow
def test_check_probes_a_note(site):
    with servers.harnessd(site) as url:
        report = harness("check", url)
    assert [line.split()[0] for line in report.splitlines() if "An accepted note" in line] == ["pass", "pass"]


@slow
def test_a_bad_note_stops_the_build_and_is_named(home):
    edit("corpus/plain/notes.json", "4:9", "4:10")
    before = snapshot("dist")
    report = harness("build", status=1)
    assert "corpus/plain/notes.json: note 3 ('uhCkk" in report
    assert snapshot("dist") == before


@slow
def test_accepting_a_note_rewrites_few_files_and_removing_it_undoes_them(home):
    harness("build")
    original, before = snapshot("dist"), stamps("dist")
    stored.add(home / "corpus", "plain", [STRANGERS])
    assert "The seal of plain does not cover" in harness("build")
    written = {path.as_posix() for path, stamp in stamps("dist").items() if before.get(path) != stamp}
    names = [".well-known/harness.json", "api/v1/annotations/jn.3", PAGE, "foundation/jn/3.html"]
    names += [f"tables/notes/{name}.json" for name in ("index", "jn.3", STRANGERS.note.sha256)]
    assert {path for path in written if not path.startswith(("dist/dht/", "dist/.harness"))} == {
        "dist/exports/plain.jsonl.gz",
        *(f"dist/sources/plain/{name}" for name in (*names, "exports/plain.jsonl.gz")),
    }
    assert sum(path.startswith("dist/dht/") for path in written) == 6
    stored.remove(home / "corpus", "plain", [STRANGERS.hash.text])
    harness("build")
    assert snapshot("dist") == original


@slow
@pytest.mark.parametrize("given", ["dist/exports/plain.jsonl.gz", "corpus/plain"])
def test_a_mirror_keeps_the_notes(home, given):
    Path("mirror").mkdir()
    Path("mirror/sources.toml").write_text("format = 1\n")
    assert "accepted notes (4)" in harness("ingest", "plain", given, "--corpus", "mirror", "--default")
    assert Path("mirror/plain/notes.json").read_bytes() == Path("corpus/plain/notes.json").read_bytes()
    harness("build", "--corpus", "mirror", "--out", "mirrored")
    harness("verify", "mirrored", "--strict", "--publisher", PUBLISHER)
    assert "bring a mirror" in harness("ingest", "plain", given, "--corpus", "mirror", status=1)
    Path("mirror/plain").rename("earlier")
    assert "accepted notes (4)" in harness("ingest", "plain", given, "--corpus", "mirror")
    assert "accepted notes are left out" in harness("ingest", "other", given, "--corpus", "mirror")


@slow
def test_notes_wait_while_a_source_is_unsigned_and_return_under_another_key(home):
    Path("corpus/marked/signatures.json").unlink()
    assert "marked has notes, which are left out" in harness("note", "list")
    assert "not published until marked is pinned and signed" in harness("build")
    assert "data-note" not in Path("dist", PAGE).read_text()
    harness("verify", "--strict")
    publisher = sign(home / "corpus", "marked", "ab" * 32)
    harness("build")
    assert FIRST.hash.text in Path("dist", PAGE).read_text()
    harness("verify", "--strict", "--source", "marked", "--publisher", publisher)


@slow
def test_a_mirror_cannot_drop_a_sealed_note(home):
    stored.remove(home / "corpus", "marked", [FIRST.hash.text])
    harness("build")
    harness("verify")
    assert f"lacks the note {FIRST.hash.text}" in harness("verify", "--publisher", PUBLISHER, status=1)


@slow
@pytest.mark.parametrize("keep_seal", [True, False])
def test_a_note_added_after_signing_is_not_the_publishers(home, keep_seal):
    stored.add(home / "corpus", "marked", [STRANGERS])
    if not keep_seal:
        signatures = load(path := Path("corpus/marked/signatures.json"))
        path.write_text(json.dumps({key: value for key, value in signatures.items() if key != "seal"}))
    harness("build")
    named = f"the note {STRANGERS.hash.text}" if keep_seal else " notes"
    assert re.search(f"FAIL .* has not signed .*{named}", harness("verify", "--publisher", PUBLISHER, status=1))


@slow
@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"text": "Compare nothing."}, "does not have its author's signature"),
        ({"author": PUBLISHER}, "does not have its author's signature"),
        ({"ref": "jn.3.17"}, "has another verse's hash"),
        ({"ref": "jn.3.17", "sha256": STRANGERS.note.sha256}, "does not have its author's signature"),
        ({"action": STRANGERS.hash.text}, "wrong notes[0].action"),
        ({"accepted": "by all"}, "unknown key 'accepted'"),
    ],
)
def test_verify_finds_a_changed_note_in_the_export(home, change, fault):
    path = Path("dist/exports/marked.jsonl.gz")
    old = path.read_bytes()
    first, _, verses = gzip.decompress(old).partition(b"\n")
    header = json.loads(first)
    header["notes"][0] |= change
    path.write_bytes(new := gzip.compress(json.dumps(header).encode() + b"\n" + verses))
    edit("dist/.well-known/harness.json", sha256(old).hexdigest(), sha256(new).hexdigest())
    assert fault in harness("verify", "--source", "marked", status=1)


OTHER_AUTHOR = [chain.agent(key).text for key in (ANN, BEN)]
ON_A_PAGE = "its readers' notes are not the accepted ones"


@slow
@pytest.mark.parametrize(
    ("path", "old", "new", "fault"),
    [
        (PAGE, "4:9", "4:10", ON_A_PAGE),
        (PAGE, *(key[:17] + "…" for key in OTHER_AUTHOR), ON_A_PAGE),
        (PAGE, '"#v16">16</a> <p', '"#v17">17</a> <p', ON_A_PAGE),
        (PAGE, "</li>\n</ul>", '</li><li data-note="x">Added</li></ul>', ON_A_PAGE),
        ("api/v1/annotations/jn.3", "4:9", "4:10", "wrong annotations[1].text"),
        ("tables/notes/jn.3.json", "jn.3.2", "jn.3.3", "wrong [0].id"),
        (f"tables/notes/{FIRST.note.sha256}.json", *OTHER_AUTHOR, "link.author"),
        ("tables/source.json", '"notes":["ps.23",', '"notes":[', "wrong notes"),
        (f"{{notes}}/record/{FIRST.hash.text}", *OTHER_AUTHOR, "wrong action.author"),
        (f"{{notes}}/record/{STRANGERS.hash.text}", None, "{}", "not part of this source"),
        ("tables/notes/jd.1.json", None, "[]", "not part of this source"),
    ],
)
def test_verify_finds_a_changed_or_added_file(home, path, old, new, fault):
    file = Path("dist", path.format(notes=notes_folder(Path("dist"))))
    if old:
        edit(file, old, new)
    else:
        file.write_text(new)
    assert fault in harness("verify", "--source", "marked", status=1)
