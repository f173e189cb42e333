"""Opens and checks every source, and keeps only their outlines."""

from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from generator import fingerprint
from generator.build import originals, succession
from generator.build.cache import EditionCache
from generator.build.model import FEW_SOURCES, Records, Site, SiteLayerOutline, Source, describe
from generator.build.outlines import Outlines
from generator.build.pages import assets
from generator.build.sealing import sign_again
from generator.errors import InputError
from generator.model import audio
from generator.model.edition import Edition
from generator.model.site_layers import SiteLayer
from generator.output import workers
from generator.protocol import addresses
from generator.protocol.feature import features
from generator.store import corpus, folder, homes, layers, own_files, site_layers
from generator.store.files import read_bytes
from generator.store.registry import Registry

_FEW_BYTES = 1_000_000
"""With less than this to read beside the largest source, starting workers costs more than it saves."""


@dataclass(frozen=True)
class _Reading:
    """All that reading a source depends on, besides its folder."""

    listed: Registry
    """With this source's entry alone."""
    source: str
    layout: str | None
    site_digests: dict[str, str]
    signed: bool


def load_site(
    listed: Registry,
    base_url: str | None,
    layout: str | None,
    cache: EditionCache,
    *,
    signed: bool = True,
    outlines: Outlines | None = None,
    own: own_files.OwnFiles | None = None,
    is_library: bool | None = None,
) -> Site:
    """With `signed` off, signatures are passed over, so that damaged ones can be made again.

    `own` is read from beside the corpus unless it is given. `is_library` is for a corpus that holds a part of a site.
    """
    base = addresses.base_url(base_url or listed.settings.base_url or addresses.LOCAL)
    default = corpus.default_source(listed)
    others = [entry for entry in listed.entries.values() if entry.id != default and corpus.has_text(listed, entry)]
    if listed.entries.get("kjv") in others and default.startswith("kjv"):
        raise InputError(
            f"The source kjv and the default, {default}, both need /exports/kjv.txt. Make kjv the default."
        )
    layer_files = site_layers.read_all(listed.folder)
    digests = {name: layer.digest for name, layer in layer_files.items()}
    # A new address changes every file, so no source is then left unread.
    addressed = replace(listed, settings=replace(listed.settings, base_url=base))
    alone = {entry.id: replace(addressed, entries={entry.id: entry}) for entry in (listed.entry(default), *others)}
    readings = [_Reading(alone[each], each, layout, digests if each == default else {}, signed) for each in alone]
    loaded = sorted(_load_sources(readings, cache, outlines), key=lambda source: (not source.default, source.id))
    sources = originals.with_examples(succession.link(loaded))
    registered = tuple(entry for entry in listed.entries.values() if entry.status == "registered")
    templates = homes.templates_of(listed.folder)
    described = {name: _outline_of(layer, cache) for name, layer in layer_files.items()}
    own = own or own_files.read(homes.home_of(listed.folder))
    site = Site(
        base, listed.settings, sources, registered, templates, assets.address_by_name(templates), described, own
    )
    site = replace(site, is_library=len(sources) > FEW_SOURCES if is_library is None else is_library)
    for each in features():
        if each.refuse_faults:
            each.refuse_faults(site)
    return site


def _outline_of(layer: SiteLayer, cache: EditionCache) -> SiteLayerOutline:
    cache.save_layer(layer)
    example, summary = next(layer.rows(), [""])[0], layer.kind.summary and layer.kind.summary(layer)
    return SiteLayerOutline(layer.digest, len(layer.content), layer.attribution, example, summary)


