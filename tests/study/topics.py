"""A publisher's own table of topics."""

from tests.sites import harness

TABLE = """Topic,Reference,Score
Being alone,Psalm 23:4,3
Being alone,John 3:16-17,9
Being alone,Ruth 1:16,5
God's <b>sleep</b>,Psalm 3:5,1
"""


def add(corpus, table=TABLE):
    path = corpus.parent / "topics.csv"
    path.write_text(table, "utf-8")
    return harness("layer", "add", "topics", path, "--credit", "Our list", "--license", "CC0", "--corpus", corpus)
