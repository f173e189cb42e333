import json
import subprocess
import sys
from pathlib import Path

import pytest

from generator.hosts.s3.ledger import KEY as LEDGER
from generator.protocol.headers import HTML, IMMUTABLE, JSON, SHORT
from tests.hosts import aws
from tests.sites import BASE, COMMAND, edit, harness, load, snapshot

s3 = aws.s3
DISCOVERY = ".well-known/harness.json"


@pytest.fixture(autouse=True)
def draft():
    """./dist, of a draft with eight verses."""
    Path("text").write_text("".join(f"John {n // 4 + 1}:{n % 4 + 1} Verse number {n}.\n" for n in range(8)))
    harness("init", ".", "--empty")
    harness("ingest", "test", "text", "--draft")
    harness("build", "--base-url", BASE)


def expected(prefix=""):
    files = {path: content for path, content in snapshot("dist").items() if content is not False}
    files = {path: content for path, content in files.items() if not path.startswith((".harness", "_", ".nojekyll"))}
    pages = {path.removesuffix("/index.html"): files[path] for path in files if path.endswith("/index.html")}
    keys = files | pages | {"api/v1/books": files["api/v1/books.json"]}
    return {prefix + key: content for key, content in keys.items()}


def contents(s3):
    return {key: stored[0] for key, stored in s3.objects().items() if not key.endswith(LEDGER)}


@pytest.mark.slow
def test_a_first_upload_no_change_an_edit_and_a_pin(s3):
    s3.put("notes.txt", b"a stranger's")
    s3.requests.clear()
    assert "send    api/v1/books\n" in harness("deploy", s3.url, "--dry-run")
    assert s3.written == []

    harness("deploy", s3.url)
    assert contents(s3) == expected() | {"notes.txt": b"a stranger's"}
    assert (s3.written[0], *s3.written[-3:]) == (LEDGER, "tables/site.json", DISCOVERY, LEDGER)
    headers = {key: stored[1:] for key, stored in s3.objects().items()}
    assert headers["api/v1/books"] == headers["api/v1/verses/jn.1.1"] == (JSON, SHORT)
    assert headers["foundation/jn/1"] == headers["index.html"] == (HTML, SHORT)
    assert headers["exports/test.jsonl.gz"] == ("application/gzip", SHORT)
    assert {cache for key, (_, cache) in headers.items() if key.startswith("assets/")} == {IMMUTABLE}

    s3.requests.clear()
    assert " 0 sent, 0 removed" in harness("deploy", s3.url)
    assert s3.requests == [("GET", ""), ("GET", LEDGER)]

    before = expected()
    edit(next(Path("corpus/test").glob("*jn.tsv")), "number 5", "the fifth")
    harness("build", "--base-url", BASE)
    harness("deploy", s3.url)
    assert set(s3.written) == {LEDGER} | {key for key, content in expected().items() if before.get(key) != content}
    assert "api/v1/verses/jn.2.2" in s3.written and "api/v1/verses/jn.2.1" not in s3.written

    harness("pin", "test")
    harness("build", "--base-url", BASE)
    harness("deploy", s3.url)
    assert s3.objects()["api/v1/verses/jn.1.1"][1:] == (JSON, IMMUTABLE)
    assert contents(s3) == expected() | {"notes.txt": b"a stranger's"}


@pytest.mark.slow
def test_a_changed_header_rule_sends_its_object_again(s3):
    harness("deploy", s3.url)
    table = load("dist/tables/site.json")
    next(rule for rule in table["rules"] if rule["path"] == "robots.txt")["cache"] = "no-store"
    Path("dist/tables/site.json").write_text(json.dumps(table))
    s3.requests.clear()
    harness("deploy", s3.url)
    assert s3.written == [LEDGER, "robots.txt", "tables/site.json", LEDGER]
    assert s3.objects()["robots.txt"][2] == "no-store"


@pytest.mark.slow
def test_a_killed_deploy_is_finished_and_its_objects_are_still_ours(s3):
    Path("dist/a.txt").write_text("gone by the second run")

    def kill(method, key):
        if method == "PUT" and key.startswith("my/bible/tables/"):
            process.kill()
            return 500, "InternalError"
        return None

    s3.intercept = kill
    process = subprocess.Popen([*COMMAND, "deploy", f"{s3.url}/my/bible/"])
    assert process.wait() != 0
    assert "my/bible/a.txt" in s3.objects() and f"my/bible/{DISCOVERY}" not in s3.objects()

    Path("dist/a.txt").unlink()
    s3.intercept = None
    assert " 1 removed" in harness("deploy", f"{s3.url}/my/bible")
    assert contents(s3) == expected("my/bible/")
    assert s3.written.count("my/bible/api/v1/verses/jn.1.1") == 1


@pytest.mark.slow
def test_a_strangers_object_at_one_of_our_keys_is_kept(s3):
    s3.put("robots.txt", b"theirs")
    assert "needs its own: robots.txt." in harness("deploy", s3.url, status=1)
    assert list(s3.objects()) == ["robots.txt"]

    s3.put("robots.txt", Path("dist/robots.txt").read_bytes())
    Path("dist/a.txt").write_text("ours")
    harness("deploy", s3.url)
    s3.put("a.txt", b"theirs now")
    assert "needs its own: a.txt." in harness("deploy", s3.url, status=1)
    Path("dist/a.txt").unlink()
    harness("deploy", s3.url)
    assert contents(s3) == expected() | {"a.txt": b"theirs now"}


@pytest.mark.slow
def test_a_passing_failure_is_retried(s3):
    s3.intercept = lambda method, key: key == "health" and s3.written.count(key) == 1 and (503, "SlowDown")
    harness("deploy", s3.url)
    assert s3.written.count("health") == 2
    assert contents(s3) == expected()


def test_each_refusal_names_its_cause(s3, monkeypatch):
    for target in ("my-bible", "s3://My_Bible", "s3://bible/../x"):
        assert "no bucket's address" in harness("deploy", target, status=2)
    assert "is not a built site" in harness("deploy", s3.url, "corpus", status=1)
    assert "no bucket named absent" in harness("deploy", "s3://absent", status=1)
    for code, words in (("AccessDenied", "s3:PutObject"), ("ExpiredToken", "have expired")):
        s3.intercept = lambda method, key, code=code: method == "PUT" and (403, code)
        assert words in harness("deploy", s3.url, status=1)
    s3.intercept = None
    s3.put(LEDGER, b"junk")
    assert "is damaged" in harness("deploy", s3.url, status=1)
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    assert "No AWS credentials" in harness("deploy", s3.url, status=1)
    monkeypatch.setitem(sys.modules, "boto3", None)
    assert "pip install boto3" in harness("deploy", s3.url, status=1)


def test_a_service_that_knows_only_md5_takes_uploads_and_removals(s3):
    s3.only_md5 = True
    harness("deploy", s3.url)
    assert "api/v1/verses/jn.2.4" in s3.objects()
    edit("corpus/test/43-jn.tsv", "jn.2.4\tVerse number 7.\n", "")
    harness("build", "--base-url", BASE)
    harness("deploy", s3.url)
    assert "api/v1/verses/jn.2.4" not in s3.objects()
