"""The pages of docs/reference/ that follow from the code. `make generated` writes them."""

from pathlib import Path

from generator import bundled
from tools.reference import addresses, books, calls, commands, limits, settings

NOTICE = "This page is generated from the code by `make generated`. Do not edit it."


def files() -> dict[Path, str]:
    pages = {}
    for module in (addresses, books, calls, commands, limits, settings):
        name = module.__name__.rpartition(".")[2]
        blocks = [f"# {module.TITLE}", NOTICE, *module.blocks()]
        pages[bundled.ROOT / f"docs/reference/{name}.md"] = "\n\n".join(filter(None, blocks)) + "\n"
    return pages
