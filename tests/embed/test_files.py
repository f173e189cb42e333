"""What a build writes for the embed."""

import gzip
from dataclasses import replace
from pathlib import Path

import pytest

from generator.model import usual_names
from generator.model.edition import Edition
from tests.sites import add_source, edit, excerpt, harness, kjv, load


def test_a_draft_is_credited_as_one_in_its_own_language(corpus):
    edition = excerpt("jn.3")
    metadata = replace(edition.metadata, name="Prueba", language="es", license="unspecified")
    add_source(corpus, "prueba", Edition(metadata, edition.chapters), pinned=False)
    harness("build")
    credit = load("dist/sources/prueba/tables/credit.json")
    assert (credit["name"], credit["language"], credit["license"]) == ("Prueba (borrador)", "es", "")
    assert "Cargando" in Path("dist/sources/prueba/embed.js").read_text("utf-8")
    assert "Cargando" not in Path("dist/embed.js").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(("file", "old"), [("embed.js", "bible-ref"), ("tables/credit.json", "Public domain")])
def test_verify_notices_a_change(dist, file, old):
    edit(dist / file, old, "other")
    assert file in harness("verify", dist, status=1)


def test_an_owners_catalogue_does_not_reach_the_script(corpus):
    Path("templates/locale").mkdir(parents=True)
    Path("templates/locale/en.po").write_text('msgid "Loading…"\nmsgstr "Wait"\n', "utf-8")
    harness("build")
    assert "Wait" in Path("dist/tables/messages/en.json").read_text("utf-8")
    assert '"loading":"Loading…"' in Path("dist/embed.js").read_text("utf-8")


@pytest.mark.slow
def test_it_is_within_10_kb_with_the_names_of_any_language(corpus):
    first_chapters = tuple(chapters[0] for chapters in kjv().books.values())
    for language in usual_names.LANGUAGES:
        names = {book: name for name, book in reversed(usual_names.of(language))}
        metadata = replace(kjv().metadata, language=language, book_names=names)
        add_source(corpus, f"in-{language}", Edition(metadata, first_chapters), layout="compact")
    harness("build")
    sizes = {path.parent.name: len(gzip.compress(path.read_bytes(), 6)) for path in Path("dist").rglob("embed.js")}
    assert len(sizes) == len(usual_names.LANGUAGES) + 1
    assert max(sizes.values()) <= 10 * 1024, sizes
