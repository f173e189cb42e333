"""The build: corpus/ in, dist/ out."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TypedDict

from generator import cache as user_cache
from generator import fingerprint
from generator.errors import OutputError
from generator.output import receipts, workers
from generator.progress import Progress
from generator.protocol.shards import Shard
from generator.store import homes, key_safety, own_files, registry


class BuiltSource(TypedDict):
    id: str
    status: str
    verses: int
    prefix: str
    root: str
    publisher: str | None


@dataclass(frozen=True)
class Built:
    """What a build made: its `base` URL, the counts of `files`, `written` and `removed`, any `warnings`, and `sources`.

    Each source is a dict with its `id`, `status`, `verses`, `prefix`, `root` and `publisher`.
    """

    base: str
    sources: list[BuiltSource]
    """The default first."""
    files: int
    written: int = 0
    removed: int = 0
    warnings: Sequence[str] = ()


def build(
    corpus_folder: Path,
    out: Path,
    *,
    base_url: str | None = None,
    layout: str | None = None,
    progress: Progress | None = None,
    shard: Shard | None = None,
    deployed: Mapping[str, str] | None = None,
) -> Built:
    """`deployed` has the key of each source that a shard may skip, as an earlier one noted it."""
    progress = progress or Progress()
    with progress.step("compare"):
        listed, templates = registry.read(corpus_folder), homes.templates_of(corpus_folder)
        read = [corpus_folder, templates, *own_files.folders(corpus_folder)]
        _keep_apart(out, *read)
        key_safety.refuse_to_publish(read, out)
        own = own_files.read(homes.home_of(corpus_folder))
        program, texts = fingerprint.of_program(on_any_machine=bool(shard)), fingerprint.of_parts(corpus_folder)
        design = fingerprint.of_folder(templates) if templates else ""
        of_the_site = repr((program, design, texts, own.digest, base_url or None, layout))
        inputs, earlier = repr((of_the_site, shard, deployed, fingerprint.of_libraries())), receipts.load(out)
        if earlier.inputs == inputs and receipts.intact(out, earlier):
            return Built(**earlier.summary)

    # A build with nothing to do is spared these imports.
    from generator.build.pages import compiling

    compiled = user_cache.file(out, "templates") / f"{program[:16]}{design[:16]}"
    with (
        tempfile.TemporaryDirectory(prefix="harness-") as folder,
        compiling.ahead(listed, compiled),
        receipts.checked_ahead(out, earlier) as found_whole,
    ):
        from generator.build import jobs, load, sealing
        from generator.build.cache import EditionCache
        from generator.build.outlines import Outlines
        from generator.output.publish import publish
        from generator.protocol import addresses

        cache, outlines = EditionCache(Path(folder)), Outlines(out, program, texts)
        with progress.step("read"):
            site = load.load_site(listed, base_url, layout, cache, outlines=outlines, own=own)
            if fingerprint.of_parts(corpus_folder) != texts:
                raise load.changed_meanwhile(corpus_folder)
        with progress.step("plan"):
            planned = list(jobs.jobs(site, cache, program, design))
            share = None
            if shard:
                from generator.build import sharding  # A whole build is spared its imports.

                share = sharding.share(site, planned, shard, of_the_site, deployed or {})
            cores = workers.cores_for(sum(source.count for source in site.sources))
        done = publish(
            out,
            share.jobs if share else planned,
            earlier.jobs,
            last=addresses.DISCOVERY,
            cores=cores,
            progress=progress,
            found_whole=found_whole,
            stays=share.stays if share else lambda job: False,
        )
    sources = [
        BuiltSource(
            id=source.id,
            status=source.status,
            verses=source.count,
            prefix=source.prefix,
            root=source.root,
            publisher=source.records.publisher if source.records else None,
        )
        for source in site.sources
        if not share or source.id in share.note.built or (source.default and share.note.shard.has(None))
    ]
    files = sum(receipt.files for receipt in done.receipts.values())
    warnings = [warning for source in site.sources for warning in source.warnings] + sealing.warnings(site)
    unchanged = Built(site.base, sources, files, warnings=warnings)
    receipts.save(out, receipts.Memory(done.receipts, inputs, asdict(unchanged), (base_url, layout)))
    outlines.save()
    return replace(unchanged, written=done.written, removed=done.removed)


def _keep_apart(out: Path, *inputs: Path | None) -> None:
    for folder in inputs:
        if folder and out.resolve().is_relative_to(folder.resolve()):
            raise OutputError(f"{out} is inside {folder}, which the build reads. Choose another --out.")
