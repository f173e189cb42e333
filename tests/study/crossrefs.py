"""A small table of cross references, for the excerpts in tests/sites.py."""

from tests.sites import harness

TABLE = """From Verse\tTo Verse\tVotes
John.3.16\tPs.23.1-Ps.23.6\t7
John.3.16\tJude.1.21\t40
John.3.16\tRom.5.8\t90
John.3.16\tJohn.3.36\t7
John.3.16\tPs.23.4\t-2
John.3.17\tJohn.3.16\t0
3John.1.15\tJohn.3.1\t3
"""
CREDIT = ("--credit", "The Test Society", "--license", "CC0")
ATTRIBUTION = "The Test Society. Licence: CC0."
EXPORT = "exports/layer--crossrefs.txt"


def add(corpus, table=TABLE, *flags, status=0):
    (file := corpus.parent / "table.txt").write_text(table, encoding="utf-8", newline="")
    return harness("layer", "add", "crossrefs", file, "--corpus", corpus, *CREDIT, *flags, status=status)
