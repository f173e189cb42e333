from hashlib import sha256

import pytest

from generator.model import merkle
from generator.model.canon import BOOKS
from generator.verify import hashes
from tests import outside
from tests.sites import kjv


def naive(level):
    if len(level) == 1:
        return level[0].hex()
    pairs = [level[i : i + 2] for i in range(0, len(level), 2)]
    return naive([sha256(pair[0] + pair[-1]).digest() for pair in pairs])


@pytest.mark.parametrize("size", range(1, 71))
def test_roots_and_every_path_agree_with_a_naive_fold(size):
    leaves = [merkle.leaf(f"gn.1.{n}", f"text {size}") for n in range(size)]
    root = naive(leaves)
    assert merkle.root(leaves) == hashes.root([leaf.hex() for leaf in leaves]) == root
    tree = merkle.levels(leaves)
    paths = merkle.sibling_paths(tree, 0, size)
    assert merkle.sibling_paths(tree, size // 3, size - size // 3) == paths[size // 3 :]
    for index, running in enumerate(leaves):
        path = paths[index]
        assert len(path) == (size - 1).bit_length()
        for k, sibling in enumerate(map(bytes.fromhex, path)):
            running = sha256(sibling + running if index >> k & 1 else running + sibling).digest()
        assert running.hex() == root


def test_the_canon_and_the_kjv_have_the_live_services_ids_and_counts():
    rows = [line.split("\t") for line in outside.data("canon.tsv").read_text().splitlines()[1:]]
    counts = {book: (len(held), sum(len(c.verses) for c in held)) for book, held in kjv().books.items()}
    assert rows == [list(map(str, (b.ordinal, b.id, b.name, b.testament, b.osis, b.usfm, *counts[b]))) for b in BOOKS]
