"""The accepted notes' records under /dht/, and the tables from which a resolver answers the rest."""

import orjson

from generator.build.files.scripture import Scripture
from generator.build.pages import notes as shown
from generator.features.signing.files import link_row, record_files
from generator.output.files import Files
from generator.protocol import addresses
from generator.protocol.tables import LinkRow, RecordsIndex
from generator.records import dialects, notes
from generator.records.chain import Record


def files(scripture: Scripture) -> Files:
    source, edition = scripture.source, scripture.edition
    dialect, dna = dialects.BY_NAME[scripture.site.settings.dialect], notes.dna(source.id, source.digest).text
    actions: list[str] = []
    creates: dict[str, list[Record]] = {}
    links: dict[str, list[LinkRow]] = {}
    for signed in map(notes.from_document, edition.notes):
        actions += [signed.create.hash.text, signed.link.hash.text]
        yield from record_files(dialect, dna, signed.link, [])
        # Two authors who write the same words on a verse share one entry.
        creates.setdefault(signed.note.entry.hash.text, []).append(signed.create)
        links.setdefault(signed.note.sha256, []).append(link_row(dialect, signed.link))
    for records in creates.values():
        for n, record in enumerate(records):
            yield from record_files(dialect, dna, record, [] if n else records)
    index: RecordsIndex = {
        "publisher": None,
        "status": None,
        "actions": dict.fromkeys(actions, 0),
        "entries": list(creates),
        "bases": [notes.base(leaf).text for leaf in links],
    }
    # A table is named for its verse's leaf or its chapter, so that a new note leaves the others as they are.
    for name, table in {"index": index, **links}.items():
        yield (source.prefix + addresses.notes_table(name),), dialect.dump(table)
    for ref, listed in edition.notes_by_chapter.items():
        yield (source.prefix + addresses.notes_table(ref),), orjson.dumps(shown.annotations(source, listed))
