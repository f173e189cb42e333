"""A signed source's files: its records under /dht/, and the tables from which a resolver answers the rest."""

from collections.abc import Sequence

import orjson

from generator.build.cache import EditionCache
from generator.build.files.scripture import Scripture
from generator.output.files import Files
from generator.protocol import addresses
from generator.protocol.tables import LinkRow, RecordsIndex
from generator.records import dialects
from generator.records.chain import Chain, Record
from generator.records.dialects import Dialect


def files(scripture: Scripture, cache: EditionCache) -> Files:
    site, source, chain = scripture.site, scripture.source, cache.chain(scripture.source.id)
    dialect, dna = dialects.BY_NAME[site.settings.dialect], chain.dna.text
    for record in chain.records:
        yield from _record_files(dialect, dna, record)
    yield (
        (addresses.dht(dna, "agent_activity", chain.publisher.text),),
        dialect.dump(dialects.activity(chain, full=True)),
    )
    for name, content in _tables(dialect, chain).items():
        yield (source.prefix + addresses.records_table(name),), content


def _record_files(dialect: Dialect, dna: str, record: Record) -> Files:
    if record.entry:
        # Three documents hold the payload, which is most of their bytes.
        record = record._replace(entry=record.entry | {"entry": orjson.Fragment(dialect.dump(record.entry["entry"]))})
    yield from record_files(dialect, dna, record, [record] if record.entry else [])


def record_files(dialect: Dialect, dna: str, record: Record, creates: Sequence[Record]) -> Files:
    """`creates` are all the records of its entry, and are given only with the first, which answers for the entry."""
    names = [record.hash.text]
    if creates:
        names.append(record.action["entry_hash"].text)
        yield (addresses.dht(dna, "details", names[1]),), dialect.dump(dialects.entry_details(dialect, *creates))
    yield (addresses.dht(dna, "details", names[0]),), dialect.dump(dialects.record_details(dialect, record))
    yield tuple(addresses.dht(dna, "record", name) for name in names), dialect.dump(dialect.record(record))


def link_row(dialect: Dialect, record: Record) -> LinkRow:
    action, link = record.action, dialect.link(record)
    return {"zome": action["zome_index"], "type": action["link_type"], "tag": action["tag"].hex(), "link": link}


def _tables(dialect: Dialect, chain: Chain) -> dict[str, bytes]:
    """The chain runs from its head back, and the index has each action's offset: a resolver cuts it without parsing."""
    listed, offsets = bytearray(b"["), {}
    for record in reversed(chain.records):
        offsets[record.hash.text] = len(listed)
        listed += dialect.dump({"action": dialect.signed(record), "cached_entry": None}) + b","
    links: dict[str, list[LinkRow]] = {}
    for record in chain.records:
        if (action := record.action)["type"] == "CreateLink":
            links.setdefault(action["base_address"].text, []).append(link_row(dialect, record))
    index: RecordsIndex = {
        "publisher": chain.publisher.text,
        "status": dialects.activity(chain, full=False),
        "actions": offsets,
        "entries": [record.action["entry_hash"].text for record in chain.records if record.entry],
        "bases": list(links),
    }
    by_base = {f"links-{n}": dialect.dump(rows) for n, rows in enumerate(links.values())}
    return {"index": dialect.dump(index), "chain": bytes(listed[:-1] + b"]"), **by_base}
