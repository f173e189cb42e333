"""openapi.json and the guides for agents say only what is so."""

import re
import subprocess
from pathlib import Path
from urllib.parse import urlencode

import pytest

from generator.protocol.problems import CODES
from tests import outside
from tests.resolver import asking
from tests.sites import BASE, configure, edit, harness, load

PREFIXES = ("", "sources/muestra/", "sources/draft/")


def run_examples(site, guide, monkeypatch):
    """Runs a guide's Python against the site's files. Returns each block's variables."""
    monkeypatch.setattr("urllib.request.urlopen", lambda url: (site / url.removeprefix(f"{BASE}/")).open("rb"))
    results = []
    for code in re.findall(r"```python\n(.*?)```", (site / guide).read_text(encoding="utf-8"), re.DOTALL):
        exec(code, variables := {})
        results.append(variables)
    return results


def test_the_hash_recipe_shows_the_paragraph_mark(small_site, monkeypatch):
    (example,) = run_examples(small_site, "llms.txt", monkeypatch)
    assert example["text"].startswith("¶ For God so loved")
    assert example["text"] == load(small_site / "api/v1/verses/jn.3.16")["text"]
    for path in ("openapi.json", "agents/protocol/index.html", "storage/index.html"):
        assert "paragraph mark" in (small_site / path).read_text(encoding="utf-8")


@pytest.mark.parametrize("prefix", PREFIXES)
def test_the_whole_guide_has_every_endpoint_and_its_code_runs(layouts, prefix, monkeypatch):
    site = layouts[0]
    guide = (site / prefix / "llms-full.txt").read_text(encoding="utf-8")
    assert load(site / prefix / ".well-known/harness.json")["llmsFull"] == f"{BASE}/{prefix}llms-full.txt"
    assert all(path in guide for path in load(site / prefix / "openapi.json")["paths"])
    assert all(f"`{code}`" in guide for code in CODES)
    assert all(f"`{tool['name']}(" in guide for tool in load(site / "agents/tools.json")["tools"])
    assert "- Passage: {ref, display, quartet, source, count, verses: [Verse], missing?: […]}" in guide
    for reply in asking.in_quickjs(site, re.findall(rf"\]\({BASE}(.*?)[)#]", guide)):
        assert reply.status == 200, reply.body
    roots = [each.get("root") for each in run_examples(site, f"{prefix}llms-full.txt", monkeypatch)[1:2]]
    assert roots == ([] if "draft" in prefix else [load(site / prefix / "api/v1/corpus")["merkleRoot"]])


def test_the_whole_guide_of_a_plain_host_needs_only_files(corpus, monkeypatch):
    configure(corpus, 'host = "plain"')
    harness("build", "--layout", "compact", "--base-url", BASE)
    assert "level" in run_examples(Path("dist"), "llms-full.txt", monkeypatch)[1]
    guide = Path("dist/llms-full.txt").read_text(encoding="utf-8")
    assert not re.search(r"api/v1/(search|verses|passages|proofs|quote)|/mcp|`source`:|book_unknown", guide)


@pytest.mark.parametrize("guide", ["llms.txt", "llms-full.txt"])
def test_verify_refuses_a_changed_example(dist, guide):
    edit(dist / guide, "so loved", "so liked")
    assert f"{guide}: its example of a hash" in harness("verify", status=1)


@pytest.mark.parametrize("prefix", PREFIXES)
def test_every_advertised_parameter_works_on_its_path(layouts, prefix):
    site, targets = layouts[0], []
    guide = (site / prefix / "llms.txt").read_text(encoding="utf-8")
    paths, corpus = load(site / prefix / "openapi.json")["paths"], load(site / prefix / "api/v1/corpus")
    book = load(site / prefix / "api/v1/books.json")["books"][0]
    values = {"limit": 1, "offset": 1, "book": book["id"], "testament": book["testament"], "source": corpus["source"]}
    values |= {"ref": re.search("as in `(.*?)`", guide)[1], "editions": "muestra,draft"}
    for path, example in re.findall(rf"- \[(/.*?)\]\({BASE}(.*?)\)", guide):
        for name in (each["name"] for each in paths[path]["get"]["parameters"] if each["in"] == "query"):
            # ?source= must reach this source from another one's address.
            start = "/sources/kjv-small" + example.removeprefix(f"/{prefix}".rstrip("/"))
            added = "" if f"{name}=" in example else ("&" if "?" in example else "?") + urlencode({name: values[name]})
            targets.append((start if name == "source" else example) + added)
        if path.startswith("/exports/"):
            assert paths[path]["get"]["parameters"] == []
    assert len(targets) > 15
    for target, reply in zip(targets, asking.in_quickjs(site, targets), strict=True):
        assert reply.status == 200, target
        # A quotation may be found in another edition.
        assert reply.headers["x-harness-corpus"] == corpus["source"] or reply.json["verdict"] == "elsewhere", target


@pytest.mark.slow
def test_a_strict_typescript_client_can_narrow_every_union(layouts):
    node, modules = outside.node("openapi-typescript", "typescript"), outside.NODE_HOME / "node_modules"
    generate = [node, modules / "openapi-typescript/bin/cli.js", layouts[0] / "openapi.json", "-o", "api.ts"]
    subprocess.run(generate, check=True)
    Path("consumer.ts").write_bytes((outside.NODE_HOME / "openapi-consumer.ts").read_bytes())
    subprocess.run([node, modules / "typescript/bin/tsc", "--strict", "--noEmit", "consumer.ts"], check=True)
