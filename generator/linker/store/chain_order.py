"""Whether a new action fits its author's chain. Ops come in any order, so the chain may have gaps.

Only action 0 names a DNA. An action is *anchored* to this one when every earlier action is stored. Until then it may be
a copy from the author's chain in another DNA, which anyone can send when there is no sign-in.
"""

from generator.linker.store.record_store import RecordStore
from generator.records.actions import InvalidRecord, sequence
from generator.records.chain import Map, Record
from generator.records.hashes import Hash


def check_place(store: RecordStore, record: Record, *, displaces: bool) -> list[Record]:
    """Check an action that is not yet stored against the nearest stored action on each side of it.

    If it `displaces` them, the later actions that contradict it are returned, and are no reason to refuse it.
    """
    action = record.action
    author, seq = action["author"], sequence(action)
    _check_genesis(action, store.dna)
    before = store.last_up_to(author, seq)
    if before and sequence(before.action) == seq:
        raise InvalidRecord(f"This would fork the chain: its action {seq} is already {before.hash.text}.")
    if before and (fault := _pair_fault(before, record)):
        raise InvalidRecord(fault)
    displaced: list[Record] = []
    while after := store.next_after(author, sequence(displaced[-1].action) if displaced else seq):
        fault = _pair_fault(record, after)
        if fault and not displaces:
            raise InvalidRecord(fault)
        if not fault and not (displaced and after.action["prev_action"] == displaced[-1].hash):
            break
        displaced.append(after)
    follows_gap = seq > 0 and (not before or sequence(before.action) < seq - 1)
    if follows_gap and store.has_action(action["prev_action"]):
        raise InvalidRecord(f"The prev_action of action {seq} is not action {seq - 1} of the same author.")
    return displaced


def is_anchored(store: RecordStore, action: Map) -> bool:
    return store.count_before(action["author"], sequence(action)) == sequence(action)


def _check_genesis(action: Map, dna: Hash) -> None:
    seq = sequence(action)
    if seq == 0 and action["hash"] != dna:
        raise InvalidRecord(f"Action 0 names the DNA {action['hash'].text}, and was published to {dna.text}.")
    if (seq == 1) != (action["type"] == "AgentValidationPkg"):
        raise InvalidRecord("Action 1 of a chain, and no other, must be an AgentValidationPkg.")
    is_agent_entry = action.get("entry_type") == "AgentPubKey"
    if seq == 2 and not (action["type"] == "Create" and is_agent_entry):
        raise InvalidRecord("Action 2 of a chain must be the Create of its author's AgentPubKey entry.")
    # An agent's entry is not hashed, so one for any other key could take the address of somebody's App entry.
    if is_agent_entry and action["entry_hash"].core != action["author"].core:
        raise InvalidRecord("An AgentPubKey entry must be its author's own key.")


def _pair_fault(earlier: Record, later: Record) -> str | None:
    first, second = sequence(earlier.action), sequence(later.action)
    if second == first + 1 and later.action["prev_action"] != earlier.hash:
        return f"This would fork the chain: the prev_action of action {second} is not action {first}."
    if later.action["timestamp"] < earlier.action["timestamp"]:
        return f"The timestamp of action {second} is before that of action {first}."
    return None
