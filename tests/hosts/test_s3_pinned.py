"""What `deploy` lets happen to the pinned texts in a bucket."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from generator.hosts.s3.ledger import KEY as LEDGER
from tests.hosts import aws
from tests.sites import BASE, add_source, excerpt, harness, load

s3 = aws.s3
PSALM = excerpt("ps.117")
CHAPTER = "api/v1/chapters/ps.117"


def psalm(**changes):
    return replace(PSALM, chapters=(replace(PSALM.chapters[0], **changes),))


REWORDED = psalm(verses={1: "Other words.", 2: "And more."})


def build(*flags, default="main", drafts=("draft",), **texts):
    """./dist, of the sources main, other and draft. A text of None leaves its source out."""
    shutil.rmtree(corpus := Path("corpus"), ignore_errors=True)
    corpus.mkdir()
    (corpus / "sources.toml").write_text(f'format = 1\ndefault = "{default}"\n')
    for source, text in (dict.fromkeys(("main", "other", "draft"), PSALM) | texts).items():
        if text:
            add_source(corpus, source, text, pinned=source not in drafts)
    harness("build", "--base-url", BASE, *flags)
    # Pages and scripts would be most of the uploading.
    for path in Path("dist").rglob("*"):
        if path.suffix in (".html", ".js"):
            path.unlink()


def refusal(s3, *flags):
    s3.requests.clear()
    printed = harness("deploy", s3.url, *flags, status=1)
    assert s3.written == [] and "--replace" in printed
    return printed


def test_another_text_under_a_pinned_id_needs_replace(s3):
    build(other=None, draft=None)
    harness("deploy", s3.url)
    build(main=REWORDED, other=None, draft=None)
    assert f"main would have another text at /{CHAPTER}" in refusal(s3)
    refusal(s3, "--dry-run")
    harness("deploy", s3.url, "--replace")
    assert b"Other words." in s3.objects()["api/v1/verses/ps.117.1"][0]


@pytest.mark.slow
def test_each_way_to_lose_a_pinned_text_is_refused(s3):
    build()
    harness("deploy", s3.url)
    for change, words in [
        ({"other": REWORDED}, f"other would have another text at /sources/other/{CHAPTER}"),
        ({"other": psalm(title="A title, which the root does not cover")}, "other would have another text"),
        ({"other": excerpt("ps.117", "jd.1")}, "other would have another text"),
        ({"other": None}, "other would be removed"),
        ({"drafts": ("draft", "other")}, "other would become a draft"),
        ({"default": "draft"}, "draft would take the place of main"),
    ]:
        build(**change)
        assert words in refusal(s3)
    build("--layout", "compact")
    assert "main would be removed from /api/v1/proofs/" in refusal(s3)


@pytest.mark.slow
def test_what_leaves_the_pinned_texts_alone_needs_no_flag(s3):
    build()
    harness("deploy", s3.url)
    Path("templates/assets").mkdir(parents=True)
    Path("templates/assets/custom.css").write_text(":root { --rubric: navy }")
    renamed = replace(PSALM, metadata=replace(PSALM.metadata, book_names={"ps": "Songs"}))
    build("--base-url", "https://example.net", other=renamed, draft=REWORDED, new=REWORDED)
    later = json.dumps(load(f"dist/{CHAPTER}") | {"aKeyOfALaterVersion": 1})
    Path("dist", CHAPTER).unlink()
    Path("dist", CHAPTER).write_text(later)
    harness("deploy", s3.url)
    assert s3.objects()[CHAPTER][0] == later.encode()
    build(draft=None, new=REWORDED)
    harness("deploy", s3.url)
    assert not [key for key in s3.objects() if key.startswith("sources/draft/")]


@pytest.mark.slow
def test_the_text_of_an_interrupted_deploy_is_kept_even_without_the_ledger(s3):
    build()
    s3.intercept = lambda method, key: method == "PUT" and "/verses/" in key and (403, "AccessDenied")
    harness("deploy", s3.url, status=1)
    s3.intercept = None
    assert "tables/site.json" not in s3.objects()
    build(main=REWORDED)
    refusal(s3)
    aws.boto3.client("s3").delete_object(Bucket=s3.bucket, Key=LEDGER)
    refusal(s3)
    build()
    harness("deploy", s3.url)
