"""Every one of OpenBible.info's cross references, read here from its own file, against the whole site's answers."""

import subprocess
import zipfile
from collections import defaultdict
from functools import cache

import orjson
import pytest

from generator.model.canon import BOOKS
from tests import outside
from tests.resolver import asking
from tests.sites import kjv
from tests.study.whole import HEBREW, KJV

pytestmark = pytest.mark.slow

ORDINALS = {book.osis: book.ordinal for book in BOOKS} | {book.id: book.ordinal for book in BOOKS}


@cache
def place(ref):
    book, chapter, verse = ref.split(".")
    return ORDINALS[book], int(chapter), int(verse)


@pytest.fixture(scope="module")
def published():
    """By verse, each (first, last, votes) that has no negative votes, with the most votes first."""
    archive = zipfile.ZipFile(outside.data("study") / "openbible-cross-references.zip")
    by_verse = defaultdict(list)
    for line in archive.read("cross_references.txt").decode().splitlines()[1:]:
        verse, target, votes = line.split("\t")
        if int(votes) >= 0:
            ends = target.split("-")
            by_verse[place(verse)].append((place(ends[0]), place(ends[-1]), int(votes)))
    return {verse: sorted(targets, key=lambda target: -target[2]) for verse, targets in by_verse.items()}


@cache
def ends(passage):
    runs = passage.split(",")
    book, chapter, verse = place(runs[-1].partition("-")[0])
    closing = [int(n) for n in runs[-1].partition("-")[2].split(".") if n]
    return place(runs[0].partition("-")[0]), (book, *[chapter, verse][: 2 - len(closing)], *closing)


def test_every_one_is_served_for_the_kjv_in_order_of_votes_or_counted_as_left_out(whole_study, published):
    refs, served = {place(ref): ref for ref, _ in kjv().verses()}, 0
    # The KJV has the table's 3 John 1:15 in verse 14. One range ends there too.
    published = dict(published)
    published[64, 1, 14] = sorted(published[64, 1, 14] + published.pop((64, 1, 15)), key=lambda row: -row[2])
    verses = list(published.keys() & refs.keys())
    command = [outside.node(), outside.NODE_HOME / "every-crossref.js", whole_study.dist]
    rows = orjson.loads(subprocess.check_output(command, input=orjson.dumps([refs[verse] for verse in verses])))
    for verse, (total, references) in zip(verses, rows, strict=True):
        expected = [(first, (64, 1, 14) if last == (64, 1, 15) else last, n) for first, last, n in published[verse]]
        assert [(*ends(ref), votes) for ref, votes in references] == expected, refs[verse]
        served += total
    left_out = sum(len(published[verse]) for verse in published.keys() - refs.keys())
    assert (served + left_out, left_out) == (344_799 - 1_229, 0)
    report = next(line for line in (whole_study.reports / "crossrefs").read_text().splitlines() if KJV in line)
    assert f"{served:,} served" in report
    assert " 0 left out" in report


def test_psalm_51_leads_to_the_right_verses_in_the_hebrew(whole_study, published, ask):
    paths = [f"/api/v1/crossrefs/ps.51{end}?all=1&source={HEBREW}" for end in ("", *(f".{n}" for n in range(1, 22)))]
    chapter, *verses = (reply.json for reply in ask(whole_study.dist, paths))
    assert chapter["verses"] == {str(n): each["total"] for n, each in enumerate(verses, 1) if each["total"]}
    # The Hebrew counts the title as two verses.
    assert [each["total"] for each in verses[:2]] == [0, 0]
    for n, answer in enumerate(verses[2:], 1):
        in_hebrew = [target for target in published[19, 51, n] if target[0][0] <= 39]
        assert [each["votes"] for each in answer["references"]] == [votes for _, _, votes in in_hebrew]
        for each, (first, last, _) in zip(answer["references"], in_hebrew, strict=True):
            if first[:2] == (19, 51):
                assert ends(each["ref"]) == ((19, 51, first[2] + 2), (19, 51, last[2] + 2))
    # "Create in me a clean heart" leads to Ezekiel's new heart. Psalm 69 also has its title as a verse.
    assert "ez.36.25-27" in [each["ref"] for each in verses[11]["references"]]
    assert ((19, 69, 16), (19, 69, 16)) in [target[:2] for target in published[19, 51, 1]]
    assert "ps.69.17" in [each["ref"] for each in verses[2]["references"]]


def test_the_busiest_passages_agree_in_both_engines_within_the_reads(whole_study, published):
    busiest = sorted(published, key=lambda verse: -len(published[verse]))[:5]
    paths = [f"/api/v1/resolve/127.{book}.{chapter}.{verse}/links?limit=500" for book, chapter, verse in busiest]
    paths += [f"/api/v1/crossrefs/{ref}?all=1" for ref in ("ps.119", "ps.119.1-176", "jn.3.16", "gn.1.1")]
    requests = [{"target": path + each, "failing": ""} for path in paths for each in ("", f"&source={HEBREW}")]
    replies = asking.in_node(whole_study.dist, requests)
    assert [each.body for each in replies] == [each.body for each in asking.in_quickjs(whole_study.dist, requests)]
    assert all(each.status == 200 for each in replies[::2])
    assert max(len(each.reads) for each in replies) <= 49
