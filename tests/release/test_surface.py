"""Everything that the release offered is still offered. Additions are allowed."""

import shutil
from pathlib import Path

import pytest

from tests.release import frozen, surface
from tests.release.frozen import losses
from tests.sites import harness

OLD = frozen.surface()


def test_the_comparison_allows_additions_and_nothing_else():
    old = {"a": [{"b": 1}]}
    assert not list(losses(old, {"a": [{"b": 1, "c": 2}], "d": 3}))
    for new in ({}, {"a": []}, {"a": [{}]}, {"a": [{"b": 2}]}, {"a": [{"b": True}]}, {"a": [{"b": 1}, {"b": 1}]}):
        assert list(losses(old, new))


@pytest.mark.parametrize(
    ("section", "describe"),
    [("commands", surface.commands), ("settings", surface.settings), ("blocks", surface.template_blocks)],
)
def test_nothing_is_lost(section, describe):
    assert list(losses(OLD[section], describe())) == []


def test_commands_exit_and_print_as_they_did(site):
    assert list(losses(OLD["runs"], surface.runs(site))) == []


def test_templates_are_given_the_documented_variables():
    contexts = surface.template_contexts()
    every = {"site", "source", "path", "home", "urls", "ui_language"}
    assert contexts["pages/book.html"] >= every | {"book", "name", "chapters", "introduction"}
    assert contexts["pages/chapter.html"] >= every | {"book", "name", "chapter", "before", "after", "text", "notes"}


@pytest.mark.parametrize("kept", ["*", "base.html", "chapter.html"])
def test_its_templates_still_build_as_overrides(kept):
    shutil.copytree(frozen.CORPUS, "corpus")
    for path in frozen.unpack_templates("templates").rglob("*.*"):
        if not path.match(kept):
            path.unlink()
        elif path.name in ("base.html", "chapter.html"):
            path.write_text(path.read_text().replace("{% endblock %}", "<!-- mine -->{% endblock %}"))
    harness("build")
    pages = [path.read_text() for path in Path("dist/foundation/ps").rglob("*.html")]
    assert any("<!-- mine -->" in page and "Dos y tres." in page for page in pages)
    harness("verify")
