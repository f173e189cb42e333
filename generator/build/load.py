"""Opens and checks every source, and keeps only their outlines."""

from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from generator.build import originals, succession
from generator.build.cache import EditionCache
from generator.build.model import Records, Site, SiteLayerOutline, Source, describe
from generator.build.pages import assets
from generator.build.sealing import sign_again
from generator.errors import InputError
from generator.model.edition import Edition
from generator.output import workers
from generator.protocol import addresses
from generator.store import corpus, folder, layers, site_layers
from generator.store.files import read_bytes
from generator.store.registry import Entry, Registry

_FEW_BYTES = 1_000_000
"""With less than this to read beside the largest source, starting workers costs more than it saves."""


def load_site(
    listed: Registry, base_url: str | None, layout: str | None, cache: EditionCache, *, signed: bool = True
) -> Site:
    """With `signed` off, signatures are passed over, so that damaged ones can be made again."""
    base = addresses.base_url(base_url or listed.settings.base_url or addresses.LOCAL)
    default = corpus.default_source(listed)
    others = [entry for entry in listed.entries.values() if entry.id != default and corpus.has_text(listed, entry)]
    if listed.entries.get("kjv") in others and default.startswith("kjv"):
        raise InputError(
            f"The source kjv and the default, {default}, both need /exports/kjv.txt. Make kjv the default."
        )
    outlines = _load_site_layers(listed, cache)
    digests = {name: outline.digest for name, outline in outlines.items()}
    sizes = {entry.id: _size(listed.folder / entry.id) for entry in (listed.entry(default), *others)}
    # The largest start first, so that no core is left alone with one at the end.
    calls = [
        partial(_load_source, listed, layout, cache, listed.entry(source), digests if source == default else {}, signed)
        for source in sorted(sizes, key=lambda source: -sizes[source])
    ]
    cores = workers.cores() if sum(sizes.values()) - max(sizes.values()) > _FEW_BYTES else 1
    loaded = sorted(workers.run(calls, cores), key=lambda source: (not source.default, source.id))
    sources = originals.with_examples(succession.link(loaded))
    registered = tuple(entry for entry in listed.entries.values() if entry.status == "registered")
    templates = corpus.templates_of(listed.folder)
    return Site(base, listed.settings, sources, registered, templates, assets.address_by_name(templates), outlines)


def _size(home: Path) -> int:
    return sum(path.stat().st_size for path in home.rglob("*.tsv") if path.is_file())


def _load_site_layers(listed: Registry, cache: EditionCache) -> dict[str, SiteLayerOutline]:
    outlines = {}
    for name, layer in site_layers.read_all(listed.folder).items():
        example = next(layer.rows(), [""])[0]
        outlines[name] = SiteLayerOutline(layer.digest, len(layer.content), layer.attribution, example)
        cache.save_layer(layer)
    return outlines


def _load_source(
    listed: Registry, layout: str | None, cache: EditionCache, entry: Entry, site_digests: dict[str, str], signed: bool
) -> Source:
    edition = corpus.open_source(listed, entry.id)
    if site_digests:  # A copy must hash its tree again, which a site with no such layer is spared.
        edition = replace(edition, site_layers=site_digests)
    compact = listed.is_compact(entry.id, layout)
    default = entry.id == listed.default
    source = describe(entry.id, edition, pinned=entry.status == "pinned", default=default, compact=compact)
    source = _with_layers(source, edition)
    signatures = listed.folder / entry.id / folder.SIGNATURES
    is_signed = signed and source.pinned and signatures.exists()
    if (notes := listed.folder / entry.id / folder.NOTES).exists():
        source, edition = _with_notes(notes, source, edition, is_signed=is_signed)
    cache.save_edition(source.id, edition)
    if is_signed:
        source = _with_records(signatures, cache, source, edition)
    spelling = listed.folder / entry.id / folder.SPELLING
    return replace(source, spelling=spelling) if spelling.exists() else source


def _with_layers(source: Source, edition: Edition) -> Source:
    digests = {name: layer.digest for name, layer in edition.layers.items()}
    return replace(source, layers=digests, warnings=tuple(layers.stale_warnings(source.id, edition)))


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
