"""Fuzzes the readers of `harness ingest`. Any exception but a refusal is a crash.

    pip install atheris
    python -m tools.fuzz_readers READER [-seed=1] [-max_total_time=60]

READER is one of SAMPLES, and the other arguments are libFuzzer's. The input of a crash is saved in the current folder.
"""

import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["generator"]):
    from generator.errors import InputError
    from generator.ingest import pipeline, report
    from generator.progress import Progress
    from generator.store import folder
    from generator.store.registry import Entry

CASES = Path(__file__).parent.parent / "tests/ingest/cases"
SAMPLES = {
    "json": ["*.json"],
    "table": ["*.csv", "*.tsv", "six-columns.txt"],
    "lines": ["*.txt"],
    "sqlite": ["*.db"],
    "usfm": ["*.usfm"],
    "xml": ["*.xml"],
    "usj": ["*.usj"],
    "theword": ["seed.tagged"],
    "mybible": ["seed.tagged"],
    "esword": ["seed.tagged"],
}
"""The files that each run starts from."""


MODULES = {
    "mybible": "CREATE TABLE info(name, value); CREATE TABLE verses(book_number DEFAULT 500, chapter, verse, text)",
    "esword": "CREATE TABLE Bible(Book DEFAULT 43, Chapter, Verse, Scripture)",
}
"""For these, each line of the input is a verse of such a database, as its tags are what is ours to read."""


def as_module(reader: str, content: bytes) -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(MODULES[reader])
        table, text = ("verses", "text") if reader == "mybible" else ("Bible", "Scripture")
        verses = enumerate(content.decode(errors="replace").split("\n"), 1)
        database.executemany(f"INSERT INTO {table}(chapter, verse, {text}) VALUES (1, ?, ?)", verses)
        return database.serialize()


def ingest(reader: str, content: bytes, folder_path: Path, other_inputs: list[str]) -> None:
    path = folder_path / ("input.nt" if reader == "theword" else "input")
    path.write_bytes(as_module(reader, content) if reader in MODULES else content)
    with suppress(InputError):
        choices = pipeline.Choices(books="all")
        edition, found = pipeline.ingest(Entry("fuzz"), [str(path), *other_inputs], choices, Progress())
        folder.files(edition, pinned=True)
        list(report.lines("fuzz", edition, found, pipeline.kjv()))


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in SAMPLES:
        sys.exit(f"Name a reader: {', '.join(SAMPLES)}.")
    program, reader, *options = sys.argv
    with tempfile.TemporaryDirectory() as temporary:
        samples, vref = Path(temporary, "samples"), Path(temporary, "vref.txt")
        samples.mkdir()
        for sample in (path for pattern in SAMPLES[reader] for path in CASES.glob(pattern)):
            (samples / sample.name).write_bytes(sample.read_bytes())
        vref.write_text("".join(f"GEN 1:{n}\n" for n in range(1, 5)))
        other_inputs = [str(vref)] if reader == "lines" else []
        atheris.Setup(
            [program, "-seed=1", "-max_total_time=60", "-timeout=10", *options, str(samples)],
            lambda content: ingest(reader, content, Path(temporary), other_inputs),
        )
        atheris.Fuzz()


if __name__ == "__main__":
    main()
