import multiprocessing
import os
import random
import shutil
import subprocess
import time
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from generator import __version__, bundled
from generator.build.pages import compiling
from generator.build.pages.stencil import Stencils
from generator.model.edition import Metadata
from generator.output import ledger, receipts, workers
from generator.store import corpus as stored_corpus
from tests.output.killing import build_killed_at
from tests.sites import COMMAND, add_source, edit, excerpt, harness, load, sign, small_corpus, snapshot, stamps, write


def test_no_change_touches_no_file(corpus, monkeypatch):
    harness("build")
    before = stamps("dist")
    assert "(0 written, 0 removed)" in harness("build")
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("another-cache").absolute()))
    assert "(0 written, 0 removed)" in harness("build")
    assert stamps("dist") == before


def test_only_files_whose_bytes_change_are_touched(corpus):
    add_source(corpus, "draft", excerpt("jn.3", "jn.11", "jd.1"), pinned=False)
    harness("build")
    old, before = snapshot("dist"), stamps("dist")
    edit(corpus / "draft/43-jn.tsv", "Jesus wept.", "Jesus slept.")
    harness("build")
    touched = {path.relative_to("dist").as_posix() for path, now in stamps("dist").items() if before.get(path) != now}
    assert touched == {path for path, content in snapshot("dist").items() if old.get(path) != content}
    assert 10 < len(touched) <= 60


def watch_work(monkeypatch):
    """The sources that later builds read, and the jobs that they run."""
    done = SimpleNamespace(read=[], run=[])
    open_source, entry = stored_corpus.open_source, ledger.entry
    monkeypatch.setattr(stored_corpus, "open_source", lambda of, name: done.read.append(name) or open_source(of, name))
    monkeypatch.setattr(ledger, "entry", lambda job, paths: done.run.append(job) or entry(job, paths))
    return done


def test_an_edit_reads_one_source_and_renders_one_book(corpus, monkeypatch):
    add_source(corpus, "draft", excerpt("jn.11", "jd.1"), pinned=False)
    harness("build")
    work = watch_work(monkeypatch)
    edit(corpus / "draft/43-jn.tsv", "Jesus wept.", "Jesus slept.")
    harness("build")
    assert work.read == ["draft"]
    assert {"draft+api-jn", "draft+pages-jn"} <= set(work.run)
    assert not {"draft+api-jd", "draft+pages-jd", "api", "pages", "search", "overview"} & set(work.run)


def test_a_saved_design_renders_only_pages(corpus, monkeypatch):
    harness("build")
    work = watch_work(monkeypatch)
    Path("templates/assets").mkdir(parents=True)
    Path("templates/assets/custom.css").write_text("p { color: teal }")
    harness("build")
    assert sorted(work.run) == ["overview", "pages", "site", "translations"]
    harness("build", "--out", "clean")
    assert snapshot("dist") == snapshot("clean")


@pytest.mark.parametrize("age", [0, 3600], ids=["edited", "restored from a backup"])
def test_damage_of_the_same_size_is_mended_in_a_source_that_was_not_read(corpus, age):
    sign(corpus, "kjv-small")
    harness("build")
    whole = snapshot("dist")
    for path in (Path("dist/api/v1/verses/jn.3.16"), next(filter(Path.is_file, Path("dist/dht").rglob("*")))):
        path.write_bytes(path.read_bytes().swapcase())
        os.utime(path, (time.time() - age,) * 2)
    harness("build")
    assert snapshot("dist") == whole


def test_stencilled_pages_are_what_the_template_renders(corpus, monkeypatch):
    add_source(corpus, "draft", excerpt("ps.23", "ps.117", "jn.2", "jn.3", "jn.4", "jn.11", "jd.1"), pinned=False)
    harness("build")
    monkeypatch.setattr(Stencils, "render", lambda self, *page: self._render(*page))
    harness("build", "--out", "rendered")
    assert snapshot("dist") == snapshot("rendered")


@pytest.mark.slow
def test_a_new_version_is_a_change(corpus):
    """A copy of the program is edited in place, as an upgrade would edit it."""
    for folder in (bundled.PACKAGE, bundled.TEMPLATES, bundled.EDGE):
        shutil.copytree(folder, Path("program", folder.name))

    def build():
        subprocess.run([*COMMAND, "build"], check=True, env=os.environ | {"PYTHONPATH": "program"})

    build()
    edit("program/generator/__init__.py", f'"{__version__}"', '"99"')
    build()
    assert load("dist/health")["version"] == "99"
    edit("program/templates/robots.txt", "User-agent", "# Edited\nUser-agent")
    build()
    assert "# Edited" in Path("dist/robots.txt").read_text()
    edit("program/edge/router.js", "export ", "'Edited'; export ")
    build()
    assert any("'Edited';" in path.read_text() for path in Path("dist/assets").rglob("router.*.js"))


