"""What a quotation check costs the JavaScript resolver: python -m benchmarks.quote"""

import random
import shutil
import sys
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from benchmarks.measure import HARNESS, run, verdict, workspace
from benchmarks.search import HEAVY
from benchmarks.serving import javascript
from generator import bundled
from generator.store import folder

SAMPLES, OTHER_EDITIONS = 20, 8


def target(text: str, ref: str = "") -> str:
    return f"/api/v1/quote?{urlencode({'text': text[:2000], 'ref': ref})}"


def typical_cases(verses: dict[str, str]) -> dict[str, list[str]]:
    sample = random.Random(1611).sample(list(verses.items()), SAMPLES)
    return {
        "a verse, rightly cited": [target(text, ref) for ref, text in sample],
        "a verse, wrongly cited": [target(text, "John 3:16") for _, text in sample],
        "a verse with a word added": [target(text.replace(" ", " truly ", 1), ref) for ref, text in sample],
    }


def worst_cases(verses: dict[str, str]) -> dict[str, str]:
    psalm = " ".join(text for ref, text in verses.items() if ref.startswith("ps.119."))
    scattered = " ".join(max(text.split(), key=len) for text in list(verses.values())[::150])
    return {
        "2,000 characters, exact": target(psalm, "Psalm 119"),
        "2,000 characters, altered": target(psalm.replace("thy", "your"), "Psalm 119"),
        "2,000 characters, shuffled": target(" ".join(random.Random(1).sample(psalm.split(), 450)), "Psalm 119"),
        "scattered rare words": target(scattered, "Psalms"),
        "unknown words": target(" ".join(f"vnq{n}oure" for n in range(250)), "Psalm 119"),
        "the commonest words": target(f"{HEAVY[0]} " * 30, "Psalm 119"),
        "the commonest words and ellipses": target("the … and … of … to … that … in … " * 60, "Psalms"),
        "one word 500 times": target("thy " * 500, "Psalm 119"),
        "numbers and ellipses": target("119 … " * 333, "Psalm 119"),
    }


def corpus_of_several(work: Path) -> Path:
    """More editions than a check will read. Each has the Psalms, where the worst cases are."""
    corpus = shutil.copytree(bundled.CORPUS, work / "corpus")
    whole = folder.read_edition(corpus / "kjv-1769")
    psalms = [(ref, text) for ref, text in whole.verses() if ref.startswith("ps.")]
    (work / "psalms.tsv").write_text("".join(f"{ref}\t{text}\n" for ref, text in psalms), "utf-8")
    for n in range(OTHER_EDITIONS):
        facts = ("--name", f"Psalter {n}", "--language", "en", "--license", "Public domain")
        run(*HARNESS, "ingest", f"psalter-{n}", work / "psalms.tsv", "--corpus", corpus, *facts)
    return corpus


def main() -> bool:
    verses = dict(folder.read_edition(bundled.CORPUS / "kjv-1769").verses())
    typical, worst = typical_cases(verses), worst_cases(verses)
    with workspace() as work:
        run(*HARNESS, "build", "--corpus", corpus_of_several(work), "--out", work / "dist", "--layout", "compact")
        results = {name: javascript(work / "dist", *targets) for name, targets in typical.items()}
        results |= {name: [each] for name, each in zip(worst, javascript(work / "dist", *worst.values()), strict=True)}
    for name, found in results.items():
        warm, cold, reads = (median(each[key] for each in found) for key in ("warm", "cold", "reads"))
        print(f"{name:<38}{warm:6.1f} ms warm{cold:6.1f} ms cold{reads:4.0f} reads")
    every = [each for found in results.values() for each in found]
    met = [
        verdict("the slowest check: cold, CPU ms", max(each["cold"] for each in every), most=35),
        verdict("most subrequests", max(each["reads"] for each in every), most=50),
    ]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
