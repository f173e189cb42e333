"""Shares a site out into jobs: a few for each source, and one for what the site has once."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from generator.build import plans
from generator.build.cache import EditionCache
from generator.build.files import discovery, study
from generator.build.files.scripture import Scripture
from generator.build.model import Site
from generator.build.pages import compiling
from generator.build.plans import PAGES, SourcePlan, key_of
from generator.output.files import Files
from generator.output.staging import Job
from generator.protocol import addresses
from generator.protocol.feature import Later, features, libraries
from generator.store import homes


def jobs(site: Site, cache: EditionCache, program: str = "", design: str = "") -> Iterator[Job]:
    """`program` changes with the code and the bundled templates, and `design` with the owner's templates/."""
    compiling.forget()
    plans.forget()
    cache.save_site(site)
    whole = key_of(program, design, site)
    spellings = key_of([source.spelling.read_bytes() for source in site.shared if source.spelling])
    default = site.default.id, site.default.metadata.language
    settings = replace(site.settings, language_names=())  # Only the lists of editions show those.
    shared, is_foreign = (
        key_of(program, site.base, settings, default, site.is_library),
        homes.has_own_templates(site.templates),
    )
    # A page may list the editions, though with no draft's root. Of ours, only the site's home page does.
    listed = key_of([each if each.pinned else replace(each.outline, count=each.count) for each in site.sources])
    of_pages = design, listed if is_foreign else len(site.sources) > 1
    on_home_page = None if site.is_library else (listed, site.settings.language_names), site.registered
    for source in site.sources:
        own = replace(source, words_example="")
        text_alone = replace(own, records=None, layers={}, notes="", warnings=(), superseded_by=(), pages={}, media=())
        text_alone = replace(text_alone, recordings=(), tagged_books={}, strongs_letters=(), words_attribution="")
        text_key = key_of(shared, text_alone)
        plan = SourcePlan(site, source, cache, shared, text_key, key_of(own, site.layers), key_of(of_pages))
        # Long jobs go first, so that no core is left alone with one at the end.
        # The kernel locks a folder while it adds a file, so each of the folders with a file a verse has one writer.
        yield from plan.jobs_by_book("api", Scripture.api_files, lane="api")
        yield plan.job("books", Scripture.book_list_files, lane="api")
        if source.pinned and not source.compact:
            yield plan.job("proofs", Scripture.proof_files)
        shown = of_pages, plan.key if is_foreign else own.outline
        yield from plan.jobs_by_book("pages", _later("pages.pages:reading_pages"), shown, lane=PAGES)
        yield from (job for each in features() if each.jobs for job in each.jobs(plan))
        yield plan.job(
            "exports",
            partial(_exports, cache=cache),
            plan.key,
            spellings,
            source.spelling and source.spelling.read_bytes(),
        )
        credits = source.words_example, study.credits_for(site, source)
        of_others = whole if is_foreign else (of_pages, credits, on_home_page if source.default else None)
        yield plan.job("overview", _later("overview:of_source"), plan.key, of_others, lane=PAGES)
    for name, layer in site.layers.items():
        yield Job(f"layer--{name}", key_of(program, layer.digest), partial(_site_layer, cache, name))
    yield from (job for each in features() if each.site_jobs for job in each.site_jobs(site, program, design))
    used = [libraries(source.metadata) for source in site.sources]
    yield Job("site", key_of(whole, spellings, used), partial(_later("overview:of_site"), site), PAGES)


def _later(name: str) -> Later:
    """Only the worker that renders templates pays for importing Jinja."""
    return Later(name, "generator.build")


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
