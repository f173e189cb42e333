"""An author's side of notes: adding one to the author's chain at a linker, and withdrawing one."""

import time
from collections.abc import Callable

from generator.errors import InputError
from generator.features.notes.note_ids import find_id
from generator.linker.client import LinkerClient, RefusedError
from generator.records import actions, chain, hashes, notes
from generator.records.chain import Record, Step
from generator.records.hashes import Hash
from generator.records.notes import Note

APPEND_TRIES = 20


def send(client: LinkerClient, dna: Hash, note: Note) -> Hash:
    """Returns the note's id. What the linker has already is not sent twice, so a failed run can be repeated."""
    create, link = note.steps
    record = append(client, dna, create, lambda: _standing_create(client, dna, note))
    append(client, dna, link, lambda: _link_to(client, dna, note, record))
    return record.hash


def _standing_create(client: LinkerClient, dna: Hash, note: Note) -> Record | None:
    made = client.related(dna, note.entry.hash, "actions")
    return next((record for record in made if _is_own(client, record, "Create") and _stands(client, dna, record)), None)


def _link_to(client: LinkerClient, dna: Hash, note: Note, create: Record) -> Record | None:
    """An older link was made for an earlier note with the same words, and only the built site may still have it."""
    targets, made = (note.entry.hash, create.hash), create.action["timestamp"]
    links = client.links(dna, notes.base(note.sha256))
    fitting = (link for link in links if link.action["target_address"] in targets and link.action["timestamp"] >= made)
    return next(fitting, None)


def delete(client: LinkerClient, dna: Hash, given_id: str) -> Hash:
    """Returns the note's whole id."""
    advice = (
        f"Only its author can delete a note, and this key is {client.agent.text}. Check --key, give the whole id, "
        "and name the edition with --source if the note is not on the site's default one."
    )
    if not (note_id := hashes.parse(given_id, hashes.ACTION)):
        own = {action.text: action for action in client.action_hashes(dna)}
        note_id = own[find_id(given_id, own, advice)]
    record = client.record(dna, note_id)
    if not record or not _is_own(client, record, "Create") or not notes.of_entry(record.entry):
        raise InputError(f"{note_id.text} is not a note that this key sent to this source. {advice}")
    if _stands(client, dna, record):
        deleted = {"deletes_address": record.hash, "deletes_entry_address": record.action["entry_hash"]}
        append(client, dna, Step("Delete", {**deleted, "weight": chain.WEIGHT}))
    return record.hash


def append(
    client: LinkerClient, dna: Hash, step: Step, find_done: Callable[[], Record | None] = lambda: None
) -> Record:
    """Publish the next action of the client's chain, and start the chain if there is none.

    Nothing is signed on top of an action until the linker has stored it. So when another program with the same key
    takes the place first, the linker refuses this one action, and it is signed again for the next place.
    `find_done` gives the action if the chain has it already, as it does when that program sent the same one.
    """
    head, tries_left = client.head(dna), APPEND_TRIES
    while not (record := find_done()):
        try:
            previous = _complete_genesis(client, dna, head)
            record = actions.sign_next(client.key, previous, step, time.time_ns() // 1000)
            client.publish(dna, [record])
            return record
        except RefusedError:
            earlier, head, tries_left = head, client.head(dna), tries_left - 1
            if head == earlier or not tries_left:
                raise
    return record


def _complete_genesis(client: LinkerClient, dna: Hash, head: Record | None) -> Record | None:
    """Returns the new head. The timestamps are fixed, so two programs that start one chain sign the same bytes."""
    missing = []
    for step in chain.genesis(dna, client.agent)[actions.sequence(head.action) + 1 if head else 0 :]:
        missing.append(head := actions.sign_next(client.key, head, step, chain.FIRST_SECOND * 10**6))
    if missing:
        client.publish(dna, missing)
    return head


def _is_own(client: LinkerClient, record: Record, action_type: str) -> bool:
    return bool(record.action["author"] == client.agent and record.action["type"] == action_type)


def _stands(client: LinkerClient, dna: Hash, create: Record) -> bool:
    """Whether its author has neither deleted nor updated it."""
    changes = (change for kind in ("deletes", "updates") for change in client.related(dna, create.hash, kind))
    return all(change.action["author"] != client.agent for change in changes)
