import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.sites import edit, harness, load


def test_a_passage_from_either_layout(layouts):
    for site in layouts:
        assert harness("get", "John", "11:35", "--from", site).startswith("jn.11.35\tJesus wept.\n")
        assert harness("get", "Psalm 23", "--from", site).count("\t") == 6
    root = load(site / "sources/muestra/api/v1/corpus")["merkleRoot"]
    assert "no verse 3, 4" in harness("get", "Salmos 3:1-5", "--from", site, "--root", root)
    assert "not the trusted" in harness("get", "jn.3.16", "--from", site, "--root", "0" * 64, status=1)
    assert "is a draft" in harness("get", "jn.3.16", "--from", site, "--source", "draft", status=1)
    assert "Try jn.3.16." in harness("get", "Jhon 3:16", "--from", site, status=1)


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("chapters/jn.3", "so loved", "so hated"),
        ("proofs/jn.3.16", '"index":', '"index":1'),
        ("proofs/jn.3.16", '"count":', '"count":1'),
        ("proofs/jn.3.16", '"path":["', '"path":["zz'),
    ],
)
def test_nothing_is_printed_unless_every_proof_holds(dist, path, old, new):
    edit(dist / "api/v1" / path, old, new)
    assert "For God" not in harness("get", "John 3:16-18", status=1)


def test_a_verse_cannot_be_left_out_or_swapped(dist):
    chapter = load(dist / "api/v1/chapters/jn.3")
    del chapter["verses"][16]
    (dist / "api/v1/chapters/jn.3").write_text(json.dumps(chapter))
    assert "left out" in harness("get", "John 3:16-18", status=1)
    chapter["verses"][15]["ref"] = "jn.3.15"
    (dist / "api/v1/chapters/jn.3").write_text(json.dumps(chapter))
    assert "swapped a verse of jn.3.16" in harness("get", "John 3:16", status=1)


def test_lists_and_json(whole_site):
    assert harness("get", "Isaiah 52:13-53:12; Jude 3 (KJV)", "--from", whole_site).count("\t") == 16
    printed = json.loads(harness("get", "John 3:36-4:1", "--json", "--from", whole_site).splitlines()[0])
    verses = [load(whole_site / "api/v1/verses" / ref) for ref in ("jn.3.36", "jn.4.1")]
    assert printed["passages"] == [{"ref": "jn.3.36-4.1", "display": "John 3:36-4:1", "verses": verses}]
    assert printed["merkleRoot"] == load(whole_site / "api/v1/corpus")["merkleRoot"]
    assert "Try jn.3.16." in harness("get", "John 3:16 NIV", "--from", whole_site, status=1)


def test_a_named_translation_must_have_the_trusted_root(layouts):
    root = load(layouts[0] / "api/v1/corpus")["merkleRoot"]
    assert "muestra: proved" in harness("get", "Psalm 3:1 (muestra)", "--from", layouts[0])
    assert "not the trusted" in harness("get", "Psalm 3:1 (muestra)", "--from", layouts[0], "--root", root, status=1)


def test_a_span_cannot_lose_the_end_of_a_chapter(dist):
    outline = load(dist / "tables/source.json")
    outline["chapters"]["jn.2"]["last"] = 24
    (dist / "tables/source.json").write_text(json.dumps(outline))
    assert "left out" in harness("get", "John 2:20-3:2", status=1)


def test_a_redirect_to_another_origin_is_not_followed():
    class Redirect(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(302)
            self.send_header("Location", f"http://localhost:{self.server.server_port}/")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Redirect) as server:
        threading.Thread(target=server.handle_request).start()
        assert "another site" in harness("verify", f"http://127.0.0.1:{server.server_port}", status=1)
