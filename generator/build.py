"""The build: corpus/ in, dist/ out."""

from dataclasses import dataclass
from pathlib import Path

from generator import bundled, fingerprint
from generator.errors import InputError, OutputError
from generator.output import workers
from generator.output.publish import Written, publish
from generator.progress import Progress
from generator.site import plan, urls
from generator.site.model import Site, describe
from generator.store import corpus, registry
from generator.store.registry import Registry

# Below this many verses, starting workers costs more than it saves.
FEW_VERSES = 1000


@dataclass(frozen=True)
class Built:
    site: Site
    written: Written


def build(
    corpus_folder: Path,
    out: Path,
    *,
    base_url: str | None = None,
    layout: str | None = None,
    progress: Progress | None = None,
) -> Built:
    progress = progress or Progress()
    with progress.step("read"):
        listed = registry.read(corpus_folder)
        site = read_site(listed, base_url, layout)
        _keep_apart(out, corpus_folder, site.templates)
    with progress.step("plan"):
        jobs = list(plan.jobs(site, listed, fingerprint.of_program(site.templates)))
        cores = workers.cores() if sum(source.count for source in site.sources) > FEW_VERSES else 1
    return Built(site, publish(out, jobs, last=urls.DISCOVERY, cores=cores, progress=progress))


def read_site(listed: Registry, base_url: str | None, layout: str | None) -> Site:
    """Open and check every source, one at a time, and keep only their outlines."""
    base = urls.base_url(base_url or listed.settings.base_url or urls.LOCAL)
    default = corpus.default_source(listed)
    others = [e for e in listed.entries.values() if e.id != default and corpus.has_text(listed, e)]
    sources = []
    for entry in [*reversed(others), listed.entry(default)]:
        edition = corpus.open_source(listed, entry.id)
        compact = (entry.layout or layout or listed.settings.layout) == "compact"
        pinned = entry.status == "pinned"
        sources.append(describe(entry.id, edition, pinned=pinned, default=entry.id == default, compact=compact))
        if entry.id == default:
            plan.offer(sources[-1], edition)
        del edition
    if listed.entries.get("kjv") in others and default.startswith("kjv"):
        raise InputError(
            f"The source kjv and the default, {default}, both need /exports/kjv.txt. Make kjv the default."
        )
    registered = tuple(entry for entry in listed.entries.values() if entry.status == "registered")
    return Site(base, listed.settings, tuple(reversed(sources)), registered, overrides(listed.folder))


def overrides(corpus_folder: Path) -> Path | None:
    """The owner's templates/, which is beside their corpus/, or in the working folder if they use the bundled one."""
    home = Path.cwd() if corpus_folder == bundled.CORPUS else corpus_folder.absolute().parent
    folder = (home / "templates").resolve()
    return folder if folder.is_dir() and folder != bundled.TEMPLATES.resolve() else None


def _keep_apart(out: Path, *inputs: Path | None) -> None:
    for folder in inputs:
        if folder and out.resolve().is_relative_to(folder.resolve()):
            raise OutputError(f"{out} is inside {folder}, which the build reads. Choose another --out.")
