"""The files that describe a source or the whole site: tables, lists, top pages and assets."""

import orjson

from generator.build.files import build_table, client, discovery, editions, library, openapi, study, tables
from generator.build.files.scripture import Scripture
from generator.build.model import Site
from generator.build.pages import assets, crawlers, design, offline, pages
from generator.hosts import netlify
from generator.output.files import Files
from generator.protocol import addresses


def of_source(scripture: Scripture) -> Files:
    site, source = scripture.site, scripture.source
    yield (source.prefix + addresses.OPENAPI,), orjson.dumps(openapi.document(site, source))
    yield from discovery.index_files(source)
    yield from tables.source_files(scripture)
    yield from pages.top_pages(scripture)
    if site.is_library:
        yield from library.source_files(source)
        yield from client.of_a_librarys_source(source)


def of_site(site: Site) -> Files:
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
    yield from tables.site_files(table, library.short_table(site, table) if site.is_library else table)
    yield from library.site_files(site, table) if site.is_library else ()
    without_page_copies = [source.id for source in site.sources if not site.has_page_copies(source)]
    yield from netlify.files(table, without_page_copies, moves_exports=not site.has_copies_for_each_source)
