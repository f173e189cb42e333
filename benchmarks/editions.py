"""Rebuilds, many sources and ingest, each beside a cold build of one source: python -m benchmarks.editions"""

import os
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.measure import HARNESS, Run, count_files, forget_builds, run, typical, verdict, workspace
from generator import bundled
from generator.store import registry

ROUNDS = 7
LONGEST_VERSE = "et.8.9\t"


def build(corpus: Path, out: Path, *flags: str, cold: bool = False) -> Run:
    if cold:
        shutil.rmtree(out, ignore_errors=True)
        forget_builds()
    return run(*HARNESS, "build", "--corpus", corpus, "--out", out, *flags)


def in_turn(*cases: Callable[[], Run]) -> list[Run]:
    """The typical run of each."""
    rounds = [[case() for case in cases] for _ in range(ROUNDS)]
    return [typical(runs) for runs in zip(*rounds, strict=True)]


def stamps(out: Path) -> dict[Path, tuple[int, int]]:
    return {
        path: (status.st_mtime_ns, status.st_ino)
        for path in out.rglob("*")
        if not path.is_dir() and (status := path.stat())
    }


def touched(before: dict[Path, tuple[int, int]], out: Path) -> int:
    return len({path for path, _ in before.items() ^ stamps(out).items()})


def many_sources(work: Path) -> list[bool]:
    """A hundred compact sources beside one, and then one more."""
    corpus, out = Path(shutil.copytree(bundled.CORPUS, work / "many")), work / "out"
    root = registry.read(corpus).entry("kjv-1769").root

    def add_copy(n: int) -> None:
        shutil.copytree(corpus / "kjv-1769", corpus / f"copy-{n}")
        with (corpus / registry.FILE).open("a") as listed:
            listed.write(f'\n[sources.copy-{n}]\nstatus = "pinned"\nroot = "{root}"\n')

    one = typical([build(corpus, out, "--layout", "compact", cold=True) for _ in range(ROUNDS)])
    for n in range(99):
        add_copy(n)
    hundred = build(corpus, out, "--layout", "compact", cold=True)
    before = {path: stamp for path, stamp in stamps(out).items() if "foundation" in path.parts}
    add_copy(99)
    one_more, after = build(corpus, out, "--layout", "compact"), stamps(out)
    print(f"compact: one {one.seconds:.2f} s, a hundred {hundred.seconds:.0f} s, one more {one_more.seconds:.1f} s")
    return [
        verdict("100 sources / one: time", hundred.seconds / one.seconds, most=110),
        verdict("100 sources / one: memory", hundred.megabytes / one.megabytes, most=2),
        verdict("the 101st: others' reading pages touched", len(before.items() - after.items()), most=0),
    ]


def no_change(work: Path) -> list[bool]:
    out = work / "out"
    cold, unchanged = in_turn(partial(build, bundled.CORPUS, out, cold=True), partial(build, bundled.CORPUS, out))
    before = stamps(out)
    build(bundled.CORPUS, out)
    print(f"cold {cold.seconds:.2f} s, {cold.megabytes:.0f} MB; no change {unchanged.seconds:.2f} s")
    met = [
        verdict("no change: files touched", touched(before, out), most=0),
        verdict("no change / cold", unchanged.seconds / cold.seconds, most=0.25),
    ]
    build(bundled.CORPUS, out, "--layout", "compact")
    return [*met, verdict("compact: files", count_files(out), most=5000)]


def one_edit(work: Path) -> list[bool]:
    """A word is put at the start of a draft's longest verse: beside the pinned text, and then with the draft alone."""
    corpus, out = Path(shutil.copytree(bundled.CORPUS, work / "drafts")), work / "out"
    run(*HARNESS, "revise", "kjv-1769", "draft", "--corpus", corpus)

    def edit() -> Run:
        esther = corpus / "draft/17-et.tsv"
        esther.write_text(esther.read_text().replace(LONGEST_VERSE, f"{LONGEST_VERSE}And "))
        return build(corpus, out)

    def ratio() -> float:
        cold, edited = in_turn(partial(build, corpus, out, cold=True), edit)
        print(f"cold {cold.seconds:.2f} s; after an edit {edited.seconds:.2f} s")
        return edited.seconds / cold.seconds

    met, before = [verdict("an edit of a draft beside a pinned text / cold", ratio(), most=0.45)], stamps(out)
    edit()
    met.append(verdict("the edit: files touched", touched(before, out), most=60))
    shutil.rmtree(corpus / "kjv-1769")
    (corpus / registry.FILE).write_text('format = 1\ndefault = "draft"\n[sources.draft]\nstatus = "draft"\n')
    return [*met, verdict("an edit of a site's only text / cold", ratio(), most=0.75)]


def ten_sources(work: Path) -> list[bool]:
    corpus, out = Path(shutil.copytree(bundled.CORPUS, work / "ten")), work / "out"
    for n in range(9):
        run(*HARNESS, "ingest", f"copy-{n}", bundled.CORPUS / "kjv-1769", "--corpus", corpus)
    verify = partial(run, *HARNESS, "verify", "--strict", out)
    one, one_verified, ten, ten_verified = in_turn(
        partial(build, bundled.CORPUS, out, cold=True), verify, partial(build, corpus, out, cold=True), verify
    )
    print(f"verify: one source {one_verified.megabytes:.0f} MB, ten {ten_verified.megabytes:.0f} MB")
    return [
        verdict("ten sources / one: build", ten.seconds / one.seconds, most=11),
        verdict("ten sources / one: the build's memory", ten.megabytes / one.megabytes, most=1.5),
        verdict("ten sources / one: verify", ten_verified.seconds / one_verified.seconds, most=11),
    ]


def main() -> bool:
    with workspace() as work:
        met = [*no_change(work), *one_edit(work), *ten_sources(work), *many_sources(work)]
        if data := os.environ.get("HARNESS_TEST_DATA"):
            corpus = shutil.copytree(bundled.CORPUS, work / "ingested")
            ingest = run(*HARNESS, "ingest", "web", f"{data}/formats/web.usfm.zip", "--corpus", corpus)
            met.append(verdict("ingest of the tagged World English USFM, s", ingest.seconds, most=10))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
