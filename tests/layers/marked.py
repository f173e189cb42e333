"""A small edition with every sort of mark."""

from dataclasses import replace

from generator.model.layer_types import with_layer
from generator.model.markup import MARKUP, Mark
from tests.sites import excerpt

MARKS = {
    "ps.23": [
        Mark(0, "note", 7, text="Or, a song"),
        Mark(1, "line", level=1),
        Mark(1, "divine", 4, 8),
        Mark(1, "line", 25, level=2),
        Mark(2, "note", 42, text='Hebrew, "pastures of grass"; <b>', anchor="green pastures"),
        Mark(2, "crossref", 42, text="Rev 7:17", targets="re.7.17 ez.34.14"),
    ],
    "jn.3": [Mark(16, "jesus", 2, 20)],
}


def plain():
    return replace(excerpt("ps.23", "jn.3", "jd.1"), layers={})


def marked():
    return with_layer(plain(), MARKUP, MARKS)
