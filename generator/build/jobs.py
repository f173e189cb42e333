"""Shares a site out into jobs: a few for each source, and one for what the site has once."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import orjson

from generator.build import plans
from generator.build.cache import EditionCache
from generator.build.files import build_table, client, discovery, editions, openapi, study, tables
from generator.build.files.scripture import Scripture
from generator.build.model import Site
from generator.build.pages import assets, crawlers, design, offline, pages, templates
from generator.build.plans import SourcePlan, key_of
from generator.hosts import netlify
from generator.output.files import Files
from generator.output.staging import Job
from generator.protocol import addresses
from generator.protocol.feature import features, libraries


def jobs(site: Site, cache: EditionCache, program: str) -> Iterator[Job]:
    """`program` changes with the code and the templates."""
    templates.forget()
    plans.forget()
    cache.save_site(site)
    whole = key_of(program, site)
    spellings = key_of([source.spelling.read_bytes() for source in site.sources if source.spelling])
    default = site.default.id, site.default.metadata.language
    shared = key_of(program, site.base, site.settings, default, _what_pages_know_of_others(site))
    for source in site.sources:
        own = replace(source, words_example="")
        text_alone = replace(own, records=None, layers={}, notes="", warnings=(), superseded_by=())
        text_key = key_of(shared, replace(text_alone, tagged_books={}, strongs_letters=(), words_attribution=""))
        plan = SourcePlan(site, source, cache, text_key, key_of(own, site.layers))
        # Long jobs go first, so that no core is left alone with one at the end.
        # The kernel locks a folder while it adds a file, so each of the folders with a file a verse has one writer.
        yield plan.job("api", Scripture.api_files)
        yield from (job for each in features() if each.jobs for job in each.jobs(plan))
        if source.pinned and not source.compact:
            yield plan.job("proofs", Scripture.proof_files)
        yield plan.job("pages", pages.reading_pages, plan.key if site.templates else own)
        yield plan.job("exports", partial(_exports, cache=cache), plan.key, spellings)
        # The site's home page lists every edition, and so may any page of an owner's design.
        of_others = (
            whole if source.default or site.templates else (source.words_example, study.credits_for(site, source))
        )
        yield plan.job("overview", _overview, plan.key, of_others)
    for name, layer in site.layers.items():
        yield Job(f"layer--{name}", key_of(program, layer.digest), partial(_site_layer, cache, name))
    yield from (job for each in features() if each.site_jobs for job in each.site_jobs(site, program))
    used = [libraries(source.metadata) for source in site.sources]
    yield Job("site", key_of(whole, spellings, used), partial(_site, site))


def _what_pages_know_of_others(site: Site) -> object:
    """Our pages know only whether there are other editions. An owner's may list them, though not a draft's root."""
    if site.templates and any(site.templates.glob("pages/*")):
        return [source if source.pinned else replace(source, root="", digest="") for source in site.sources]
    return len(site.sources) > 1


def _exports(scripture: Scripture, cache: EditionCache) -> Files:
    if not scripture.source.records:
        return discovery.export_files(scripture, {})
    from generator.store.signatures import Signatures

    chain = cache.chain(scripture.source.id)
    values = tuple(record.signature for record in chain.records)
    signed = Signatures(scripture.source.id, chain.publisher, values, scripture.source.records.seal)
    return discovery.export_files(scripture, {"signed": signed.document})


def _site_layer(cache: EditionCache, name: str) -> Files:
    layer = cache.layer(name)
    yield (addresses.site_layer_export(name),), layer.content
    yield from layer.kind.files(layer)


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
    yield from assets.files(site)
    yield from crawlers.files(site)
    yield from offline.files(site)
    yield from client.files(site)
    yield from build_table.files(site)
    yield from design.files(site)
    table = tables.of_site(site)
    yield from tables.site_files(table)
    yield from netlify.files(table, [source.id for source in site.sources if not site.has_page_copies(source)])
