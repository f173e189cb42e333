"""Making corpora and sites, and looking at them."""

import json
import re
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

from click.testing import CliRunner

from generator import bundled
from generator.cli import main
from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition
from generator.store import folder

REPO = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "generator"]
BASE = "https://example.org"
ROOT_1769 = "32c0f0daf994e05826f13f7acee9450bf4cb631a11ce1e2916b4ff71cd38379a"
MARKUP = """</title><img src=x onerror="alert(1)">'&amp; {{ 7 }} <script>!</script>"""
SEED = "1611" * 16
"""A key for tests alone: anyone can sign with it."""
SMALL = ("gn.1", "ps.3", "ps.23", "ps.119", "jn.1", "jn.2", "jn.3", "jn.11", "jd.1")


def harness(*arguments, status=0):
    """Run a command and return all that it printed. A traceback fails the test."""
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@cache
def kjv():
    return folder.read_edition(bundled.CORPUS / "kjv-1769")


def excerpt(*refs):
    return Edition(kjv().metadata, tuple(chapter for chapter in kjv().chapters if chapter.ref in refs))


def add_source(corpus, source, edition, *, pinned=True, layout=None):
    (corpus / source).mkdir()
    for name, content in folder.files(edition, pinned=pinned).items():
        (corpus / source / name).parent.mkdir(exist_ok=True)
        (corpus / source / name).write_bytes(content)
    entry = f'status = "pinned"\nroot = "{edition.root}"\n' if pinned else 'status = "draft"\n'
    with (corpus / "sources.toml").open("a") as registry:
        registry.write(f'\n[sources."{source}"]\n{entry}' + (f'layout = "{layout}"\n' if layout else ""))


def small_corpus(corpus, refs=SMALL):
    corpus.mkdir()
    (corpus / "sources.toml").write_text('format = 1\ndefault = "kjv-small"\n\n[sources.geneva-1599]\n')
    add_source(corpus, "kjv-small", excerpt(*refs))
    return corpus


def sign(corpus, source, seed=SEED):
    """Returns the publisher."""
    key = corpus.parent / "test.key"
    key.write_text(seed)
    return re.search(r"uhCAk\S+", harness("sign", source, "--key", key, "--corpus", corpus))[0]


def configure(corpus, setting):
    edit(corpus / "sources.toml", "\n[sources", f"\n[site]\n{setting}\n[sources")


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def edit(path, old, new):
    """Replace text in a file, as an editor would: under a new inode."""
    path = Path(path)
    content = path.read_bytes()
    assert old.encode() in content
    path.unlink()
    path.write_bytes(content.replace(old.encode(), new.encode(), 1))


def load(path):
    return json.loads(Path(path).read_bytes())


def snapshot(top):
    """Every file's bytes and every folder, by relative path."""
    return {path.relative_to(top).as_posix(): path.is_file() and path.read_bytes() for path in Path(top).rglob("*")}


def stamps(top):
    return {path: (path.stat().st_mtime_ns, path.stat().st_ino) for path in Path(top).rglob("*") if path.is_file()}


def several_sources(corpus, refs=SMALL):
    """kjv-small, a pinned Spanish source with gaps and a bridge, and a draft. The pinned ones are signed."""
    small_corpus(corpus, refs)
    sample = folder.read_edition(REPO / "tests/frozen/format-1/sample")
    song = Chapter(BY_ID["so"], 1, {1: "El cántico de los cánticos."})
    names = {"ps": "Salmos", "so": "Cânticos", "jn": "요한1서"}
    metadata = replace(sample.metadata, book_names=names)
    add_source(corpus, "muestra", Edition(metadata, (sample.chapters[0], song, sample.chapters[1])))
    add_source(corpus, "draft", excerpt("jn.3", "jd.1"), pinned=False)
    for source in ("kjv-small", "muestra"):
        sign(corpus, source)
    return corpus
