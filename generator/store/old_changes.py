"""Finishes a change that the first release (8ebaff1) was stopped in, which may have hidden a source's only copy.

That release filled `.change-*/` with `new/` and a `sources.toml`. It then moved the source's folder to `old/`, `new/`
to the source's place, and `sources.toml` over the registry. What is left shows how far it came.
"""

from pathlib import Path

from generator.errors import InputError, some
from generator.progress import Progress
from generator.store import folder, locks, registry, transaction
from generator.store.registry import Entry, Registry


def finish(hidden: Path) -> None:
    home, new, old = hidden.parent, hidden / "new", hidden / "old"
    with locks.lock(home):
        if hidden.is_symlink() or not hidden.is_dir():
            return
        if {path.name for path in hidden.iterdir()} - {"new", "old", registry.FILE}:
            return  # It is the owner's own folder.
        if new.exists() and old.exists() and not _move_into_place(hidden):
            return
        if not new.exists() and (hidden / registry.FILE).exists():
            _update_registry(registry.parse(home), registry.parse(hidden))
        transaction.discard(hidden)


def _move_into_place(hidden: Path) -> bool:
    """The folder does not say whose it is. It belongs to the source that fits it and has no folder."""
    home, new = hidden.parent, hidden / "new"
    entries = registry.parse(hidden).entries.values()
    missing = [entry.id for entry in entries if not (home / entry.id).exists() and _fits(entry, new)]
    if len(missing) > 1:
        raise InputError(
            f"{hidden / 'old'} holds the text of one of {some(missing)}, hidden there by a command that was stopped. "
            f"Move that folder into {home}, under its source's id."
        )
    if missing:
        new.rename(home / missing[0])
        Progress().say(f"Put back {home / missing[0]}, which a command that was stopped had left in {hidden}.")
    # With none missing, the owner has restored the source. The hidden copy may hold edits, so it stays.
    return bool(missing)


def _update_registry(current: Registry, intended: Registry) -> None:
    """Only the changed source's entry is taken, as the owner may have edited the rest since."""
    for source, entry in intended.entries.items():
        status = current.entries.get(source, Entry(source)).status
        if status not in ("pinned", entry.status) and _fits(entry, current.folder / source):
            content = registry.with_sources(current, {source: entry.root}, {}, default=intended.default == source)
            transaction.commit(current.folder, transaction.FileChanges({registry.FILE: content}))


def _fits(entry: Entry, path: Path) -> bool:
    if entry.status == "registered" or not path.is_dir():
        return False
    pin = folder.read_pin(path)
    return (pin.root if pin else None) == (entry.root if entry.status == "pinned" else None)
