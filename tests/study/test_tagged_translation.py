"""A whole translation that has both markup and tagged words."""

from pathlib import Path

import pytest

from tests import outside
from tests.sites import harness


@pytest.mark.slow
def test_the_tagged_world_english_is_compact_in_five_thousand_files():
    Path("corpus").mkdir()
    Path("corpus/sources.toml").write_text("format = 1\n")
    harness("ingest", "web", outside.data("formats/web.usfm.zip"), "--default")
    harness("build", "--layout", "compact")
    files = [path for path in Path("dist").rglob("*") if path.is_file() and ".harness" not in path.parts]
    assert any(path.parent == Path("dist/tables/words") for path in files)
    assert len(files) <= 5000
