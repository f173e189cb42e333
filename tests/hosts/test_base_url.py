"""A site whose links lead nowhere is not published."""

import os

import pytest

from tests.hosts import aws
from tests.sites import harness, small_corpus

s3 = aws.s3


@pytest.fixture(scope="module")
def unaddressed(build_once):
    def fill(home):
        harness("build", "--corpus", small_corpus(home / "corpus", ["ps.117"]), "--out", home / "dist")

    return build_once("unaddressed", fill) / "dist"


@pytest.mark.parametrize("cdn", ["cloudflare", "vercel", "s3", "github-pages"])
def test_no_folder_is_made_for_a_cdn(unaddressed, cdn):
    refusal = harness("host", cdn, unaddressed, status=1)
    assert "base_url" in refusal and "--base-url" in refusal
    assert os.listdir() == []


def test_a_server_on_this_machine_still_gets_its_config(unaddressed):
    assert "listen 127.0.0.1:1611" in harness("host", "nginx", unaddressed)


def test_nothing_is_uploaded(unaddressed, s3):
    assert "no base URL" in harness("deploy", s3.url, unaddressed, status=1)
    assert s3.requests == []


def test_a_placeholder_makes_the_stack_but_is_not_uploaded(s3, tmp_path):
    small_corpus(tmp_path / "corpus", ["ps.117"])
    harness("build", "--base-url", "https://pending.invalid")
    harness("host", "s3")
    assert "real base URL" in harness("deploy", s3.url, status=1)
    assert s3.requests == []
