"""A quick check that the verses of a site give its roots. `harness verify` is the thorough one."""

from hashlib import sha256

from generator.errors import SiteError
from generator.fetch import shapes
from generator.fetch.mounts import DISCOVERY, Mount, mounts
from generator.fetch.reader import Reader, read_json
from generator.verify import hashes
from generator.verify.source import served_verses


def check_roots(reader: Reader) -> list[Mount]:
    found = mounts(reader)
    for mount in found:
        if not _holds(reader, mount):
            raise SiteError(
                f"The files of {mount.source} do not give its root, {mount.root}. "
                "`harness verify` names the bad ones, and `harness build` restores them."
            )
    return found


def _holds(reader: Reader, mount: Mount) -> bool:
    discovery, verses = (
        read_json(reader, mount.prefix + DISCOVERY, shapes.Discovery),
        served_verses(reader, mount.prefix),
    )
    copies = [verses]
    if discovery["corpus"]["layout"] == "full":
        copies.append(
            [read_json(reader, f"{mount.prefix}api/v1/verses/{verse['ref']}", shapes.VerseText) for verse in verses]
        )
    roots = {hashes.root([hashes.leaf(verse["ref"], verse["text"]) for verse in copy]) for copy in copies}
    return roots | {discovery["corpus"]["merkleRoot"]} == {mount.root} and all(
        sha256(reader.read(f"{mount.prefix}exports/{name}") or b"").hexdigest() == export["sha256"]
        for name, export in discovery["exports"].items()
    )
