"""Opens and checks every source, and keeps only their outlines."""

from functools import partial

from generator.errors import InputError
from generator.output import workers
from generator.scripture.edition import Edition
from generator.site import plan, urls
from generator.site.model import Site, Source, describe
from generator.store import corpus
from generator.store.registry import Entry, Registry


def survey(listed: Registry, base_url: str | None, layout: str | None) -> Site:
    base = urls.base_url(base_url or listed.settings.base_url or urls.LOCAL)
    default = corpus.default_source(listed)
    others = [entry for entry in listed.entries.values() if entry.id != default and corpus.has_text(listed, entry)]
    if listed.entries.get("kjv") in others and default.startswith("kjv"):
        raise InputError(
            f"The source kjv and the default, {default}, both need /exports/kjv.txt. Make kjv the default."
        )
    # The default is rendered first, so it is read here, where its text can be kept for that.
    source, edition = _outline(listed, layout, listed.entry(default))
    plan.offer(source, edition)
    calls = [partial(_outline_alone, listed, layout, entry) for entry in others]
    cores = workers.cores() if len(others) > 1 and source.count > workers.FEW_VERSES else 1
    sources = (source, *sorted(workers.run(calls, cores), key=lambda other: other.id))
    registered = tuple(entry for entry in listed.entries.values() if entry.status == "registered")
    return Site(base, listed.settings, sources, registered, corpus.templates_of(listed.folder))


def _outline(listed: Registry, layout: str | None, entry: Entry) -> tuple[Source, Edition]:
    edition = corpus.open_source(listed, entry.id)
    compact = (entry.layout or layout or listed.settings.layout) == "compact"
    default = entry.id == listed.default
    return describe(entry.id, edition, pinned=entry.status == "pinned", default=default, compact=compact), edition


def _outline_alone(listed: Registry, layout: str | None, entry: Entry) -> Source:
    return _outline(listed, layout, entry)[0]
