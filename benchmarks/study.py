"""What the study layers add to a build, and cost the JavaScript resolver: python -m benchmarks.study"""

import os
import shutil
import sys
from pathlib import Path

from benchmarks.editions import build
from benchmarks.measure import HARNESS, count_files, run, typical, verdict, workspace
from benchmarks.serving import javascript
from generator import bundled

ROUNDS = {"compact": 3, "full": 2}
TEXTS = {"wlc-oshb": "hebrew-oshb.zip", "sblgnt-morphgnt": "greek-sblgnt-morphgnt.zip"}
LAYERS = {"crossrefs": ["openbible-cross-references.zip"], "lexicon": ["strongs-hebrew.zip", "strongs-greek.zip"]}

WORST_REQUESTS = [
    "/api/v1/crossrefs/jn.3.16",
    "/api/v1/crossrefs/ac.24.25?all=1",
    "/api/v1/crossrefs/ps.119",
    "/sources/wlc-oshb/api/v1/crossrefs/is.9.5?all=1",
    "/api/v1/resolve/127.44.26.18/links?limit=500",
    "/api/v1/words/gn.1.1",
    "/api/v1/words/ps.119",
    "/api/v1/words/1ch.6",
    "/api/v1/words/lk.1",
    "/api/v1/lexicon/H853",
    "/api/v1/lexicon/H3068",
    "/api/v1/lexicon/G3588",
    "/api/v1/search?q=H853&limit=100",
    "/api/v1/search?q=H6&limit=100",
    "/api/v1/search?q=G3588&limit=100&offset=3000",
]
"""The verses with most cross references, the longest chapters, and the commonest or most scattered words."""


def corpora(work: Path, data: Path) -> tuple[Path, Path]:
    """The KJV, the Hebrew and the Greek: without the study layers, and with them."""
    layered = Path(shutil.copytree(bundled.CORPUS, work / "layered"))
    for source, file in TEXTS.items():
        run(*HARNESS, "ingest", source, data / file, "--corpus", layered)
    plain = Path(shutil.copytree(layered, work / "plain"))
    for source in TEXTS:
        run(*HARNESS, "layer", "remove", "words", "--source", source, "--corpus", plain)
    for name, files in LAYERS.items():
        run(*HARNESS, "layer", "add", name, *(data / file for file in files), "--corpus", layered)
    return plain, layered


def builds(both: tuple[Path, Path], out: Path, layout: str) -> list[bool]:
    """It leaves the site with the layers in `out`."""
    pairs = [[build(corpus, out, "--layout", layout, cold=True) for corpus in both] for _ in range(ROUNDS[layout])]
    plain, layered = typical([pair[0] for pair in pairs]), typical([pair[1] for pair in pairs])
    print(f"{layout}: {plain.seconds:.2f} s, and with the layers {layered.seconds:.2f} s, {count_files(out):,} files")
    return [
        verdict(f"{layout}: with the layers / without", layered.seconds / plain.seconds, most=1.5),
        verdict(f"{layout}: the largest process, MB", layered.megabytes, most=500),
    ]


def main() -> bool:
    if not (data := os.environ.get("HARNESS_TEST_DATA")):
        print("The study layers were not measured: set HARNESS_TEST_DATA to the folder that has study/.")
        return True
    with workspace() as work:
        both, out = corpora(work, Path(data, "study")), work / "out"
        met = builds(both, out, "full") + builds(both, out, "compact")
        costs = javascript(out, *WORST_REQUESTS)
    for target, cost in zip(WORST_REQUESTS, costs, strict=True):
        print(f"{target:<52}{cost['warm']:6.1f} ms warm{cost['cold']:6.1f} ms cold{cost['reads']:4.0f} reads")
    met.append(verdict("the slowest request: cold, CPU ms", max(cost["cold"] for cost in costs), most=50))
    met.append(verdict("most subrequests", max(cost["reads"] for cost in costs), most=50))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