def _load_sources(readings: list[_Reading], cache: EditionCache, outlines: Outlines | None) -> list[Source]:
    known = {each.source: found for each in readings if outlines and (found := outlines.find(each.source, each))}
    sizes = {each.source: homes.size(each.listed.folder / each.source) for each in readings if each.source not in known}
    is_one_text = sum(sizes.values()) - max(sizes.values(), default=0) <= _FEW_BYTES
    if is_one_text and workers.are_forked():
        cache.keep_in_memory()
    # The largest start first, so that no core is left alone with one at the end.
    changed = sorted((each for each in readings if each.source in sizes), key=lambda each: -sizes[each.source])
    calls = [partial(_load_source, each, cache) for each in changed]
    loaded = known | {source.id: source for source in workers.run(calls, 1 if is_one_text else workers.cores())}
    if outlines:
        for each in readings:
            outlines.keep(loaded[each.source], each)
            if each.source in known:
                cache.save_reader(each.source, partial(_load_unchanged, each, outlines.texts[each.source]))
    return list(loaded.values())


def _load_unchanged(reading: _Reading, text: str, cache: EditionCache) -> None:
    home = reading.listed.folder / reading.source
    _load_source(reading, cache)
    if fingerprint.of_folder(home) != text:
        raise changed_meanwhile(home)


def changed_meanwhile(home: Path) -> InputError:
    return InputError(f"{home} changed while it was being read. Build again.")


def _load_source(reading: _Reading, cache: EditionCache) -> Source:
    listed, entry = reading.listed, reading.listed.entry(reading.source)
    edition = corpus.open_source(listed, entry.id)
    if reading.site_digests:  # A copy must hash its tree again, which a site with no such layer is spared.
        edition = replace(edition, site_layers=reading.site_digests)
    compact = listed.is_compact(entry.id, reading.layout)
    default = entry.id == listed.default
    source = describe(entry.id, edition, pinned=entry.status == "pinned", default=default, compact=compact)
    source = _with_layers_and_pages(source, edition)
    signatures = listed.folder / entry.id / folder.SIGNATURES
    is_signed = reading.signed and source.pinned and signatures.exists()
    if (notes := listed.folder / entry.id / folder.NOTES).exists():
        source, edition = _with_notes(notes, source, edition, is_signed=is_signed)
    cache.save_edition(source.id, edition)
    if is_signed:
        source = _with_records(signatures, cache, source, edition)
    spelling = listed.folder / entry.id / folder.SPELLING
    return replace(source, spelling=spelling) if spelling.exists() else source


def _with_layers_and_pages(source: Source, edition: Edition) -> Source:
    digests = {name: layer.digest for name, layer in edition.layers.items()}
    media = tuple(sorted(set(map(audio.origin, audio.urls(edition)))))
    source = replace(source, media=media, recordings=tuple(audio.local_files(edition)))
    pages = {name: sha256(text.encode()).hexdigest() for name, text in edition.pages.items()}
    return replace(source, layers=digests, pages=pages, warnings=tuple(layers.stale_warnings(source.id, edition)))


def _with_notes(path: Path, source: Source, edition: Edition, *, is_signed: bool) -> tuple[Source, Edition]:
    if not is_signed:
        warning = f"{path}: these notes are not published until {source.id} is pinned and signed."
        return replace(source, warnings=(*source.warnings, warning)), edition
    from generator.store import notes

    edition = notes.with_notes(path.parent, edition)
    return replace(source, notes=sha256(read_bytes(path)).hexdigest() if edition.notes else ""), edition


def _with_records(path: Path, cache: EditionCache, source: Source, edition: Edition) -> Source:
    # An unsigned site never imports the crypto library.
    from generator.records import notes
    from generator.store import signatures

    signed = signatures.read(path)
    chain = signatures.verify(path, signed, source.id, edition)
    cache.save_chain(source.id, chain)
    digest = sha256(b"".join(record.signature for record in chain.records)).hexdigest()
    head = chain.records[-1].hash.text
    notes_dna = notes.dna(source.id, source.digest).text
    records = Records(chain.dna.text, chain.publisher.text, chain.root.text, head, digest, notes_dna, signed.seal)
    warnings = source.warnings
    if changed := signatures.not_covered(signed, edition):
        warnings += (f"{path}: {sign_again(source.id, changed)}",)
    return replace(source, records=records, warnings=warnings)
