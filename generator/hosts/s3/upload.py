"""Makes a bucket hold a site: works out what differs, and then sends and removes only that."""

from dataclasses import dataclass
from functools import partial
from hashlib import md5
from pathlib import Path

from generator.errors import OutputError, some
from generator.hosts.s3 import ledger
from generator.hosts.s3.bucket import Bucket, in_parallel
from generator.hosts.s3.ledger import Ledger, Upload
from generator.hosts.s3.objects import ROOT, SOURCE, SiteObject, is_under
from generator.progress import Progress
from generator.protocol import addresses

FINGERPRINT = "harness-fingerprint"
"""Each object has this metadata, by which we know the uploads of a deploy that was killed."""


@dataclass(frozen=True)
class Changes:
    send: list[SiteObject]
    remove: list[str]
    recorded: Ledger
    ours: dict[str, Upload]
    """The objects that are in the bucket as we uploaded them."""


def compare(bucket: Bucket, folder: Path, objects: dict[str, SiteObject], progress: Progress) -> Changes:
    """Writes nothing. Refuses if a deploy would overwrite what someone else stored."""
    etags = bucket.etags()
    recorded = ledger.read(bucket) if ledger.KEY in etags else {}
    ours = {key: upload for key, upload in recorded.items() if upload and upload.etag == etags.get(key)}
    unsure = [key for key in etags if (key in recorded or key in objects) and not recorded.get(key)]
    for key, metadata in zip(unsure, in_parallel(bucket.metadata, unsure, "Checking", progress), strict=True):
        if FINGERPRINT in metadata:
            ours[key] = Upload(etags[key], metadata[FINGERPRINT])

    send, foreign = [], []
    for key, wanted in objects.items():
        if key not in etags:
            send.append(wanted)
            continue
        content = (folder / wanted.path).read_bytes()
        if key not in ours and etags[key] != md5(content, usedforsecurity=False).hexdigest():
            foreign.append(key)
        elif key not in ours or ours[key].fingerprint != wanted.fingerprint(content):
            send.append(wanted)
    if foreign:
        raise OutputError(
            f"{bucket.url} has objects that harness did not put there, where the site needs its own: {some(foreign)}. "
            "Move or delete them, or deploy under another prefix. Nothing was changed."
        )
    return Changes(send, sorted(ours.keys() - objects.keys()), recorded, ours)


def apply(bucket: Bucket, folder: Path, changes: Changes, progress: Progress) -> None:
    entries: Ledger = {**changes.ours, **dict.fromkeys(each.key for each in changes.send)}
    if entries != changes.recorded:
        ledger.write(bucket, entries)

    def send(stage: int, label: str) -> None:
        batch = [each for each in changes.send if _stage(each.key) == stage]
        uploads = in_parallel(partial(_upload, bucket, folder), batch, label, progress)
        entries.update(zip((each.key for each in batch), uploads, strict=True))

    send(_CHAPTERS, "Sending chapters")
    send(_FILES, "Sending files")
    send(_TABLES, "Sending tables")
    send(_SITE_TABLE, "Sending the site table")
    in_parallel(bucket.delete, changes.remove, "Removing", progress)
    for key in changes.remove:
        del entries[key]
    send(_SOURCE_DISCOVERY, "Announcing sources")
    send(_DISCOVERY, "Announcing the site")
    if changes.send or changes.remove:
        ledger.write(bucket, entries)


_CHAPTERS, _FILES, _TABLES, _SITE_TABLE, _SOURCE_DISCOVERY, _DISCOVERY = range(6)


def _stage(key: str) -> int:
    """Neither a resolver nor a client may read of a file that is yet to come. Chapters lead, as pinned.py asks them."""
    if is_under(addresses.CHAPTERS, key):
        return _CHAPTERS
    if key.endswith(addresses.DISCOVERY):
        return _DISCOVERY if key == addresses.DISCOVERY else _SOURCE_DISCOVERY
    if key == addresses.SITE_TABLE:
        return _SITE_TABLE
    return _TABLES if f"/{addresses.TABLES}" in f"/{key}" else _FILES


def _upload(bucket: Bucket, folder: Path, wanted: SiteObject) -> Upload:
    content = (folder / wanted.path).read_bytes()
    fingerprint = wanted.fingerprint(content)
    metadata = {FINGERPRINT: fingerprint, SOURCE: wanted.source}
    if wanted.root:
        metadata[ROOT] = wanted.root
    return Upload(bucket.put(wanted.key, content, wanted.type, wanted.cache, metadata), fingerprint)
