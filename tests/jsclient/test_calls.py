import json
import shutil
import subprocess

import httpx
import pytest

from tests import outside, servers
from tests.client.hosts import hosting
from tests.jsclient.calling import calls, titles
from tests.layers import marked
from tests.sites import BASE, add_source, configure, harness, load, sign, small_corpus

JOHN = ("verse", "John 3:16")
ADDRESSES = {
    JOHN: "verses/jn.3.16",
    ("verse", "Jude 25"): "verses/jd.1.25",
    (
        "passage",
        "Gen 1; Ps 119; John 1:50-2:2; John 3:16ff; Jude 1",
    ): "passages/gn.1,ps.119,jn.1.50-2.2,jn.3.16-36,jd.1",
    ("search", "loved world"): "search?q=loved+world",
    ("search", "John 3:16-18"): "search?q=John+3:16-18",
    ("resolve", "127.43.3.0"): "resolve/127.43.3.0",
    ("resolve", "127.19.3.0"): "resolve/127.19.3.0",
    ("parallel", "Psalm 23:1"): "parallel/ps.23.1",
    ("quote", "For God so loved the world", "John 3:16"): "quote?text=For God so loved the world&ref=John 3:16",
    ("quote", "For God so liked the world", "John 3:16"): "quote?text=For God so liked the world&ref=John 3:16",
    ("quote", "The LORD is my shepherd", "John 3:99"): "quote?text=The LORD is my shepherd&ref=John 3:99",
    ("verse", "John 3:99"): "verses/jn.3.99",
    ("passage", "Jhon 3"): "passages/Jhon 3",
}
UNVERIFIED = [("search", "loved world"), ("parallel", "Psalm 23:1"), ("quote", "The LORD is my shepherd", "John 3:99")]


def publisher_of(site):
    return load(site / ".well-known/harness.json")["records"]["publisher"]


@pytest.mark.parametrize("layout", [0, 1], ids=["full", "compact"])
def test_results_are_the_apis_documents_on_harnessd_and_on_a_plain_host(layouts, layout):
    site = layouts[layout]
    more = {"passage": {"merkleRoot": load(site / "api/v1/corpus")["merkleRoot"]}}
    with servers.harnessd(site) as origin, hosting(site) as plain, httpx.Client(base_url=origin) as http:
        served = [http.get(f"/api/v1/{address}").text for address in ADDRESSES.values()]
        for url in (origin, plain.url):
            outcomes = calls(site, url, *ADDRESSES, publisher=publisher_of(site))
            for call, text, outcome in zip(ADDRESSES, served, outcomes, strict=True):
                expected = json.loads(text.replace(BASE, url))
                if "detail" in expected:
                    assert outcome["problem"] == expected
                    continue
                for hit in expected.get("hits", []) + expected.get("near", []):
                    hit["verified"] = True
                assert outcome["result"] == expected | {"verified": call not in UNVERIFIED} | more.get(call[0], {})
        for path in ("client.js", "sources/muestra/client.js", "sources/kjv-small/client.js"):
            response = http.get(path)
            assert response.content == (site / "client.js").read_bytes()
            assert response.headers["Content-Type"].startswith("text/javascript")
            assert response.headers["Access-Control-Allow-Origin"] == "*"
            assert response.headers["Cache-Control"] == "public, max-age=300"


def test_a_long_chapter_takes_two_proofs_and_a_repeated_call_downloads_nothing(layouts):
    with hosting(layouts[0], immutable=True) as host:
        first, again = calls(layouts[0], host.url, *[("passage", "Psalm 119")] * 2)
    assert first["result"]["count"] == 176 and len(first["requests"]) == 6
    assert again == {"result": first["result"], "requests": [[304, "/tables/site.json"], [304, "/tables/source.json"]]}


def test_a_source_is_chosen_by_its_id_prefix_or_root_and_its_gaps_are_proved(layouts):
    site = layouts[1]
    root = load(site / "sources/muestra/api/v1/corpus")["merkleRoot"]
    chapters = list(load(site / "sources/muestra/tables/source.json")["chapters"])
    with hosting(site) as host:
        for path, options in [("", {"source": "muestra"}), ("/sources/muestra/", {}), ("", {"root": root.upper()})]:
            [outcome] = calls(site, host.url + path, ("passage", ",".join(chapters)), **options)
            assert (outcome["result"]["source"], outcome["result"]["verified"]) == ("muestra", True)
        asked = [("verse", "ps.3.1"), ("search", "ps.3.1"), ("parallel", "ps.3.1"), ("quote", "xyzzy", None)]
        each_call = calls(site, host.url, *((*call, {"source": "muestra"}) for call in asked))
    assert [each["result"]["source"] for each in each_call] == ["muestra"] * 4
    assert any("missing" in passage for passage in outcome["result"]["passages"])


