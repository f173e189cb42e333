"""The header rules for the files that are not under a source's prefix. protocol/headers.py has the others."""

from generator.build.model import Site, Source
from generator.build.pages import assets
from generator.protocol import addresses
from generator.protocol.feature import features
from generator.protocol.headers import EXPORT_TYPES, IMMUTABLE, JSON, SHORT, TEXT
from generator.protocol.tables import HeaderRule


def table(site: Site) -> list[HeaderRule]:
    of_sources = [rule for source in site.sources for rule in _of_exports(site, source) + _of_records(source)]
    of_features = [rule for each in features() if each.site_rules for rule in each.site_rules(site)]
    return _of_site(site) + of_sources + of_features


def _rule(path: str, kind: str, cache: str, source: Source) -> HeaderRule:
    return {"path": path, "type": kind, "cache": cache, "source": source.id}


def _of_site(site: Site) -> list[HeaderRule]:
    kinds = sorted(set(map(assets.kind, site.assets)))
    rows = [(f"{addresses.ASSETS}{kind}/*", assets.TYPES[kind], IMMUTABLE) for kind in kinds]
    rows += [(addresses.SITEMAP.replace(".xml", "*"), "application/xml", SHORT), (addresses.ROBOTS, TEXT, SHORT)]
    rows += [
        (addresses.MANIFEST, "application/manifest+json", SHORT),
        (addresses.SERVICE_WORKER, assets.TYPES["js"], SHORT),
    ]
    rows += [(addresses.site_layer_export(name), TEXT, SHORT) for name in site.layers]
    return [_rule(*row, site.default) for row in rows]


def _of_exports(site: Site, source: Source) -> list[HeaderRule]:
    """Every export is also at the site's root, where the default source's may have a second name."""
    return [
        _rule(path, kind, SHORT, source)
        for suffix, kind in EXPORT_TYPES.items()
        for path in source.exports(suffix)
        if (path != addresses.export(source.id, suffix) if source.default else site.has_copies_for_each_source)
    ]


def _of_records(source: Source) -> list[HeaderRule]:
    """An action's hash covers its author. An entry's does not, so its record changes if another key signs it."""
    if not source.records:
        return []
    caches = {"uhCkk*": IMMUTABLE, "uhCEk*": SHORT}
    rows = [(route, start, cache) for route in ("record", "details") for start, cache in caches.items()]
    # A note may be withdrawn. Its rules are there before any note is, so that a host's config need not change for it.
    notes = [addresses.dht(source.records.notes_dna, route, "*") for route in ("record", "details")]
    return [_rule(path, JSON, SHORT, source) for path in notes] + [
        _rule(addresses.dht(source.records.dna, route, start), JSON, cache, source)
        for route, start, cache in (*rows, ("agent_activity", "*", SHORT))
    ]
