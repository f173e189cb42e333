"""Reads the Bibles on every core, and stores them a batch at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from generator.errors import InputError
from generator.ingest.collection import reading
from generator.ingest.collection.finding import Bible
from generator.ingest.collection.history import History
from generator.ingest.collection.reading import Options, Outcome
from generator.model import language_names
from generator.output import workers
from generator.progress import Progress
from generator.store import changes, removal
from generator.store.registry import Registry

_BATCH_BYTES, _BATCH_SOURCES = 32 * 2**20, 250
"""Each batch writes the registry again. A run that is stopped keeps the batches that it finished."""


def ingest(
    listed: Registry, bibles: Sequence[Bible], options: Options, progress: Progress
) -> tuple[Path, list[Outcome]]:
    """Returns the corpus, and an outcome for each Bible."""
    corpus, history = listed.folder, History(listed.folder)
    outcomes, calls = list[Outcome](), list[Callable[[], Outcome]]()
    for bible in bibles:
        try:
            if settled := _without_reading(listed, bible, history):
                outcomes.append(settled)
            else:
                calls.append(partial(reading.read, bible, changes.entry_for_ingest(listed, bible.id), corpus, options))
        except InputError as error:
            outcomes.append(Outcome(bible, "refused", str(error)))
    for batch in _batches(progress.count(_in_order(calls), len(calls), "Reading")):
        if read := [each for each in batch if each.source]:
            sources = {each.bible.id: each.source for each in read if each.source}
            corpus = changes.add_several(corpus, sources, _new_language_names(read))
            history.add(corpus, [each.bible for each in read])
        outcomes += [replace(each, source=None) for each in batch]
    return corpus, outcomes


def _without_reading(listed: Registry, bible: Bible, history: History) -> Outcome | None:
    if bible.fault:
        return Outcome(bible, "refused", bible.fault)
    status = listed.entries[bible.id].status if bible.id in listed.entries else "registered"
    if status == "registered":
        was_removed = removal.copies(listed.folder, bible.id)
        return Outcome(bible, "removed", "Ingest it alone to have it again.") if was_removed else None
    if not history.has_new_input(bible):
        return Outcome(bible, "kept", f"{bible.id} is in the corpus already, as a {status} source.")
    if status == "pinned":
        remedy = f"To publish a correction, run `harness ingest NEW INPUT --replaces {bible.id}`."
        return Outcome(bible, "refused", f"It has changed, but {bible.id} is pinned and stays as it is. {remedy}")
    if history.was_edited(listed.folder, bible.id):
        remedy = "To replace the draft, ingest it alone."
        return Outcome(bible, "refused", f"It has changed, but so has the draft {bible.id}, which stays. {remedy}")
    return None


def _in_order(calls: Sequence[Callable[[], Outcome]]) -> Iterator[Outcome]:
    """Workers finish in any order, and the corpus should not depend on that."""
    early: dict[int, Outcome] = {}
    following = 0
    numbered = [partial(_numbered, n, call) for n, call in enumerate(calls)]
    for n, outcome in workers.run(numbered, workers.cores() if len(calls) > 1 else 1):
        early[n] = outcome
        while following in early:
            yield early.pop(following)
            following += 1


def _numbered(n: int, call: Callable[[], Outcome]) -> tuple[int, Outcome]:
    return n, call()


def _batches(outcomes: Iterator[Outcome]) -> Iterator[list[Outcome]]:
    batch, size = list[Outcome](), 0
    for outcome in outcomes:
        batch.append(outcome)
        size += sum(map(len, outcome.source.files.values())) if outcome.source else 0
        if size > _BATCH_BYTES or len(batch) == _BATCH_SOURCES:
            yield batch
            batch, size = [], 0
    yield batch


def _new_language_names(read: Sequence[Outcome]) -> dict[str, str]:
    """What the catalogue calls the languages whose own names harness does not know."""
    named = {language_names.of(each.language): each.bible.listing.language_name for each in read}
    return {known.tag: name for known, name in named.items() if name and not known.own and name != known.english}
