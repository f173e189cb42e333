"""The /dht/ reads, answered from the store and the site's files together, in either dialect."""

from collections.abc import Callable
from contextlib import nullcontext

from generator.linker.database import Database, StoreError
from generator.linker.merged_records import MergedRecords
from generator.linker.record_store import RecordStore
from generator.linker.site_records import SiteRecords, is_notes_dna
from generator.records import actions, dialects, hashes
from generator.records.chain import Record
from generator.records.dialects import Dialect
from generator.resolver import linker, record_queries
from generator.resolver.answers import Answer
from generator.resolver.record_queries import need_hash
from generator.resolver.request import Call


def respond(call: Call, database: Database | None, dialect: str | None = None) -> Answer:
    """Takes the place of `resolver.linker.respond`, and like it raises Problem or OSError. It may block.

    `dialect` is "api" or "linker", or None for the site's own.
    """
    table, route = call.site["linker"], call.route
    if route["name"] not in _READS or call.request.method not in route["methods"]:
        return linker.respond(call)
    dna = need_hash("dna", call.parts["dna"], hashes.DNA)
    if dna.text in table["chains"]:
        # The store may hold what strangers published here before the site had this edition.
        database = None
    if not database and dialect in (None, table["dialect"]):
        return linker.respond(call)
    spoken = dialects.BY_NAME[dialect or table["dialect"]]
    try:
        with database.snapshot() if database else nullcontext() as connection:
            store = RecordStore(connection, dna) if connection else None
            records = MergedRecords(SiteRecords(call, dna), store, own_changes_only=is_notes_dna(call, dna))
            document = _READS[route["name"]](call, records, spoken)
    except (StoreError, actions.InvalidRecord) as error:
        raise OSError(str(error)) from error
    sent = call.site["headers"]["every"] | call.site["headers"]["linker"] | {"X-Harness-Resolver": "1"}
    return Answer(200, sent, spoken.dump(document))


def _record_or_details(call: Call, records: MergedRecords, dialect: Dialect) -> object:
    wanted = record_queries.record_hash(call.parts["hash"])
    wants_details = call.path.split("/")[-2] == "details"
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


def _links(call: Call, records: MergedRecords, dialect: Dialect) -> object:
    return [dialect.link(link) for link in _live_links(call, records)]


def _count_links(call: Call, records: MergedRecords, dialect: Dialect) -> object:
    links = _live_links(call, records)
    return [link.hash for link in links] if isinstance(dialect, dialects.LinkerDialect) else {"count": len(links)}


def _live_links(call: Call, records: MergedRecords) -> list[Record]:
    asked = record_queries.link_query(call.query)
    return [
        link
        for link in records.links_from(asked.base)
        if asked.matches(link.action["zome_index"], link.action["link_type"], link.action["tag"].hex())
        and not records.is_deleted(link)
    ]


def _activity(call: Call, records: MergedRecords, _: Dialect) -> object:
    agent = need_hash("agent", call.parts["agent"], hashes.AGENT)
    full = record_queries.wants_full_activity(call.query)
    positions = records.positions(agent)
    return dialects.agent_activity(agent, positions, full=full) if positions else None


def _chain(call: Call, records: MergedRecords, dialect: Dialect) -> object:
    asked = record_queries.chain_query(call.request.body, call.site["limits"]["body"])
    chain = records.chain_back_from(asked.agent, asked.top, with_entries=asked.with_entries)
    if not chain:
        names_top = isinstance(dialect, dialects.LinkerDialect) and records.positions(asked.agent)
        return {"ChainTopNotFound": asked.top} if names_top else None
    if len(chain) <= actions.sequence(chain[0].action):
        return "IncompleteChain"
    activity = [{"action": dialect.signed(record), "cached_entry": record.entry} for record in chain]
    return {"Activity": {"activity": activity, "warrants": []}}


_READS: dict[str, Callable[[Call, MergedRecords, Dialect], object]] = {
    "record": _record_or_details,
    "links": _links,
    "countLinks": _count_links,
    "activity": _activity,
    "chain": _chain,
}
"""By the names in protocol/routes.py."""
