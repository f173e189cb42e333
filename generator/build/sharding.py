"""Chooses the jobs of one shard. Every shard reads every source, so that each knows the same of the whole site."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import msgspec

from generator.build.files import build_table, discovery
from generator.build.model import Site
from generator.build.plans import key_of
from generator.output import ledger, shard_notes
from generator.output.files import Files
from generator.output.shard_notes import ShardNote
from generator.output.staging import Job
from generator.protocol import shards
from generator.protocol.shards import Shard


@dataclass(frozen=True)
class Share:
    jobs: list[Job]
    note: ShardNote
    stays: Callable[[str], bool]
    """Whether a job of this name is another shard's, whose files may be in the same folder."""


def share(site: Site, jobs: Sequence[Job], shard: Shard, inputs: str, deployed: Mapping[str, str]) -> Share:
    """`inputs` is a hash of all that the site is built from, and `deployed` has the key of each source to skip."""
    by_source = defaultdict(list)
    for job in jobs:
        by_source[ledger.source_of(job.name)].append(job.key)
    keys = {source: key_of(own) for source, own in by_source.items() if source and shard.has(source)}
    built = {source: key for source, key in keys.items() if deployed.get(source) != key}
    table = build_table.of_site(site)
    note = ShardNote(shard, key_of(inputs, shard.total, table["libraries"]), built, sorted(keys.keys() - built.keys()))
    # With these exports and the files that a site has once, `verify` can check the shard before it is deployed.
    chosen = [*built, *([site.default.id] if shard.has(None) else [])]
    shared = [source.id for source in site.shared]
    needed = shards.sources_needed(chosen, discovery.sources(site), shared, table)

    def is_run(job: Job) -> bool:
        return job.source in ("", *chosen) or (job.source in needed and job.name.rpartition("+")[2] == "exports")

    own = [*filter(is_run, jobs), Job(note.name, key_of(note), partial(_note_file, note))]
    of_others = {job.name for job in jobs if not shard.has(ledger.source_of(job.name))} - {job.name for job in own}

    def stays(name: str) -> bool:
        other = shard_notes.shard_of(name)
        return other.total == shard.total and other != shard if other else name in of_others

    return Share(own, note, stays)


def _note_file(note: ShardNote) -> Files:
    yield (shard_notes.path_of(note.name),), msgspec.json.encode(note)
