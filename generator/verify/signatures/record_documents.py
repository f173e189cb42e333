"""What a site must serve for a signed action, in the dialect of `chain`. Paths are those below /dht/{dna}/."""

from collections.abc import Iterator

from generator.verify.expected import Document
from generator.verify.signatures.chain import ServedChain, Signed, text

_UNTOUCHED: Document = {"updates": [], "deletes": []}


def action_documents(chain: ServedChain, signed: Signed, entry: Document | None) -> Iterator[tuple[str, Document]]:
    record = chain.record(signed, entry)
    content = {"record": record, "validation_status": "Valid", **_UNTOUCHED}
    yield f"record/{text(signed.hash)}", record
    yield f"details/{text(signed.hash)}", {"type": "Record", "content": content}


def entry_documents(chain: ServedChain, creates: list[Signed], entry: Document) -> Iterator[tuple[str, Document]]:
    name = text(creates[0].action["entry_hash"])
    content: Document = {"entry": entry, "rejected_actions": []} if chain.linker_dialect else dict(entry)
    content |= {"actions": [each.served for each in creates], "entry_dht_status": "Live", **_UNTOUCHED}
    yield f"record/{name}", chain.record(creates[0], entry)
    yield f"details/{name}", {"type": "Entry", "content": content}


def link_row(chain: ServedChain, link: Signed) -> Document:
    """As a resolver's table has it."""
    action, served = link.action, link.json
    document = {key: served[key] for key in ("author", "timestamp", "zome_index", "link_type", "tag")}
    document |= {"target": served["target_address"], "create_link_hash": chain.wire(link.hash, is_hash=True)}
    document |= {"base": served["base_address"]} if chain.linker_dialect else {}
    return {"zome": action["zome_index"], "type": action["link_type"], "tag": action["tag"].hex(), "link": document}
