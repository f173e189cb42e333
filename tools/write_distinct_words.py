"""Writes the words of the bundled KJV that the clients must not take for spellings of other words.

python -m tools.write_distinct_words
"""

import textwrap
from collections import defaultdict

from generator import bundled
from generator.features.search.language import likeness, words
from generator.store import folder

ALSO_OLD_SPELLINGS = {"bee", "bene", "blew", "borne", "diddest", "doest", "doeth", "dyed", "lien", "sion", "tel"}


def content() -> str:
    cutter, alike = words.Words(words.rules(english=True, old=False)), defaultdict(set)
    chunks = {chunk for _, text in folder.read_edition(bundled.CORPUS / "kjv-1769").verses() for chunk in text.split()}
    for word in {word for chunk in chunks for word in cutter.of_chunk(chunk)}:
        alike[likeness.outline(word)].add(word)
    confusable = {word for group in alike.values() if len(group) > 1 for word in group}
    return textwrap.fill(" ".join(sorted(confusable - ALSO_OLD_SPELLINGS)), 120) + "\n"


if __name__ == "__main__":
    likeness.DISTINCT_WORDS.write_text(content(), encoding="utf-8")
