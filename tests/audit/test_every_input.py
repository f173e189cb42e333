"""Whatever is done to a file that a build reads, the site stays the same or `verify --publisher` names the cause."""

import random
import re
from fnmatch import fnmatch

import pytest
from click.testing import CliRunner

from generator.cli import main
from tests.audit.sealed_site import build, sign_all
from tests.sites import BASE, harness, snapshot

pytestmark = pytest.mark.slow

CAUSES = {
    "corpus/sources.toml": "the site's (title|language|program_url|logo|menu|copyright)|the entry for",
    "corpus/*/source.toml": "edition's name|its (language|licence|provenance)|book names|aliases|numbering",
    "corpus/*/[0-9]*.tsv": None,
    "corpus/*/pin.json": None,
    "corpus/*/signatures.json": "is not signed",
    "corpus/*/supersedes.json": "what it supersedes",
    "corpus/*/notes.json": "the note uhCkk",
    "corpus/*/spelling.tsv": "the spelling table",
    "corpus/*/layers/markup.tsv": "the markup layer",
    "corpus/*/layers/words.tsv": "the words layer",
    "corpus/_layers/crossrefs.tsv": "the crossrefs layer",
    "corpus/_layers/lexicon.tsv": "the lexicon layer",
    "corpus/_layers/topics.tsv": "the topics layer",
    "corpus/*/layers/audio.tsv": "the audio layer",
    "corpus/*/pages/*.md": "the edition's own pages",
    "corpus/_layers/plans.tsv": "the plans layer",
    "content/*.md": "content/ and static/",
    "static/*.pdf": "content/ and static/",
    "templates/pages/*": "templates/pages/base.html",
    "templates/parts/*": "templates/parts/address.html",
    "templates/robots.txt": "templates/robots.txt",
    "templates/locale/*": "templates/locale/es.po",
    "templates/assets/*.css": "templates/assets/custom.css",
    "templates/assets/*.svg": "templates/assets/logo.svg",
    "templates/to-do.txt": None,
}
"""By kind of file, how `verify` names it. None where the build must refuse, or give the same site."""
ALWAYS_THERE = ("sources.toml", "source.toml", "[0-9]*.tsv", "pin.json", "signatures.json", "parts/*")
FOLDERS = ("corpus", "templates", "content", "static")
TRIES = 30


def inputs(home):
    found = (path for top in FOLDERS for path in (home / top).rglob("[!.]*") if path.is_file())
    return sorted(path.relative_to(home).as_posix() for path in found)


def choose(home, kind, chance):
    return home / chance.choice([file for file in inputs(home) if fnmatch(file, kind)])


def builds(home):
    arguments = ["build", "--corpus", home / "corpus", "--out", home / "dist", "--base-url", BASE]
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False).exit_code == 0


def assert_named(home, publisher, kind):
    assert CAUSES[kind], f"{kind} changed the site"
    said = harness("verify", home / "dist", "--publisher", publisher, status=1)
    assert re.search(f"^FAIL .*({CAUSES[kind]})", said, re.MULTILINE), said
    if not kind.endswith("signatures.json"):
        assert re.search(f"present state of .*({CAUSES[kind]})", build(home))


def test_each_file_of_the_site_is_of_a_known_kind(sealed):
    kinds = [*CAUSES, "static/*"]
    assert [file for file in inputs(sealed) if not any(fnmatch(file, kind) for kind in kinds)] == []


@pytest.mark.parametrize("kind", CAUSES)
def test_a_changed_file(sealed, copied, publisher, kind):
    """One letter or digit at a time, until a change both builds and shows."""
    chance, honest = random.Random(kind), snapshot(sealed / "dist")
    path = choose(copied, kind, chance)
    text = path.read_text("utf-8")
    places = [found.start() for found in re.finditer("[a-z1-9]", text)]
    for at in chance.sample(places, min(TRIES if CAUSES[kind] else 5, len(places))):
        other = chance.choice(sorted(set("123" if text[at].isdigit() else "abc") - {text[at]}))
        path.write_text(text[:at] + other + text[at + 1 :], "utf-8")
        if builds(copied) and snapshot(copied / "dist") != honest:
            assert_named(copied, publisher, kind)
            return
    is_signed_itself = kind.endswith(("signatures.json", "notes.json"))
    assert not CAUSES[kind] or is_signed_itself, "no change showed, so nothing was tested"


@pytest.mark.parametrize("kind", CAUSES)
def test_a_removed_file(sealed, copied, publisher, kind):
    choose(copied, kind, random.Random(kind)).unlink()
    if not builds(copied):
        assert kind.endswith(ALWAYS_THERE)
    elif snapshot(copied / "dist") != snapshot(sealed / "dist"):
        assert_named(copied, publisher, kind)
    else:
        assert not CAUSES[kind]


@pytest.mark.parametrize("kind", [kind for kind in CAUSES if CAUSES[kind] and not kind.endswith(ALWAYS_THERE)])
def test_an_added_file(copied, publisher, kind):
    path = choose(copied, kind, random.Random(kind))
    path.rename(aside := copied / "aside")
    sign_all(copied)
    aside.rename(path)
    build(copied)
    assert_named(copied, publisher, kind)
