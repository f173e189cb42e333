"""This checkout beside an earlier commit: python -m benchmarks.beside_a_release [COMMIT]

Each builds the KJV, serves it under wrk, and gets a verse. The earlier one is installed with its own libraries.
"""

import os
import random
import re
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import quote

from benchmarks.measure import HARNESS, forget_builds, run, verdict, workspace
from benchmarks.serving import load, serving, verse_files, verses
from generator import bundled

ROUNDS = 7
PORTS = {"now": 16113, "then": 16114}
PARSED = "references in lower case"
"""Only a verse's own `display` is served without the resolver. The rest pay for its interpreter."""


def install(commit: str, work: Path) -> list[object]:
    """The command that runs that commit's harness."""
    subprocess.run(["git", "-C", bundled.ROOT, "archive", "--output", work / "then.zip", commit], check=True)
    shutil.unpack_archive(work / "then.zip", work / "checkout")
    venv.create(work / "venv", with_pip=True)
    python = work / "venv/bin/python"
    subprocess.run([python, "-m", "pip", "install", "--quiet", work / "checkout"], check=True)
    return [python, "-m", "generator"]


def targets(dist: Path) -> dict[str, list[str]]:
    """For each kind of request, so many that no one answer is all that is measured."""
    rows, chance = verses(dist), random.Random(1611)
    chance.shuffle(rows)
    queries = [
        "+".join(chance.sample(words, 3)) for *_, text in rows if len(words := re.findall("[A-Za-z]+", text)) > 3
    ]
    return {
        "files": verse_files(dist),
        "typed references": [f"/api/v1/verses/{quote(display)}" for _, display, _ in rows],
        PARSED: [f"/api/v1/verses/{quote(display.lower())}" for _, display, _ in rows],
        "searches": [f"/api/v1/search?q={query}" for query in queries],
    }


def rate(work: Path, paths: list[str], name: str) -> float:
    """With more connections, a server would still be at work on slow requests in the other's turn."""
    return load(PORTS[name], work, paths, seconds=2, connections=4)[0]


def in_turn(measure: Callable[[str], float]) -> tuple[float, float]:
    """The medians of now and of then."""
    rounds = [(measure("now"), measure("then")) for _ in range(ROUNDS)]
    return median(now for now, _ in rounds), median(then for _, then in rounds)


def main(commit: str = "cf93610") -> bool:
    with workspace() as work:
        harness: dict[str, list[object]] = {"now": list(HARNESS), "then": install(commit, work)}
        os.chdir(work)

        def build(name: str) -> float:
            shutil.rmtree(name, ignore_errors=True)
            forget_builds()
            return run(*harness[name], "build", "--out", name).seconds

        now, then = in_turn(build)
        met = [verdict(f"a cold build, {now:.2f} s / {then:.2f} s", now / then, most=1)]
        now, then = in_turn(lambda name: run(*harness[name], "get", "John 3:16", "--from", name).seconds)
        met.append(verdict(f"harness get, {now:.2f} s - {then:.2f} s", now - then, most=0.1))

        with (
            serving([*harness["now"], "serve", "now", "--port", PORTS["now"]], PORTS["now"]),
            serving([*harness["then"], "serve", "then", "--port", PORTS["then"]], PORTS["then"]),
        ):
            for kind, paths in targets(work / "now").items():
                now, then = in_turn(partial(rate, work, paths))
                label = f"harnessd, {kind} a second, {now:,.0f} / {then:,.0f}"
                met.append(verdict(label, now / then, least=0.4 if kind == PARSED else 1))
        os.chdir(bundled.ROOT)
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
