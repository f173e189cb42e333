"""Opens sources, and checks each pinned one against its pin."""

from pathlib import Path

from generator.errors import InputError
from generator.model.edition import Edition, Pin
from generator.model.naming import some_places
from generator.store import books, folder, homes
from generator.store.registry import FILE, Entry, Registry, read


def read_registry(given: Path | None) -> Registry:
    """That of the corpus which `homes.locate` finds."""
    return read(homes.locate(given))


def open_source(registry: Registry, source: str) -> Edition:
    entry, path = registry.entry(source), registry.folder / source
    if entry.status != "pinned" and (path / folder.PIN).exists():
        raise InputError(
            f'{path} is pinned, but {registry.folder / FILE} says status = "{entry.status}". A pin is for ever: put '
            f'back status = "pinned", and use `harness revise {source} NEW` to go on under a new id.'
        )
    if entry.status == "registered":
        raise InputError(f"{source} is registered but has no text. Add it with `harness ingest {source} INPUT`.")
    if not books.files_in(path):
        raise InputError(
            f"{path}: the text of the {entry.status} source {source} is missing. Restore the folder from version "
            f"control, or from a site's export: `harness ingest {source} dist/exports/{source}.jsonl.gz`."
        )
    edition = folder.read_edition(path)
    if entry.status == "pinned":
        _verify_pin(path, source, edition, pin_of(registry, entry))
    return edition


def pin_of(registry: Registry, entry: Entry) -> Pin:
    path = registry.folder / entry.id
    pin = folder.read_pin(path)
    if pin is None:
        raise InputError(f"{path / folder.PIN} is missing, and {entry.id} is pinned. Restore it from version control.")
    if pin.root != entry.root:
        raise InputError(
            f"{path / folder.PIN} has the root {pin.root}, but {registry.folder / FILE} has {entry.root}. "
            "Restore the one that was edited."
        )
    return pin


def _verify_pin(path: Path, source: str, edition: Edition, pin: Pin) -> None:
    changed = pin.changed(edition.pin)
    if not changed and edition.root == pin.root:
        return
    raise InputError(
        f"{path}: {source} is pinned, and its text has changed in {some_places(changed) or 'some verse'}.\n"
        f"  pinned root  {pin.root}\n"
        f"  root now     {edition.root}\n"
        "People may have cited its hashes, so a correction gets a new id. Undo the edit, or keep it:\n"
        f"  harness revise {source} NEW   moves the edits into the draft NEW and restores {source}\n"
        "  harness pin NEW   freezes that draft when it is right"
    )


def has_text(registry: Registry, entry: Entry) -> bool:
    """Whether the source must be opened. A pin counts, so that no edit of the registry quietly drops an edition."""
    return entry.status != "registered" or (registry.folder / entry.id / folder.PIN).exists()


def default_source(registry: Registry) -> str:
    """The source to serve at /, once the registry is known to list every pinned folder."""
    path = registry.folder / FILE
    for pin in sorted(registry.folder.glob(f"[!.]*/{folder.PIN}")):
        if pin.parent.name not in registry.entries:
            raise InputError(
                f"{pin.parent} is a pinned source that {path} does not list. Put its entry back; or, to add it, "
                f"move it out of the corpus and run `harness ingest {pin.parent.name} FOLDER`."
            )
    with_text = registry.with_text
    if not with_text and not registry.default:
        raise InputError(f"{registry.folder} has no text yet. Add one with `harness ingest ID INPUT`.")
    if not registry.default:
        raise InputError(f'{path}: say which source is served at /, as in default = "{with_text[0]}".')
    return registry.entry(registry.default).id
