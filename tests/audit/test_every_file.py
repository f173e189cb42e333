"""Each file is confirmed, or wrong, or named as not vouched for."""

import gzip
import json
import random
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from generator.build.files import discovery
from generator.fetch.reader import Folder
from generator.verify.site import verify_site
from tests import servers
from tests.sites import BASE, add_source, edit, excerpt, harness

_VARIES = re.compile(r"(?<=uhC.k)[^/]+|(?<=^assets/)[^.]+|(?<=^\.harness/files/).*|\b(rt|ps|jn|jd)\b|\.\w{10}\b|\d+")


def all_files(site):
    return sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())


def one_of_each_kind(site, chance):
    kinds = {}
    for file in all_files(site):
        kinds.setdefault(_VARIES.sub("", file), []).append(file)
    return [chance.choice(files) for files in kinds.values()]


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def test_an_honest_site_is_confirmed_whole(signed_pair, trusted):
    count = len(all_files(signed_pair))
    assert harness("verify", signed_pair, "--strict", *trusted).splitlines()[-4:] == [
        f"confirmed  {count} of {count} files, byte for byte",
        f"unchecked  what is served at {BASE}, where its links lead",
        "unchecked  whether this is the latest that the publisher signed",
        "Passed. Every copy of the text matches what the trusted publisher signed.",
    ]
    harness("verify", signed_pair, "--strict", "--source", "second")


@pytest.mark.slow
@pytest.mark.parametrize("harm", ["change", "remove"])
def test_harm_to_any_kind_of_file_is_named(mirror, harm):
    chance = random.Random(harm)
    for file in one_of_each_kind(mirror, chance):
        path, good = mirror / file, (mirror / file).read_bytes()
        if harm == "change":
            at = chance.randrange(len(good) or 1)
            path.write_bytes(good[:at] + bytes([(good or b"x")[at] ^ 1]) + good[at + 1 :])
        elif file.startswith(".harness/"):
            continue  # The build's own notes are no part of the site, and many hosts drop them.
        else:
            path.unlink()
        assert f"dist/{file}" in harness("verify", "--strict", status=1), file
        path.unlink(missing_ok=True)
        path.write_bytes(good)


def test_a_file_added_beside_any_kind_is_named(mirror):
    added = {f"dist/{file}.copy" for file in one_of_each_kind(mirror, random.Random(0))}
    for name in added:
        shutil.copy(name.removesuffix(".copy"), name)
    result = verify_site(Folder(Path("dist")))
    faulty = {fault.partition(": ")[0] for verdict in result.verdicts for fault in verdict.faults}
    assert added == faulty | set(result.unvouched)


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("sources/second/.well-known/harness.json", '"openapi":"https', '"openapi":"httpx'),
        (".well-known/harness.json", '"openapi":"https', '"openapi":"httpx'),
        ("sources/second/.well-known/harness.json", '"layout":"compact"', '"layout":"full"'),
        ("tables/build.json", '"base":"https://example', '"base":"https://sample'),
    ],
)
def test_a_wrong_setting_is_named_before_its_consequences(mirror, path, old, new):
    edit(mirror / path, old, new)
    assert f"FAIL       dist/{path}: " in harness("verify", status=1)


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("tables/search/places-0.json", "{}"),
        ("openapi.json", '{"openapi":"3.1.0"}'),
        ("llms.txt", ""),
        ("index.html", ""),
    ],
)
def test_an_emptied_file_is_wrong(mirror, trusted, path, content):
    write(mirror / path, content)
    assert f"FAIL       dist/{path}: not what this version writes" in harness("verify", *trusted, status=1)


def test_an_altered_script_is_wrong(mirror, trusted):
    script = next(mirror.glob("assets/js/chapter.*"))
    write(script, "alert(1)")
    write(mirror / "tables/assets.json", "{}")
    assert script.name in harness("verify", *trusted, status=1)


