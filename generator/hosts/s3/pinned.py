"""Whether a deploy would change or remove a pinned text that the bucket serves.

The objects themselves are asked, as they are the only record that every earlier or interrupted deploy has left. A
source's chapters hold all of its text and are sent first, so they speak for its verses and proofs too.
"""

from collections import defaultdict
from pathlib import Path

import orjson

from generator.errors import OutputError, some
from generator.hosts.s3 import objects
from generator.hosts.s3.bucket import Bucket, in_parallel
from generator.hosts.s3.objects import SiteObject
from generator.hosts.s3.upload import Changes
from generator.progress import Progress
from generator.protocol import addresses

_PINNED_BESIDE_THE_VERSES = ("title", "headings", "bridges", "prev", "next")
"""The rest of a chapter, such as its links and its book's name, may change with the site or with harness."""


def refuse_to_replace(bucket: Bucket, folder: Path, changes: Changes, progress: Progress) -> None:
    """Writes nothing."""
    sent = {each.key: each for each in changes.send if each.key in changes.ours}
    keys = [key for key in (*sent, *changes.remove) if objects.is_under(addresses.CHAPTERS, key)]
    # A change of layout removes only verses and proofs. One of them tells whether their source is pinned.
    keys += {
        addresses.source_of(key): key for key in changes.remove if objects.is_under(addresses.PROOFS, key)
    }.values()
    found = in_parallel(lambda key: _harm(bucket, folder, key, sent.get(key)), keys, "Comparing texts", progress)
    keys_by_harm = defaultdict(list)
    for key, harm in zip(keys, found, strict=True):
        if harm:
            keys_by_harm[harm].append(f"/{key}")
    if keys_by_harm:
        lines = "".join(f"  {harm} {some(paths, 3)}\n" for harm, paths in keys_by_harm.items())
        raise OutputError(
            f"{bucket.url} serves pinned text, which people may have cited and caches keep for a year.\n{lines}"
            "The live site is as it was. Keep each pinned source as it is, and publish another text under a new id. "
            "If you mean this change, deploy again with --replace."
        )


def _harm(bucket: Bucket, folder: Path, key: str, wanted: SiteObject | None) -> str | None:
    """What would become of the pinned text at this key. None if it stays, or is a draft's."""
    metadata = bucket.metadata(key)
    source, root = metadata.get(objects.SOURCE), metadata.get(objects.ROOT)
    if not root:
        return None
    if not wanted:
        return f"{source} would be removed from"
    if wanted.source != source:
        return f"{wanted.source} would take the place of {source}, the default source, at"
    if not wanted.root:
        return f"{source} would become a draft at"
    if wanted.root != root or _text(bucket.read(key)) != _text((folder / wanted.path).read_bytes()):
        return f"{source} would have another text at"
    return None


def _text(content: bytes) -> list[object]:
    try:
        chapter = orjson.loads(content)
        verses = [(verse["ref"], verse["text"]) for verse in chapter["verses"]]
        return [verses, *map(chapter.get, _PINNED_BESIDE_THE_VERSES)]
    except (ValueError, LookupError, TypeError):
        return [content]
