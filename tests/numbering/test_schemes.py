import re
import zipfile

import pytest

from generator.model.canon import BOOKS
from generator.model.schemes import Place
from generator.protocol import numbering_tables
from generator.protocol.numbering import translate
from tests import outside
from tests.resolver.asking import in_both_engines, in_quickjs
from tests.sites import kjv
from tests.study.whole import HEBREW


@pytest.mark.parametrize(
    ("origin", "verse", "target", "expected"),
    [
        ("eng", (51, 0), "org", [(51, 1), (51, 2)]),
        ("eng", (116, 10), "lxx", [(115, 0), (115, 1)]),
        # Paratext's lines for these have sides of unequal length.
        ("rso", (115, 1), "org", [(116, 10)]),
        ("rso", (89, 6), "org", [(90, 5), (90, 6)]),
        ("rsc", (89, 1), "org", []),
        ("rsc", (89, 2), "eng", [(90, 1)]),
    ],
)
def test_titles_and_uneven_lines(origin, verse, target, expected):
    schemes = numbering_tables.table([])["schemes"]
    assert translate([Place("ps", *verse)], schemes[origin], schemes[target]) == [Place("ps", *n) for n in expected]


@pytest.mark.parametrize("origin", ["eng", "vul", "rsc", "rso"])
def test_a_verse_that_the_hebrew_lacks_is_not_given_its_neighbour(origin):
    schemes = numbering_tables.table([])["schemes"]
    for verse in (67, 68, 69, 73):
        assert translate([Place("ne", 7, verse)], schemes[origin], dict(schemes["eng"])) == [Place("ne", 7, verse)]
    hebrew = [translate([Place("ne", 7, verse)], schemes["org"], schemes[origin]) for verse in (67, 68, 72)]
    assert hebrew == [[Place("ne", 7, verse)] for verse in (67, 69, 73)]


def test_the_kjv_has_the_english_old_testament():
    fits = numbering_tables.fits(kjv())
    assert {fits[book.id] for book in BOOKS[:39]} == {("eng", (), None)}


def _ends(passage):
    """The first and last verse of a passage of one or two."""
    book, start, end = re.fullmatch(r"(\w+)\.(\d+\.\d+)(?:-(.+))?", passage).groups()
    end = end or start
    return {f"{book}.{start}", f"{book}.{end}" if "." in end else f"{book}.{start.split('.')[0]}.{end}"}


@pytest.mark.slow
def test_the_hebrew_agrees_with_its_own_verse_map(whole_study):
    archive, ids = outside.data("study/hebrew-oshb.zip"), {book.osis: book.id for book in BOOKS}
    rows = re.findall(
        r'wlc="(\w+)(\.\d+\.\d+)\S*" kjv="\w+(\.\d+\.\d+)', zipfile.ZipFile(archive).read("wlc/VerseMap.xml").decode()
    )
    pairs = [(ids[book] + english, ids[book] + hebrew) for book, hebrew, english in rows]
    assert "(org), judging by" in (whole_study.reports / HEBREW).read_text(encoding="utf-8")
    refs = [ref for ref, _ in kjv().verses()][:23145]
    replies = in_quickjs(whole_study.dist, [f"/api/v1/parallel/{ref}" for ref in refs])
    in_both_engines(whole_study.dist, [f"/api/v1/parallel/{ref}" for ref, _ in pairs[::5]])
    answers = zip(refs, (reply.json["editions"] for reply in replies), strict=True)
    found = {ref: each["ref"] for ref, editions in answers for each in editions if each["source"] == HEBREW}
    differing = [pair for pair in pairs if pair[1] not in _ends(found[pair[0]])]
    print(f"{len(pairs) - len(differing)} of {len(pairs)} agree; not {differing}")
    assert len(pairs) == 1978
    assert len(differing) <= len(pairs) / 100
    mapped = dict(pairs)
    moved = {ref: other for ref, other in found.items() if ref not in mapped and other != ref}
    # This Hebrew text lacks the verse, and its own 7:68 is the KJV's 7:69.
    assert moved == {"ne.7.68": None}
