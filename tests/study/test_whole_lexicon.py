"""The whole lexicon, against counts that are taken from the publishers' files with none of our readers."""

import re
import zipfile
from collections import Counter

import pytest

from generator.features.lexicon import glosses
from tests import outside
from tests.resolver.asking import in_quickjs, searching
from tests.sites import load
from tests.study.whole import BYZANTINE, GREEK, HEBREW, TEXTS

pytestmark = pytest.mark.slow


def texts_of(source, ending):
    with zipfile.ZipFile(outside.data("study") / TEXTS[source]) as archive:
        return [archive.read(name).decode() for name in archive.namelist() if name.endswith(ending)]


def published(folder):
    packs = (load(folder / f"{name}.json") for name in load(folder / "index.json")["packs"])
    return {word_id: listed for pack in packs for word_id, listed in pack.items()}


def word_counts(dist, source):
    places = published(dist / "sources" / source / "tables/concordance")
    return Counter({word_id: len(" ".join(books.values()).split()) for word_id, books in places.items()})


def test_every_hebrew_number_has_the_count_of_the_files(whole_study):
    words, verses = Counter(), Counter()
    for text in texts_of(HEBREW, ".xml"):
        for verse in re.findall(r"<verse osisID.*?</verse>", re.sub(r"(?s)<note\b.*?</note>", "", text), re.S):
            lemmas = re.findall(r'<w [^>]*lemma="([^"]*)"', verse)
            ids = [f"H{number}" for lemma in lemmas for number in set(re.findall("[0-9]+", lemma))]
            words.update(ids)
            verses.update(set(ids))
    assert word_counts(whole_study.dist, HEBREW) == words
    paths = [f"/api/v1/lexicon/{word_id}?source={HEBREW}" for word_id in ("H430", "H853", "H3068")]
    for reply in in_quickjs(whole_study.dist, paths):
        assert (reply.json["count"], len(reply.json["refs"])) == (words[reply.json["id"]], verses[reply.json["id"]])


def test_the_kjv_has_the_entries_in_its_own_numbers(whole_study):
    paths = [f"/api/v1/lexicon/{word_id}" for word_id in ("H430", "H452", "G26", "G3588")]
    requests = [*paths, searching("H853", limit=100, offset=6000), searching("G26", limit=100)]
    replies = in_quickjs(whole_study.dist, [{"target": target, "failing": "no such file"} for target in requests])
    god, elijah, love = (reply.json for reply in replies[:3])
    assert god["refs"][0] == "gn.1.1"
    assert "ps.51.1" in god["refs"]
    assert elijah["refs"][-1] == "ml.4.5"
    assert "1co.13.13" in love["refs"]
    assert [hit["ref"] for hit in replies[-1].json["hits"]] == love["refs"][:100]
    assert max(len(reply.reads) for reply in replies) <= 49


def test_nearly_every_word_of_morphgnt_has_a_number(whole_study):
    lemmas = Counter(line.split()[6] for text in texts_of(GREEK, "morphgnt.txt") for line in text.splitlines())
    counts = word_counts(whole_study.dist, GREEK)
    assert (counts["G26"], counts["G3588"]) == (lemmas["ἀγάπη"], lemmas["ὁ"])
    assert counts.total() / lemmas.total() > 0.99
    assert word_counts(whole_study.dist, BYZANTINE)["G26"] == 116


def test_every_entry_is_plain_text(whole_study):
    entries = published(whole_study.dist / "tables/lexicon")
    assert Counter(word_id[0] for word_id in entries) == {"H": 8674, "G": 5523}
    assert [word_id for word_id, entry in entries.items() if not entry["gloss"]] == ["H3390"]
    assert [entries[word_id]["gloss"] for word_id in ("G746", "G3056", "H1984")] == ["beginning", "word", "praise"]
    assert entries["G3708"]["definition"].startswith("properly, to stare at")
    assert glosses.common().keys() <= entries.keys()
    assert not [text for entry in entries.values() for text in entry.values() if re.search(r"<\w|\s\s|^\s|:--", text)]