def test_a_quotation_is_compared_only_with_trusted_editions(layouts):
    site = layouts[1]
    text = load(site / "sources/muestra/api/v1/chapters/ps.3")["verses"][0]["text"]
    with hosting(site) as host:
        [trusting] = calls(site, host.url, ("quote", text, "ps.3.1"))
        [rooted] = calls(site, host.url, ("quote", text, "ps.3.1"), root=load(site / "api/v1/corpus")["merkleRoot"])
    assert [each["result"]["verdict"] for each in (trusting, rooted)] == ["elsewhere", "not_found"]


def test_a_draft_is_verified_only_by_its_root(layouts):
    site = layouts[0]
    root = load(site / "sources/draft/api/v1/corpus")["merkleRoot"]
    with hosting(site) as host:
        assert calls(site, host.url, JOHN, source="draft")[0]["result"]["verified"] is False
        assert calls(site, host.url, JOHN, source="draft", root=root)[0]["result"]["verified"] is True
        named = ("verse", "John 3:16 (draft)")
        assert titles(calls(site, host.url, named, publisher=publisher_of(site))) == ["publisher_untrusted"]


def test_a_publisher_is_never_passed_without_ed25519(layouts):
    with hosting(layouts[0]) as host:
        outcomes = calls(layouts[0], host.url, JOHN, publisher=publisher_of(layouts[0]), without_ed25519=True)
    assert titles(outcomes) == ["crypto_unavailable"]


@pytest.mark.slow
def test_bad_arguments_and_absent_sites_give_problems(layouts, tmp_path):
    site = layouts[0]
    with hosting(site) as host, hosting(tmp_path) as empty:
        assert titles(calls(site, host.url, ("verse", "John 3"), ("verse", 3))) == ["argument_invalid"] * 2
        for options in ({"root": ""}, {"root": None}, {"publisher": "uhCAk"}, {"roots": "0" * 64}):
            assert titles(calls(site, host.url, JOHN, **options)) == ["argument_invalid"]
        slips = [(*JOHN, options) for options in ("muestra", {"edition": "muestra"}, {"root": "0" * 64})]
        assert titles(calls(site, host.url, *slips)) == ["argument_invalid"] * 3
        for url in (None, "dist"):
            assert titles(calls(site, url, JOHN)) == ["argument_invalid"]
        assert titles(calls(site, host.url, JOHN, source="geneva-1599")) == ["source_not_ingested"]
        assert titles(calls(site, empty.url, JOHN)) == ["site_unreachable"]
        shutil.copytree(site / "tables", tmp_path / "tables")
        assert titles(calls(site, empty.url, JOHN)) == ["site_damaged"]


@pytest.mark.slow
def test_the_linker_dialects_signature_and_a_sources_footnotes(tmp_path):
    corpus = small_corpus(tmp_path / "corpus", ("jn.3",))
    add_source(corpus, "marked", marked.marked())
    configure(corpus, 'dialect = "linker"')
    publisher, other = sign(corpus, "marked"), sign(corpus, "kjv-small", "42" * 32)
    harness("build", "--corpus", corpus, "--out", site := tmp_path / "dist")
    notes = load(site / "sources/marked/api/v1/annotations/ps.23")
    call = ("annotations", notes["ref"])
    with hosting(site) as host:
        [outcome] = calls(site, host.url, call, source="marked", publisher=publisher)
        assert notes["count"] and outcome["result"] == notes | {"verified": False}
        assert titles(calls(site, host.url, call, source="marked", publisher=other)) == ["publisher_untrusted"]


@pytest.mark.slow
def test_a_strict_typescript_program_compiles_against_the_served_types(layouts, tmp_path):
    node = outside.node("typescript")
    (tmp_path / "client.d.ts").write_bytes((layouts[0] / "client.d.ts").read_bytes())
    (tmp_path / "program.ts").write_text("""
        import { Client, HarnessError, type Verse } from "./client.js";
        const client = new Client("https://example.org", { root: "00" });
        const verse: Verse = await client.verse("John 3:16");
        const ordinal: number = (await client.passage("Ps 23")).passages[0].verses[0].book.ordinal;
        const verified: boolean = (await client.search("love", { limit: 5 })).verified;
        const max = (error: unknown): number | undefined => (error instanceof HarnessError ? error.problem.max : 0);
        // @ts-expect-error
        verse.words;
    """)
    tsc = [node, outside.NODE_HOME / "node_modules/typescript/bin/tsc", "--strict", "--noEmit", "--target", "es2022"]
    subprocess.run(
        [*tsc, "--module", "es2022", "--moduleResolution", "bundler", "program.ts"], cwd=tmp_path, check=True
    )
