"""Checks the accepted notes' files under /dht/, and the resolver's tables of them, against the export."""

from generator.fetch.mounts import DISCOVERY
from generator.verify.expected import Document, Expected
from generator.verify.inspection import Inspection
from generator.verify.signatures import notes
from generator.verify.signatures.chain import ACTION, ServedChain, Signed, hash_of, raw, text
from generator.verify.signatures.record_documents import action_documents, entry_documents, link_row

_TABLES = "tables/notes"


def check_note_records(inspection: Inspection, chain: ServedChain, expected: Expected) -> None:
    """`chain` is the edition's own, and shows which dialect the site has."""
    dna, discovery = notes.notes_dna(expected), inspection.json(DISCOVERY)
    inspection.compare(DISCOVERY, {"notes": {"dna": dna}}, discovery)
    site = inspection.at_root()
    records, tables = _documents(chain, expected)
    for path in inspection.sample(list(records)):
        site.json(f"dht/{dna}/{path}", records[path], exact=True)
    for name in inspection.sample(list(tables)):
        inspection.json(f"{_TABLES}/{name}.json", tables[name], exact=True)
    folders = [f"dht/{dna}/record", f"dht/{dna}/details"]
    for folder in (*folders, f"dht/{dna}"):
        site.reject_unexpected_files(folder, folders)
    inspection.reject_unexpected_files(_TABLES)


def _documents(chain: ServedChain, expected: Expected) -> tuple[Document, Document]:
    """The files under the DNA by their paths there, and the tables by their names."""
    records: Document = {}
    creates: dict[bytes, list[Signed]] = {}
    links: Document = {}
    index: Document = {"publisher": None, "status": None, "actions": {}, "entries": [], "bases": []}
    for note in expected.notes:
        payload, *actions = notes.actions_of(note)
        create, link = (
            _served(chain, each, note[part]) for each, part in zip(actions, ("create", "link"), strict=True)
        )
        entry = {"entry_type": "App", "entry": chain.wire(payload)}
        creates.setdefault(payload, []).append(create)
        records.update(action_documents(chain, create, entry))
        records.update(action_documents(chain, link, None))
        records.update(entry_documents(chain, creates[payload], entry))
        links.setdefault(note["sha256"], []).append(link_row(chain, link))
        index["actions"] |= {text(create.hash): 0, text(link.hash): 0}
        if len(creates[payload]) == 1:
            index["entries"].append(text(create.action["entry_hash"]))
        if len(links[note["sha256"]]) == 1:
            index["bases"].append(text(link.action["base_address"]))
    chapters = {ref: notes.annotations(expected, ref) for ref in expected.notes_by_chapter}
    return records, {"index": index, **links, **chapters} if records else {}


def _served(chain: ServedChain, action: Document, stored: Document) -> Signed:
    content = {
        key: chain.wire(value, is_hash=key != "tag") if isinstance(value, bytes) else value
        for key, value in action.items()
    }
    signature = chain.wire(raw(stored["signature"]))
    if chain.linker_dialect:
        return Signed({"hashed": {"content": content, "hash": list(hash_of(ACTION, action))}, "signature": signature})
    time = [action["timestamp"] // 10**6, action["timestamp"] % 10**6 * 1000]
    return Signed({"signature": signature, "action": content | {"timestamp": time}})