def test_an_added_file_is_named_and_fails_only_strictly(mirror):
    write(mirror / "CNAME", "example.org")
    output = harness("verify")
    assert "dist/CNAME: not vouched for" in output and "1 file that nothing vouches for" in output
    assert "dist/CNAME: not vouched for" in harness("verify", "--strict", status=1)


def test_an_owners_design_excuses_only_what_it_makes(corpus):
    write("templates/pages/home.html", '{% extends "default/pages/home.html" %}{% block footer %}Ours{% endblock %}')
    write("templates/assets/custom.css", "body { background: url(icon.svg) }")
    write("templates/assets/icon.svg", "<svg/>")
    harness("build")
    unvouched = verify_site(Folder(Path("dist"))).unvouched
    assert sorted(re.sub(r"\.\w{10}\.", ".", name) for name in unvouched) == [
        "dist/assets/css/custom.css",
        "dist/assets/svg/icon.svg",
        "dist/index.html",
    ]
    harness("verify", "--strict")
    Path("templates").rename("elsewhere")
    harness("verify")
    edit("dist/storage/index.html", "<h1>", "<h1>Our ")
    assert "dist/storage/index.html: not what" in harness("verify", status=1)


@pytest.mark.parametrize("tag", ["es", "es_MX"])
def test_an_owners_catalogue_excuses_only_pages_and_messages(corpus, tag):
    spanish = excerpt("jd.1")
    add_source(corpus, "es", replace(spanish, metadata=replace(spanish.metadata, language="es-MX")))
    write(f"templates/locale/{tag}.po", 'msgid "Read"\nmsgstr "A leer"\n')
    harness("build")
    unvouched = verify_site(Folder(Path("dist"))).unvouched
    table = f"dist/tables/messages/{tag.lower().replace('_', '-')}.json"
    assert {table, "dist/sources/es/index.html"} <= set(unvouched)
    assert set(unvouched.values()) == {f"made with the owner's own catalogue, 'locale/{tag}.po'"}
    harness("verify", "--strict")
    Path("templates").rename("elsewhere")
    harness("verify")
    edit("dist/robots.txt", "User", "user")
    assert "dist/robots.txt: not what" in harness("verify", status=1)


def test_a_chapter_in_a_design_of_its_own(corpus):
    main = "<h1>{{ name }}, chapter {{ chapter.n }}</h1><p>Welcome.</p><div>\n  {{ text | indent }}\n</div>"
    write("templates/pages/chapter.html", main)
    harness("build")
    harness("verify", "--strict")
    Path("templates").rename("elsewhere")
    assert "the owner's own template, 'pages/chapter.html'" in harness("verify")


def test_an_export_that_another_zlib_packed(corpus, monkeypatch):
    with monkeypatch.context() as other:
        other.setattr(discovery, "GZIP_LEVEL", 5)
        harness("build")
    harness("verify", "--strict")


@pytest.mark.slow
def test_an_edited_spelling_table_is_published_without_its_remarks(corpus):
    for rows in ("saith\tsays\n", "hath\thas\n"):
        write(corpus / "kjv-small/spelling.tsv", f"# Private\n{rows}")
        harness("build")
        with gzip.open("dist/exports/kjv-small.jsonl.gz") as export:
            assert json.loads(export.readline())["spelling"] == rows
    harness("verify", "--strict")


@pytest.mark.slow
def test_a_url_is_sampled_unless_all_is_asked_for(mirror):
    with servers.plain(mirror) as url:
        assert re.search(r"\d+ files outside the sample \(--all", harness("verify", url))
        whole = harness("verify", url, "--all")
        assert re.search(r"Fetching (\d+) files.*confirmed  \1 of \1 files", whole, re.DOTALL)
        edit(mirror / "api/v1/proofs/jn.3.17", "{", "{ ")
        assert f"{url}/api/v1/proofs/jn.3.17: not what" in harness("verify", url, "--all", status=1)


@pytest.mark.parametrize("source", ["kjv-small", "muestra"])
def test_one_source_of_several_passes_a_strict_check(layouts, source):
    harness("verify", layouts[1], "--strict", "--source", source)
