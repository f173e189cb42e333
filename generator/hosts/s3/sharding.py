"""Sends one shard to a bucket, and changes nothing that the live site serves.

An object at a new key goes straight there, as nothing leads to it yet. One that would replace another, or that says
what there is, waits in the pending folder. The last shard to finish then has publishing.py put those in place.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Set
from dataclasses import dataclass, replace
from functools import partial
from os.path import commonprefix
from pathlib import Path

from generator.hosts import deploy_folder
from generator.hosts.s3 import ledger, objects, stages, upload
from generator.hosts.s3.bucket import Bucket, in_parallel
from generator.hosts.s3.ledger import MAIN, PARTS, Ledger
from generator.hosts.s3.publishing import Pending, Plan
from generator.hosts.s3.upload import Changes
from generator.output import ledger as file_lists
from generator.output.shard_notes import ShardNote
from generator.progress import Progress
from generator.protocol import addresses
from generator.protocol.tables import SiteTable


@dataclass(frozen=True)
class Part:
    name: str
    build_key: str
    changes: Changes
    unchanged: int
    live: set[str]
    """Its keys that the bucket has."""


def compare(bucket: Bucket, folder: Path, site: SiteTable, note: ShardNote, progress: Progress) -> Iterator[Part]:
    """Writes nothing. The first shard also answers for the sources that the site no longer has."""
    known = set(ledger.parts(bucket))
    others = site["sources"].keys() - {site["default"]}
    keys = dict(note.built)
    if note.shard.has(None):
        keys |= dict.fromkeys([MAIN, *sorted(known - others)], "")
    lists = defaultdict(list)
    for name in file_lists.names(folder):
        lists[file_lists.source_of(name) or MAIN].append(name)

    def objects_of(name: str) -> dict[str, objects.SiteObject]:
        paths = file_lists.paths(folder, lists[name] if name == MAIN or name in others else [])
        return objects.of_files(site, filter(deploy_folder.is_public, paths))

    is_inherited = keys.keys() - known and bucket.etags(ledger.KEY)
    inherited = _by_part(ledger.read(bucket), others, objects_of(MAIN)) if is_inherited else {}
    for name, build_key in keys.items():
        wanted = objects_of(name)
        recorded = ledger.read(bucket, PARTS + name) if name in known else inherited.get(name, {})
        etags = _etags(bucket, {*wanted, *recorded}, progress)
        changes = upload.differences(bucket, folder, wanted, etags, recorded, progress)
        if wanted or recorded:
            yield Part(name, build_key, changes, len(wanted) - len(changes.send), set(etags))


def _by_part(whole: Ledger, others: Set[str], of_the_site: Container[str]) -> dict[str, Ledger]:
    """Shares out the record of a deploy that had no shards. The site writes a few files in a source's folder."""
    by_export = {addresses.export(source, ""): source for source in others}
    parts: dict[str, Ledger] = defaultdict(dict)
    for key, entry in whole.items():
        exported = (source for start, source in by_export.items() if key.startswith(start))
        source = next(exported, None) if key.startswith(addresses.EXPORTS) else addresses.source_of(key)
        parts[source if source and source in others and key not in of_the_site else MAIN][key] = entry
    return parts


def _etags(bucket: Bucket, keys: set[str], progress: Progress) -> dict[str, str]:
    """A bucket may have millions of objects, so only the folders of these are listed."""
    groups = defaultdict(list)
    for key in keys:
        groups[tuple(key.split("/", 2)[:2])].append(key)
    listings = in_parallel(bucket.etags, list(map(commonprefix, groups.values())), "Listing", progress)
    return {key: etag for listing in listings for key, etag in listing.items() if key in keys}


def stage(bucket: Bucket, folder: Path, pending: Pending, part: Part, progress: Progress) -> None:
    changes = part.changes
    waiting, fresh = list[objects.SiteObject](), list[objects.SiteObject]()
    for each in changes.send:
        (waiting if each.key in part.live or stages.announces(each.key) else fresh).append(each)
    entries: Ledger = {**changes.ours, **dict.fromkeys(each.key for each in changes.send)}
    ledger.write(bucket, entries, PARTS + part.name)
    send = partial(upload.send_object, bucket, folder)
    for batch in stages.in_stages(fresh, lambda each: each.key).values():
        sent = in_parallel(send, batch, f"Sending {part.name}", progress)
        entries.update(zip(_keys(batch), sent, strict=True))
    set_aside = [replace(each, key=pending.object(each.key)) for each in waiting]
    sent = in_parallel(send, set_aside, f"Staging {part.name}", progress)
    if fresh:
        ledger.write(bucket, entries, PARTS + part.name)
    fingerprints = dict(zip(_keys(waiting), (each.fingerprint for each in sent), strict=True))
    pending.add(Plan(part.name, part.build_key, fingerprints, changes.remove))


def _keys(listed: Iterable[objects.SiteObject]) -> list[str]:
    return [each.key for each in listed]
