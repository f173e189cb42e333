"""Fuzzes the readers of `harness ingest`. Any exception but a refusal is a crash.

    pip install atheris
    python -m tools.fuzz_readers READER [-seed=1] [-max_total_time=60]

READER is one of SAMPLES, and the other arguments are libFuzzer's. The input of a crash is saved in the current folder.
"""

import sys
import tempfile
from contextlib import suppress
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
}
"""The files that each run starts from."""


def ingest(content: bytes, path: Path, other_inputs: list[str]) -> None:
    path.write_bytes(content)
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
            lambda content: ingest(content, Path(temporary, "input"), other_inputs),
        )
        atheris.Fuzz()


if __name__ == "__main__":
    main()
