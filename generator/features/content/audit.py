"""An edition's own pages are there, and show no false verse. The rebuild compares the rest of them."""

from functools import partial

from generator.verify.chapters import check_page
from generator.verify.expected import Expected, page_of
from generator.verify.inspection import Inspection
from generator.verify.pages import shown


def check(inspection: Inspection, expected: Expected) -> None:
    for name in expected.header.get("pages", ()):
        check_page(inspection, f"{page_of(name)}/", partial(shown.quotation_faults, expected=expected))
        inspection.seen.add(page_of(name))
