"""One DNA's records in the store and in the site together, with the store's updates and deletes applied to both."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from generator.linker.store.record_store import RecordStore, join_entry
from generator.linker.store.site_records import SiteRecords
from generator.records import actions
from generator.records.chain import Record
from generator.records.dialects import Changes
from generator.records.hashes import Hash


@dataclass(frozen=True)
class MergedRecords:
    site: SiteRecords
    store: RecordStore | None
    own_changes_only: bool
    """Whether an Update, Delete or DeleteLink counts only if it is by the author of the action that it names."""

    def record(self, action_hash: Hash) -> Record | None:
        stored = self.store.action(action_hash) if self.store else None
        return self.with_entry(stored) if stored else self.site.record(action_hash)

    def with_entry(self, record: Record) -> Record:
        if self.store:
            record = self.store.with_entry(record)
        if record.entry or not actions.has_public_entry(record.action):
            return record
        published = self.site.record(record.action["entry_hash"])
        return join_entry(record, published.entry if published else None)

    def creating(self, entry_hash: Hash) -> list[Record]:
        """The actions that made an entry, each with it. There are none until the entry itself has arrived."""
        found = _in_order([*self.site.creating(entry_hash), *(self.store.creating(entry_hash) if self.store else ())])
        entry = next(filter(None, (self.with_entry(record).entry for record in found)), None)
        return [record for record in (join_entry(record, entry) for record in found) if record.entry]

    def changes(self, targets: Sequence[Record]) -> Changes:
        return Changes(updates=self._changes("Update", targets), deletes=self._changes("Delete", targets))

    def is_deleted(self, record: Record) -> bool:
        return bool(self._changes("DeleteLink" if record.action["type"] == "CreateLink" else "Delete", [record]))

    def links_from(self, base: Hash) -> list[Record]:
        """Removed links are included."""
        return _in_order([*self.site.links_from(base), *(self.store.links_from(base) if self.store else ())])

    def positions(self, author: Hash) -> list[tuple[int, Hash]]:
        return (self.store and self.store.positions(author)) or self.site.positions(author)

    def chain_back_from(self, author: Hash, top: Hash, *, with_entries: bool) -> list[Record]:
        """The latest first, and perhaps with gaps. Empty if `top` is not one of the author's actions."""
        head = self.store.action(top) if self.store else None
        if not self.store or not head or head.action["author"] != author:
            return self.site.chain_back_from(author, top)
        chain = self.store.chain_back_from(author, actions.sequence(head.action))
        return [self.with_entry(record) for record in chain] if with_entries else chain

    def _changes(self, action_type: str, targets: Sequence[Record]) -> list[Record]:
        if not self.store:
            return []
        return _in_order(
            change
            for target in targets
            for change in self.store.changes_to(target, action_type, own_only=self.own_changes_only)
        )


def _in_order(records: Iterable[Record]) -> list[Record]:
    """Each once, in an order that does not depend on when they arrived."""
    unique = {record.hash: record for record in records}
    return sorted(unique.values(), key=lambda record: (record.action["timestamp"], record.hash))
