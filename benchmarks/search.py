"""What a search costs the JavaScript resolver: python -m benchmarks.search"""

import random
import re
import sys
from statistics import median, quantiles
from urllib.parse import quote

from benchmarks.measure import HARNESS, run, verdict, workspace
from benchmarks.serving import javascript
from generator import bundled
from generator.store import folder

QUERIES = 100
COMMON = ("the", "the*", "jer*", '"and the lord said"', "prodigal son", "verses about love", "Joseph in Egypt")
HEAVY = (
    "the and of to that in he shall unto for i his a lord they be is him not them",
    "Aaron Balaam Caleb David Elijah Festus Gideon Haman Isaac Jacob Korah Laban Moses Noah Obed Paul Ruth Saul Uz Og",
    "the and of to that in he",
    '"of the" "and the" "in the" "to the" "shall be" "and he" "unto the" "that I" "it is" "they have"',
    "be have do say go come make take give see know eat bring speak hear send the and of man",
)


def three_words() -> list[str]:
    """Each is three words of a random verse, whatever they are, so "the" is as frequent as it is in the text."""
    rng = random.Random(1611)
    verses = [re.findall(r"\w+", text) for _, text in folder.read_edition(bundled.CORPUS / "kjv-1769").verses()]
    return [" ".join(rng.sample(words, 3)) for words in rng.sample([v for v in verses if len(v) > 2], QUERIES)]


def target(query: str, limit: int = 20) -> str:
    return f"/api/v1/search?q={quote(query)}&limit={limit}"


def main() -> bool:
    named = {query: target(query) for query in COMMON}
    named |= {f"{query[:16]} ({len(query.split())}), limit 100": target(query, 100) for query in ("Jerusalem", *HEAVY)}
    with workspace() as work:
        run(*HARNESS, "build", "--corpus", bundled.CORPUS, "--out", work / "dist", "--layout", "compact")
        sample = javascript(work / "dist", *map(target, three_words()))
        results = dict(zip(named, javascript(work / "dist", *named.values()), strict=True))
    typical = {key: median(each[key] for each in sample) for key in sample[0]}
    ninth = {key: quantiles([each[key] for each in sample], n=10)[-1] for key in sample[0]}
    for name, each in {"three words, median": typical, "three words, 90th percentile": ninth, **results}.items():
        times = f"{each['warm']:6.1f} ms warm{each['cold']:6.1f} ms cold"
        print(f"{name:<38}{times}{each['indexBytes'] / 1000:6.0f} KB of index{each['reads']:4.0f} reads")
    met = [
        verdict("three words: compressed index, KB", typical["indexBytes"] / 1000, most=200),
        verdict("three words: cold, CPU ms", typical["cold"], most=10),
        verdict("the slowest query: cold, CPU ms", max(each["cold"] for each in results.values()), most=50),
        verdict("most subrequests", max(each["reads"] for each in (*sample, *results.values())), most=50),
    ]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