def change_something(pick, corpus, step):
    books, files = sorted(corpus.glob("draft/*.tsv")), sorted(stamps("dist"))
    book = pick.choice(books)
    lines = book.read_text().splitlines(keepends=True)
    match pick.randrange(9):
        case 0:
            book.write_text("".join(lines).replace(" the ", f" word{step} ", 1))
        case 1:
            book.write_text("".join(lines[1:]) + f"{book.stem[3:]}.{30 + step}.1\tA new chapter.\n")
        case 2 if len(books) > 1:
            book.unlink()
        case 3:
            add_source(
                corpus, f"s{step}", excerpt("ps.3"), pinned=pick.random() < 0.5, layout=pick.choice([None, "compact"])
            )
        case 4:
            rest = (corpus / "sources.toml").read_text().split("\n", 2)[2]
            default = pick.choice([path.name for path in sorted(corpus.iterdir()) if path.is_dir()])
            (corpus / "sources.toml").write_text(f'format = 1\ndefault = "{default}"\n{rest}')
        case 5:
            Path("templates").mkdir(exist_ok=True)
            Path("templates/llms.txt").write_text(f"Step {step}")
        case 6:
            pick.choice([path for path in files if ".harness" not in path.parts]).unlink()
        case 7:
            pick.choice([path for path in files if ".harness" not in path.parts]).write_text("damage")
        case _:
            shutil.rmtree("dist/api/v1/chapters", ignore_errors=True)


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_any_history_ends_as_a_clean_build_does(seed):
    pick, corpus = random.Random(seed), small_corpus(Path("corpus"), ["ps.23", "jd.1"])
    add_source(corpus, "draft", excerpt("ps.23", "jn.2", "jd.1"), pinned=False)
    harness("build")
    for step in range(12):
        change_something(pick, corpus, step)
        flags = pick.choice([[], [], [], ["--layout", "compact"], ["--base-url", "https://example.org/b"]])
        if pick.random() < 0.3 and build_killed_at(pick.randrange(1, 120), *flags):
            continue
        harness("build", *flags)
        harness("build", "--out", f"clean{step}", *flags)
        assert snapshot("dist") == snapshot(f"clean{step}")


def wait_for(path, text):
    deadline = time.monotonic() + 30
    while not (Path(path).exists() and text in Path(path).read_text()):
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.slow
def test_watch_survives_a_bad_save(corpus):
    add_source(corpus, "draft", excerpt("jn.11"), pinned=False)
    with open("log", "w") as log, subprocess.Popen([*COMMAND, "build", "--watch"], stderr=log) as watcher:
        try:
            wait_for("log", "Watching")
            edit(corpus / "draft/43-jn.tsv", "jn.11.35", "jn.11.34")
            wait_for("log", "appears twice")
            edit(corpus / "draft/43-jn.tsv", "jn.11.34\tJesus wept", "jn.11.35\tJesus slept")
            wait_for("dist/sources/draft/api/v1/verses/jn.11.35", "slept")
        finally:
            watcher.kill()


@pytest.mark.skipif(not workers.are_forked() or workers.cores() < 2, reason="it needs a forked worker on another core")
def test_files_that_are_looked_at_ahead(corpus, monkeypatch):
    """Only whole jobs are named, and none if another build may have changed them since."""
    monkeypatch.setattr(receipts, "MANY_FILES", 0)
    harness("build")
    out, honest = Path("dist"), snapshot("dist")
    edit("dist/api/v1/proofs/jn.3.16", "jn", "mk")
    memory, holds, looked = receipts.load(out), receipts.holds, multiprocessing.Semaphore(0)
    monkeypatch.setattr(receipts, "holds", lambda *given: (holds(*given), looked.release())[0])
    with receipts.checked_ahead(out, memory) as found_whole:
        assert all(looked.acquire(timeout=30) for _ in memory.jobs)
        assert memory.jobs.keys() - found_whole() == {"proofs"}
    with receipts.checked_ahead(out, memory) as found_whole:
        assert "(1 written, 0 removed)" in harness("build")
        assert found_whole() == set()
    assert snapshot("dist") == honest


def test_kept_bytecode_follows_a_catalogue(corpus, monkeypatch):
    monkeypatch.setattr(compiling, "_LONG_READ", 0)
    for word in ("Lectura", "Leer"):
        write("templates/locale/en.po", f'msgid "Read"\nmsgstr "{word}"\n')
        harness("build")
        assert f">{word}</a>" in Path("dist/foundation/jn/3.html").read_text("utf-8")


def test_a_new_version_of_the_stemmer_is_noticed(tmp_path, monkeypatch):
    corpus = small_corpus(tmp_path / "corpus", ["ps.3"])
    add_source(corpus, "es", replace(excerpt("ps.3"), metadata=Metadata("Biblia", language="es")))
    (tmp_path / "site-packages").mkdir()
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    harness("build")
    write(tmp_path / "site-packages/PyStemmer-99.dist-info/METADATA", "Name: PyStemmer\nVersion: 99\n")
    harness("build")
    assert load(Path("dist/tables/build.json"))["libraries"] == {"es": {"Snowball": "99"}}
