"""The whole study site: the KJV, the Hebrew, two Greek texts and every layer, made by the commands that a user runs."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from generator import bundled
from tests import outside
from tests.sites import BASE, harness

KJV, HEBREW, GREEK, BYZANTINE = "kjv-1769", "wlc-oshb", "sblgnt-morphgnt", "byzantine-rp"
TEXTS = {HEBREW: "hebrew-oshb.zip", GREEK: "greek-sblgnt-morphgnt.zip", BYZANTINE: "greek-byzantine.zip"}
LAYERS = {"crossrefs": ["openbible-cross-references.zip"], "lexicon": ["strongs-hebrew.zip", "strongs-greek.zip"]}


@dataclass(frozen=True)
class WholeStudy:
    """Only read these folders, as all tests share them."""

    corpus: Path
    dist: Path
    """In the compact layout."""
    reports: Path
    """What each command printed, in a file named for its source or layer."""


def make(build_once):
    """The fixture `whole_study` gives this."""
    data = outside.data("study")

    def fill(home):
        corpus, reports = shutil.copytree(bundled.CORPUS, home / "corpus"), home / "reports"
        reports.mkdir()
        commands = {source: ["ingest", source, data / file] for source, file in TEXTS.items()}
        commands |= {name: ["layer", "add", name, *(data / file for file in files)] for name, files in LAYERS.items()}
        commands["build"] = ["build", "--out", home / "dist", "--base-url", BASE, "--layout", "compact"]
        for name, command in commands.items():
            (reports / name).write_text(harness(*command, "--corpus", corpus), encoding="utf-8")

    home = build_once("whole-study", fill)
    return WholeStudy(home / "corpus", home / "dist", home / "reports")
