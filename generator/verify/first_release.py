"""Release 0.1 wrote other tables, so `verify` and `check` refuse its sites. `harness get` still proves their verses."""

from contextlib import suppress

from generator.errors import SiteError
from generator.fetch import shapes
from generator.fetch.mounts import mounts
from generator.fetch.reader import Reader, read_json
from generator.verify import hashes
from generator.verify.names import SITE_TABLE
from generator.verify.source import served_verses

ADVICE = "Its owner can build it again, which keeps its roots. `harness get` proves a passage from it as it is."


def built(reader: Reader) -> bool:
    with suppress(SiteError):
        return bool(read_json(reader, SITE_TABLE, shapes.Format)["format"] == 1)
    return False


def refusal(reader: Reader) -> SiteError:
    """It names the roots that the site's chapters give, which is as much as can still be checked."""
    found = []
    for mount in mounts(reader):
        leaves = [hashes.leaf(verse["ref"], verse["text"]) for verse in served_verses(reader, mount.prefix)]
        found.append(f"The chapters of {mount.source} give the root {hashes.root(leaves)}.")
    return SiteError(f"Release 0.1 built this site. {' '.join(found)} No other file was checked. {ADVICE}")
