"""The /dht/ reads, answered from the store and the site's files together, in either dialect."""

from collections.abc import Callable
from contextlib import nullcontext

from generator.linker.store.database import Database, StoreError
from generator.linker.store.merged_records import MergedRecords
from generator.linker.store.record_store import RecordStore
from generator.linker.store.site_records import SiteRecords, is_notes_dna
from generator.protocol import linker
from generator.protocol.problems import Problem
from generator.records import actions, dialects, hashes
from generator.records.chain import Record
from generator.records.dialects import Dialect
from generator.resolver.binding import RecordQuery, Resolver
from generator.resolver.messages import Answer, Request


def respond(resolver: Resolver, request: Request, database: Database | None, dialect: str | None = None) -> Answer:
    """Takes the place of `resolver.respond`, and may block. `dialect` is "api" or "linker", or None for the site's."""
    asked = resolver.record_query(request)
    try:
        site = resolver.folder.site()
    except OSError:
        return resolver.respond(request)
    table = site["linker"]
    if asked and asked.dna.text in table["chains"]:
        # The store may hold what strangers published here before the site had this edition.
        database = None
    if not asked or (not database and dialect in (None, table["dialect"])):
        return resolver.respond(request)
    spoken, sent = dialects.BY_NAME[dialect or table["dialect"]], site["headers"]["every"] | site["headers"]["linker"]
    try:
        with database.snapshot() if database else nullcontext() as connection:
            store = RecordStore(connection, asked.dna) if connection else None
            is_of_notes = is_notes_dna(resolver.folder, asked.dna)
            records = MergedRecords(SiteRecords(resolver, asked.dna), store, own_changes_only=is_of_notes)
            document = _READS[asked.route](asked, records, spoken)
    except (OSError, StoreError, actions.InvalidRecord):
        return Answer(table["errors"]["store"]["status"], sent, linker.error_document(site, Problem("store")))
    return Answer(200, sent | {"X-Harness-Resolver": "1"}, spoken.dump(document))


def _record_or_details(asked: RecordQuery, records: MergedRecords, dialect: Dialect) -> object:
    wanted, wants_details = asked.hash("hash"), asked.values["details"]
    if wanted[1] == hashes.ACTION:
        record = records.record(wanted)
        if record and wants_details:
            return dialects.record_details(dialect, record, records.changes([record]))
    else:
        creates = records.creating(wanted)
        if creates and wants_details:
            return dialects.entry_details(dialect, *creates, changes=records.changes(creates))
        record = next((create for create in creates if not records.is_deleted(create)), None)
    return dialect.record(record) if record else None


def _links(asked: RecordQuery, records: MergedRecords, dialect: Dialect) -> object:
    return [dialect.link(link) for link in _live_links(asked, records)]


def _count_links(asked: RecordQuery, records: MergedRecords, dialect: Dialect) -> object:
    links = _live_links(asked, records)
    return [link.hash for link in links] if isinstance(dialect, dialects.LinkerDialect) else {"count": len(links)}


def _live_links(asked: RecordQuery, records: MergedRecords) -> list[Record]:
    zome, kind, tag = (asked.values.get(name) for name in ("zome", "type", "tag"))
    return [
        link
        for link in records.links_from(asked.hash("base"))
        if zome in (None, link.action["zome_index"])
        and kind in (None, link.action["link_type"])
        and link.action["tag"].hex().startswith(tag)
        and not records.is_deleted(link)
    ]


def _activity(asked: RecordQuery, records: MergedRecords, _: Dialect) -> object:
    agent, full = asked.hash("agent"), asked.values["full"]
    positions = records.positions(agent)
    return dialects.agent_activity(agent, positions, full=full) if positions else None


def _chain(asked: RecordQuery, records: MergedRecords, dialect: Dialect) -> object:
    agent, top = asked.hash("agent"), asked.hash("top")
    chain = records.chain_back_from(agent, top, with_entries=asked.values["withEntries"])
    if not chain:
        names_top = isinstance(dialect, dialects.LinkerDialect) and records.positions(agent)
        return {"ChainTopNotFound": top} if names_top else None
    if len(chain) <= actions.sequence(chain[0].action):
        return "IncompleteChain"
    activity = [{"action": dialect.signed(record), "cached_entry": record.entry} for record in chain]
    return {"Activity": {"activity": activity, "warrants": []}}


_READS: dict[str, Callable[[RecordQuery, MergedRecords, Dialect], object]] = {
    "record": _record_or_details,
    "links": _links,
    "countLinks": _count_links,
    "activity": _activity,
    "chain": _chain,
}
"""By the names in protocol/routes.py."""
