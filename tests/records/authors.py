"""Agents that sign chains for tests."""

from nacl.signing import SigningKey

from generator.records import actions, chain, hashes, ops
from generator.records.chain import Step

DNA = hashes.of(hashes.DNA, b"an application")
BASE = hashes.of(hashes.EXTERNAL, b"a base")
WEIGHT = {"bucket_id": 0, "units": 0}


class Author:
    """Starts with the three genesis actions. Each method signs one more, and adds it to `records`."""

    def __init__(self, number=1, dna=DNA):
        self.key = SigningKey(bytes([number]) * 32)
        self.agent, self.records = chain.agent(self.key), []
        self.sign("Dna", hash=dna)
        self.sign("AgentValidationPkg", membrane_proof=None)
        self._with_entry("Create", "AgentPubKey", {"entry_type": "Agent", "entry": self.agent})

    def sign(self, kind, entry=None, **fields):
        previous, timestamp = self.records[-1] if self.records else None, 1_700_000_000_000_001 + len(self.records)
        self.records.append(actions.sign_next(self.key, previous, Step(kind, fields, entry), timestamp))
        return self.records[-1]

    def create(self, payload, visibility="Public"):
        return self._with_entry("Create", app_type(visibility), app_entry(payload))

    def update(self, original, payload):
        names = {"original_action_address": original.hash, "original_entry_address": original.action["entry_hash"]}
        return self._with_entry("Update", app_type("Public"), app_entry(payload), **names)

    def delete(self, record):
        names = {"deletes_address": record.hash, "deletes_entry_address": record.action["entry_hash"]}
        return self.sign("Delete", **names, weight=WEIGHT)

    def link(self, target, tag=b"tag", base=BASE, zome=0, kind=0):
        ends = {"base_address": base, "target_address": target.hash}
        return self.sign("CreateLink", **ends, zome_index=zome, link_type=kind, tag=tag, weight=WEIGHT)

    def unlink(self, link):
        return self.sign("DeleteLink", base_address=link.action["base_address"], link_add_address=link.hash)

    def _with_entry(self, kind, entry_type, entry, **fields):
        fields |= {"entry_type": entry_type, "entry_hash": actions.entry_hash(entry)}
        return self.sign(kind, entry, **fields, weight=WEIGHT | {"rate_bytes": 0})


def app_type(visibility):
    return {"App": {"entry_index": 0, "zome_index": 0, "visibility": visibility}}


def app_entry(payload):
    return {"entry_type": "App", "entry": payload}


def of_every_type(number=1):
    """An author whose actions from 3 on are InitZomesComplete, Create, Update, Delete, CreateLink and DeleteLink."""
    author = Author(number)
    author.sign("InitZomesComplete")
    created = author.create(b"first")
    updated = author.update(created, b"second")
    author.delete(created)
    author.unlink(author.link(updated))
    return author


def ops_of(*records):
    return [op for record in records for op in ops.encode(record)]


def check_record(action, signature, entry=None):
    record = actions.unverified_record(action, signature, entry)
    actions.verify_signature(record)
    return record
