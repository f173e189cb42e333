"""The rules that find a host changing what was built."""

from contextlib import suppress

from generator.check.probe import Failed, Probe, need
from generator.errors import SiteError
from generator.fetch import host_causes
from generator.fetch.mounts import DISCOVERY
from generator.protocol import addresses
from generator.verify.expected import page_of
from generator.verify.inspection import MALFORMED


def refuse_stale_cache(probe: Probe) -> None:
    """A mixture of two deploys would break many rules, and none of them would say why."""
    served = {DISCOVERY: probe.remote.read(DISCOVERY)}
    # The rules say what is wrong with a site that lacks one of these.
    with suppress(Failed, SiteError, *MALFORMED):
        for path in (addresses.SOURCES, addresses.BOOKS_FILE, addresses.CHAPTERS + probe.chapter["ref"]):
            served[path] = probe.get(path).content
    if causes := host_causes.stale_cache(probe.remote, served):
        raise SiteError(causes[0])


def pages_are_untouched(probe: Probe) -> None:
    """The host adds no script to a page, and rewrites none of its links"""
    books, chapter = (probe.get(path).content for path in (addresses.FOUNDATION, page_of(probe.chapter["ref"])))
    own_design = bool(probe.json(addresses.BUILD_TABLE)["templates"])
    causes = host_causes.rewriting([books, chapter], own_design=own_design)
    need(not causes, " ".join(causes))
    link = f'/{addresses.FOUNDATION}/{probe.chapter["book"]["id"]}"'
    need(own_design or link.encode() in books, host_causes.PRETTY_URLS)
