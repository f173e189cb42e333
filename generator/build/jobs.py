"""Shares a site out into jobs: a few for each source, and one for what the site has once."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from hashlib import sha256

import orjson

from generator.build.cache import EditionCache
from generator.build.files import build_table, client, discovery, editions, openapi, study, tables
from generator.build.files.scripture import Scripture
from generator.build.model import Site, SiteLayerOutline, Source
from generator.build.pages import assets, crawlers, design, offline, pages, templates
from generator.features.markup import files as layers
from generator.features.search import wordings
from generator.features.search.language import languages
from generator.hosts import netlify
from generator.model.markup import MARKUP
from generator.model.site_layers import LEXICON
from generator.model.words import WORDS
from generator.output.files import Files
from generator.output.staging import Job
from generator.protocol import addresses


def jobs(site: Site, cache: EditionCache, program: str) -> Iterator[Job]:
    """`program` changes with the code and the templates.

    A job names its source, and a worker reads the rest from the cache, so that no job grows with the site.
    """
    templates.forget()
    _load_site.cache_clear()
    _load_scripture.cache_clear()
    cache.save_site(site)
    whole = _key(program, site)
    spellings = _key([source.spelling.read_bytes() for source in site.sources if source.spelling])
    libraries = {source.id: languages.library_versions(source.metadata) for source in site.sources}
    shared = _key(
        program,
        site.base,
        site.settings,
        site.default.id,
        site.default.metadata.language,
        _what_pages_know_of_others(site),
    )
    lenders = {source.id for source in wordings.lenders(site)}
    for source in site.sources:
        own = replace(source, words_example="")
        text_alone = replace(own, records=None, layers={}, notes="", warnings=(), superseded_by=())
        key, text_key = (
            _key(shared, own, site.layers),
            _key(shared, replace(text_alone, tagged_books={}, strongs_letters=(), words_attribution="")),
        )
        name, run = "" if source.default else f"{source.id}+", partial(_with_text, cache, source.id)
        # Long jobs go first, so that no core is left alone with one at the end.
        # The kernel locks a folder while it adds a file, so each of the folders with a file a verse has one writer.
        yield Job(f"{name}api", text_key, partial(run, Scripture.api_files))
        yield Job(f"{name}search", _key(text_key, spellings, libraries[source.id]), partial(run, _search))
        if source.id in lenders:
            yield Job(f"{name}wording", text_key, partial(run, _wording))
        if source.pinned and not source.compact:
            yield Job(f"{name}proofs", text_key, partial(run, Scripture.proof_files))
        if source.records:
            chain_key = _key(text_key, source.records.digest)
            yield Job(f"{name}records", chain_key, partial(run, partial(_records, cache=cache)))
        if source.notes:
            yield Job(f"{name}notes", key, partial(run, _notes))
        yield Job(f"{name}pages", key if site.templates else _key(shared, own), partial(run, pages.reading_pages))
        yield Job(f"{name}exports", _key(key, spellings), partial(run, partial(_exports, cache=cache)))
        if source.tagged_books:
            words_key = _key(text_key, source.layers[WORDS.name], _lexicon_for(site, source))
            yield Job(f"{name}words", words_key, partial(run, partial(_words, cache=cache)))
        if MARKUP.name in source.layers or (source.notes and not source.compact):
            yield Job(f"{name}layers", key, partial(run, layers.files))
        # The site's home page lists every edition, and so may any page of an owner's design.
        of_others = source.words_example, study.credits_for(site, source)
        overview_key = whole if source.default or site.templates else _key(key, of_others)
        yield Job(f"{name}overview", overview_key, partial(run, _overview))
    for name, layer in site.layers.items():
        yield Job(f"layer--{name}", _key(program, layer.digest), partial(_site_layer, cache, name))
    if wordings.has_modern_english(site):
        yield Job("modern-english", program, wordings.modern_english_files)
    yield Job("site", _key(whole, spellings, libraries), partial(_site, site))


def _what_pages_know_of_others(site: Site) -> object:
    """Our pages know only whether there are other editions. An owner's may list them, though not a draft's root."""
    if site.templates and any(site.templates.glob("pages/*")):
        return [source if source.pinned else replace(source, root="", digest="") for source in site.sources]
    return len(site.sources) > 1


def _search(scripture: Scripture) -> Files:
    # Only the worker that makes an index pays for importing the regex library.
    from generator.features.search import index as search_index

    return search_index.files(scripture)


def _wording(scripture: Scripture) -> Files:
    from generator.features.search import wording_index

    return wording_index.files(scripture)


def _lexicon_for(site: Site, source: Source) -> SiteLayerOutline | None:
    """The site's lexicon, if the source's lemmas may need its numbers."""
    return site.layers.get(LEXICON.name) if "G" in source.strongs_letters else None


def _words(scripture: Scripture, cache: EditionCache) -> Files:
    from generator.features.lexicon import files as lexicon
    from generator.features.words import concordance
    from generator.features.words import files as tagged_words

    site, source = scripture.site, scripture.source
    headwords = lexicon.greek_headwords(cache.layer(LEXICON.name)) if _lexicon_for(site, source) else {}
    edition, lemmas = concordance.with_numbers(scripture.edition, headwords)
    yield from tagged_words.files(Scripture(site, source, edition))
    yield from concordance.files(source, edition, lemmas)


def _exports(scripture: Scripture, cache: EditionCache) -> Files:
    if not scripture.source.records:
        return discovery.export_files(scripture, {})
    from generator.store.signatures import Signatures

    chain = cache.chain(scripture.source.id)
    values = tuple(record.signature for record in chain.records)
    signed = Signatures(scripture.source.id, chain.publisher, values, scripture.source.records.seal)
    return discovery.export_files(scripture, {"signed": signed.document})


def _records(scripture: Scripture, cache: EditionCache) -> Files:
    from generator.features.signing import files as records

    return records.files(scripture.site, scripture.source, cache.chain(scripture.source.id))


def _notes(scripture: Scripture) -> Files:
    from generator.features.notes import files as note_records

    return note_records.files(scripture)


def _site_layer(cache: EditionCache, name: str) -> Files:
    from generator.build.files import site_layers

    return site_layers.files(cache.layer(name))


def _overview(scripture: Scripture) -> Files:
    site, source = scripture.site, scripture.source
    yield (source.prefix + addresses.BOOKS_FILE,), orjson.dumps(scripture.books_document())
    yield (source.prefix + addresses.OPENAPI,), orjson.dumps(openapi.document(site, source))
    yield from discovery.index_files(source)
    yield from tables.source_files(scripture)
    yield from pages.top_pages(scripture)


def _site(site: Site) -> Files:
    yield from pages.site_pages(site)
    yield from discovery.source_lists(site)
    yield from editions.files(site)
    yield from study.files(site)
    yield from wordings.list_files(site)
    yield from assets.files(site)
    yield from crawlers.files(site)
    yield from offline.files(site)
    yield from client.files(site)
    yield from build_table.files(site)
    yield from design.files(site)
    table = tables.of_site(site)
    yield from tables.site_files(table)
    yield from netlify.files(table, [source.id for source in site.sources if not site.has_page_copies(source)])


def _with_text(cache: EditionCache, source: str, render: Callable[[Scripture], Files]) -> Files:
    return render(_load_scripture(cache, source))


@lru_cache(maxsize=1)
def _load_site(cache: EditionCache) -> Site:
    return cache.site()


@lru_cache(maxsize=1)
def _load_scripture(cache: EditionCache, source: str) -> Scripture:
    """A process keeps one edition at a time, so memory does not grow with them."""
    site = _load_site(cache)
    return Scripture(site, next(each for each in site.sources if each.id == source), cache.edition(source))


def _key(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()
