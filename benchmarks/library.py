"""A thousand editions, beside five hundred and beside ten: python -m benchmarks.library"""

import csv
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from benchmarks.editions import build, stamps
from benchmarks.measure import HARNESS, Run, run, verdict, workspace
from generator import bundled
from generator.model import language_names
from generator.model.edition import Chapter
from generator.protocol.shards import Shard
from generator.resolver.binding import Resolver
from generator.resolver.folder import SiteFolder
from generator.resolver.messages import Request
from generator.store import folder

WHOLE_EVERY, LANGUAGES, SHARDS = 50, 700, 20
COMPACT = ("--layout", "compact", "--base-url", "https://example.org")
AS_LETTERS = str.maketrans("0123456789", "abcdefghij")
"""A number in a verse would make its text a draft."""
READ = "e0001"
"""A small edition that every size of library has."""


@dataclass(frozen=True)
class Library:
    home: Path
    steps: dict[str, Run]


def write_bibles(bibles: Path, count: int) -> None:
    """One in fifty is a whole Bible, and the rest are John 1 to 3. Each starts its chapters with its own word."""
    whole = folder.read_edition(bundled.CORPUS / "kjv-1769").chapters
    small = [chapter for chapter in whole if chapter.ref in ("jn.1", "jn.2", "jn.3")]
    rows = [line.split("\t") for line in language_names.TABLE.read_text("utf-8").splitlines() if line[0] != "#"]
    languages = ["en", *(row[0] for row in rows[:: len(rows) // LANGUAGES])]
    bibles.mkdir(parents=True, exist_ok=True)
    with (bibles / "translations.csv").open("w", encoding="utf-8", newline="") as file:
        catalogue = csv.writer(file)
        catalogue.writerow(["translationId", "title", "languageCode"])
        for n in range(count):
            source = f"e{n:04}"
            # Editions that share a language cost more, so each size of library has the same proportion of them.
            catalogue.writerow([source, f"Edition {n}", languages[n * LANGUAGES // 1000]])
            if not (path := bibles / f"{source}.txt").exists():
                chapters = small if n % WHOLE_EVERY else whole
                path.write_text("".join(_lines(each, source) for each in chapters), "utf-8")


def _lines(chapter: Chapter, source: str) -> str:
    verses = {**chapter.verses, 1: f"{source.translate(AS_LETTERS)} {chapter.verses[1]}"}
    return "".join(f"{chapter.book.usfm} {chapter.n}:{n} {text}\n" for n, text in verses.items())


def ingest(home: Path, count: int) -> Run:
    write_bibles(home / "bibles", count)
    return run(*HARNESS, "ingest", "--each", home / "bibles", "--corpus", home / "corpus")


def make(work: Path, count: int) -> Library:
    home = work / str(count)
    run(*HARNESS, "init", home, "--empty")
    steps = {"ingest": ingest(home, count), "build": build(home / "corpus", home / "dist", *COMPACT, cold=True)}
    steps["verify"] = run(*HARNESS, "verify", "--strict", home / "dist")
    for name, step in steps.items():
        print(f"{count:,} editions: {name} {step.seconds:.0f} s, {step.megabytes:.0f} MB")
    return Library(home, steps)


class _CountingFolder(SiteFolder):
    bytes_read = 0

    def read(self, path: str) -> bytes | None:
        content = super().read(path)
        self.bytes_read += len(content or b"")
        return content


def bytes_read(library: Library) -> dict[str, int]:
    """By a reader, and by a resolver that starts with nothing."""
    site = _CountingFolder(library.home / "dist")
    if Resolver(site).respond(Request("GET", f"/sources/{READ}/api/v1/verses/jn.3.16", "", {})).status != 200:
        sys.exit("The resolver did not give the verse.")
    page = library.home / f"dist/sources/{READ}/foundation/jn/3/index.html"
    return {"a verse request": site.bytes_read, "a chapter page": page.stat().st_size}


def one_more(library: Library, count: int) -> bool:
    home = library.home
    before = stamps(home / "dist/sources")
    seconds = ingest(home, count + 1).seconds, build(home / "corpus", home / "dist", *COMPACT).seconds
    print("one more: ingest {:.1f} s, build {:.1f} s".format(*seconds))
    touched = before.items() - stamps(home / "dist/sources").items()
    return verdict("one more: others' files touched", len(touched), most=0)


def project(work: Path, library: Library) -> None:
    """What a thousand whole Bibles would cost, from a library of twenty and from one shard of it."""
    home, ids = work / "whole", [f"e{n:04}" for n in range(0, 1000, WHOLE_EVERY)]
    (home / "bibles").mkdir(parents=True)
    for source in ids:
        shutil.copy(library.home / f"bibles/{source}.txt", home / "bibles")
    run(*HARNESS, "init", home, "--empty")
    steps = {"ingest": run(*HARNESS, "ingest", "--each", home / "bibles", "--corpus", home / "corpus")}
    steps["build"] = build(home / "corpus", home / "dist", *COMPACT, cold=True)
    steps["verify"] = run(*HARNESS, "verify", "--strict", home / "dist")
    empty = next(shard for n in range(2, 257) if not any(map((shard := Shard(n, 256)).has, ids)))
    reading = build(home / "corpus", home / "shard", *COMPACT, "--shard", str(empty), cold=True).seconds
    minutes = {name: each.seconds * 1000 / len(ids) / 60 for name, each in steps.items()}
    shared = reading * 1000 / len(ids) / 60
    files = [path for path in (library.home / f"dist/sources/{ids[1]}").rglob("*") if path.is_file()]
    objects = len(files) + sum(path.name == "index.html" for path in files)
    print("a thousand whole Bibles: " + ", ".join(f"{name} {each:.0f} min" for name, each in minutes.items()))
    print(f"  {sum(path.stat().st_size for path in files) / 1e6:.0f} GB in {len(files) / 1000:.1f} million files")
    print(f"  {objects / 1000:.1f} million requests to S3, which stores each page twice")
    print(f"  each of {SHARDS} shards: read the corpus {shared:.1f} min,", end=" ")
    print(f"build {(minutes['build'] - shared) / SHARDS:.1f} min, verify {minutes['verify'] / SHARDS:.1f} min")


def main() -> bool:
    with workspace() as work:
        ten, half, full = make(work, 10), make(work, 500), make(work, 1000)
        met = []
        for name, step in full.steps.items():
            met.append(verdict(f"1,000 editions / 500: {name}", step.seconds / half.steps[name].seconds, most=2.3))
            met.append(verdict(f"1,000 editions: {name}, MB", step.megabytes, most=500))
        few = bytes_read(ten)
        for name, size in bytes_read(full).items():
            # A library's page has one attribute more.
            met.append(verdict(f"{name}: bytes more than {few[name]:,} with ten", size - few[name], most=16))
        met.append(one_more(full, 1000))
        project(work, full)
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
