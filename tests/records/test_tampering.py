"""What a dishonest mirror might do."""

import json
import re
import shutil
from base64 import b64decode, b64encode
from pathlib import Path

import pytest

from generator.verify.signatures.chain import Signed, text
from tests import servers
from tests.sites import add_source, configure, edit, excerpt, harness, load, sign, small_corpus

CHAIN = "tables/records/chain.json"


@pytest.fixture
def mirror(signed):
    return shutil.copytree(signed.dist, Path("dist"))


def rewrite(path, change):
    document = load(path)
    change(document)
    path.unlink()
    path.write_text(json.dumps(document, separators=(",", ":")))


def flip(holder, key):
    """Change one bit, in either dialect."""
    content = bytearray(b64decode(holder[key]) if isinstance(holder[key], str) else holder[key])
    content[-2] ^= 1
    holder[key] = b64encode(content).decode() if isinstance(holder[key], str) else list(content)


def refusal(signed, *command):
    return harness(*command or ["verify"], "--publisher", signed.publisher, status=1)


def test_an_honest_mirror_passes(signed):
    with servers.plain(signed.dist) as url:
        for site in (signed.dist, url):
            assert "(trusted)" in harness("verify", site, "--publisher", signed.publisher)
            assert "Jesus wept" in harness("get", "John 11:35", "--from", site, "--publisher", signed.publisher)


@pytest.mark.parametrize(
    "change",
    [
        lambda record: flip(record["entry"].get("Present", record["entry"]), "entry"),
        lambda record: flip(record.get("signed_action", record), "signature"),
    ],
    ids=["entry", "signature"],
)
def test_a_changed_record(signed, mirror, change):
    john_11 = Signed(load(mirror / CHAIN)[::-1][7]["action"])
    path = mirror / signed.home / "record" / text(john_11.hash)
    rewrite(path, change)
    assert f"{path}:" in refusal(signed)
    # A client reads only the record of the corpus entry, which holds the root.
    rewrite(mirror / signed.home / "record" / signed.root, change)
    assert "did not sign" in refusal(signed, "get", "John 11:35")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda chain: flip(chain[5]["action"], "signature"), "action 15 has a wrong signature"),
        (lambda chain: chain.pop(5), "action 15 does not follow"),
        (lambda chain: chain.insert(5, chain.pop(6)), "action 14 does not follow"),
        (lambda chain: chain.pop(0), "not whole"),
        (lambda chain: chain.pop(), "action 0 does not follow"),
        (lambda chain: chain[0].update(cached_entry={}), "not a chain"),
        (list.clear, "not a chain"),
    ],
)
def test_a_changed_chain(signed, mirror, change, words):
    rewrite(mirror / CHAIN, change)
    assert words in refusal(signed)


@pytest.mark.parametrize("change", [list.pop, list.reverse])
def test_changed_activity(signed, mirror, change):
    path = mirror / signed.home / "agent_activity" / signed.publisher
    rewrite(path, lambda activity: change(activity["valid_activity"]["Hashes"]))
    assert f"{path}: wrong valid_activity" in refusal(signed)


@pytest.mark.slow
def test_every_kind_of_signed_file_is_checked(signed, mirror):
    files = [path for top in ("dht", "tables/records") for path in sorted((mirror / top).rglob("*")) if path.is_file()]
    for path in {re.sub(r"(uhC.k)[^/]+|\d", r"\1", str(path)): path for path in files}.values():
        path.rename("aside")
        for content in ("null", '[{"action": 1}]'):
            path.write_text(content)
            assert f"{path}:" in harness("verify", status=1)
        Path("aside").replace(path)
    rewrite(mirror / signed.home / "record" / signed.root, lambda record: record.update(more="unsigned"))
    for stranger in ("dht/other", f"{signed.home}/links", f"{signed.home}/record/forged"):
        (mirror / stranger).touch()
    assert harness("verify", status=1).count("FAIL") == 4
    shutil.rmtree(mirror / signed.home)
    shutil.copytree(signed.dist / signed.home, mirror / signed.home)
    assert "dht/other: not part" in harness("verify", status=1)


@pytest.mark.parametrize("page", ["storage/index.html", "foundation/jn/11/index.html"])
def test_a_page_that_names_another_key(signed, mirror, page):
    (mirror / page).write_bytes((mirror / page).read_bytes().replace(signed.publisher.encode(), b"uhCAk" + b"A" * 48))
    assert f"{page}: names another publisher" in harness("verify", status=1)


def test_honest_records_do_not_vouch_for_another_text(signed):
    corpus = small_corpus(Path("corpus"), ["jn.11"])
    configure(corpus, f'dialect = "{"linker" if signed.real else "api"}"')
    harness("build")
    for part in ("dht", "tables/records"):
        shutil.copytree(signed.dist / part, Path("dist", part))
    records = {"dna": signed.dna, "publisher": signed.publisher, "root": signed.root}
    rewrite(Path("dist/.well-known/harness.json"), lambda discovery: discovery.update(records=records))
    assert "publisher signed" in refusal(signed)
    assert "did not sign" in refusal(signed, "get", "John 11:35")


def test_a_chapter_cut_short_is_refused(signed, mirror):
    rewrite(mirror / "api/v1/chapters/jn.11", lambda chapter: chapter["verses"].pop())
    rewrite(mirror / "api/v1/verses/jn.11", lambda passage: passage["verses"].pop())
    assert "left out" in harness("get", "John 11", status=1)
    # A site that also shortens its outline agrees with itself. The next leaf shows the loss.
    rewrite(mirror / "tables/source.json", lambda table: table["chapters"]["jn.11"].update(last=56))
    assert "left out" in harness("get", "John 11", status=1)


def test_every_source_is_held_to_the_publisher(corpus):
    add_source(corpus, "second", excerpt("jd.1"))
    publisher = sign(corpus, "kjv-small")
    harness("build")
    assert "--source ID" in harness("verify", "--publisher", publisher, status=1)
    sign(corpus, "second")
    harness("build")
    assert harness("verify", "--publisher", publisher).count("(trusted)") == 2
    edit("dist/sources/second/.well-known/harness.json", '"records"', '"stripped"')
    assert "lacks records" in harness("verify", status=1)
