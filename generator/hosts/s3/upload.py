"""Makes a bucket hold a site: works out what differs, and then sends and removes only that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import md5
from pathlib import Path

from generator.errors import OutputError, some
from generator.hosts.s3 import ledger
from generator.hosts.s3.bucket import Bucket, in_parallel
from generator.hosts.s3.ledger import Ledger, Upload
from generator.hosts.s3.objects import ROOT, SOURCE, SiteObject
from generator.hosts.s3.stages import Stage, in_stages, in_turn
from generator.progress import Progress

FINGERPRINT = "harness-fingerprint"
"""Each object has this metadata, by which we know the uploads of a deploy that was killed."""


@dataclass(frozen=True)
class Changes:
    send: list[SiteObject]
    remove: list[str]
    recorded: Ledger
    ours: dict[str, Upload]
    """The objects that are in the bucket as we uploaded them."""
    of_shards: Sequence[str] = ()
    """The keys of the records that a deploy in shards left, whose place the whole site's record takes."""


def compare(bucket: Bucket, folder: Path, objects: dict[str, SiteObject], progress: Progress) -> Changes:
    """Writes nothing. Refuses if a deploy would overwrite what someone else stored."""
    etags = bucket.etags()
    recorded: Ledger = {}
    for key in (key for key in etags if key == ledger.KEY or key.startswith(ledger.PARTS)):
        recorded |= ledger.read(bucket, key)
    of_shards = [key for key in etags if key.startswith((ledger.PARTS, ledger.PENDING))]
    return replace(differences(bucket, folder, objects, etags, recorded, progress), of_shards=of_shards)


def differences(
    bucket: Bucket,
    folder: Path,
    objects: dict[str, SiteObject],
    etags: dict[str, str],
    recorded: Ledger,
    progress: Progress,
) -> Changes:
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
            "Move or delete them, or deploy under another prefix. The live site is as it was."
        )
    return Changes(send, sorted(ours.keys() - objects.keys()), recorded, ours)


def apply(bucket: Bucket, folder: Path, changes: Changes, progress: Progress) -> None:
    entries: Ledger = {**changes.ours, **dict.fromkeys(each.key for each in changes.send)}
    if entries != changes.recorded or changes.of_shards:
        ledger.write(bucket, entries)
    clear(bucket, changes.of_shards, progress)
    stages = in_stages(changes.send, lambda each: each.key)

    def send(stage: Stage) -> None:
        batch = stages[stage]
        uploads = in_parallel(partial(send_object, bucket, folder), batch, stage.label, progress)
        entries.update(zip((each.key for each in batch), uploads, strict=True))

    in_turn(send, lambda: in_parallel(bucket.delete, changes.remove, "Removing", progress))
    for key in changes.remove:
        del entries[key]
    if changes.send or changes.remove:
        ledger.write(bucket, entries)


def clear(bucket: Bucket, keys: Sequence[str], progress: Progress) -> None:
    """Remove what shards left. The marks that they are sent go first, as those vouch for the rest."""
    for are_marks in (True, False):
        in_parallel(
            bucket.delete, [key for key in keys if key.startswith(ledger.SENT) == are_marks], "Tidying", progress
        )


def send_object(bucket: Bucket, folder: Path, wanted: SiteObject) -> Upload:
    content = (folder / wanted.path).read_bytes()
    fingerprint = wanted.fingerprint(content)
    metadata = {FINGERPRINT: fingerprint, SOURCE: wanted.source}
    if wanted.root:
        metadata[ROOT] = wanted.root
    return Upload(bucket.put(wanted.key, content, wanted.type, wanted.cache, metadata), fingerprint)
