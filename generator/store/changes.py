"""Every change that a command makes to a corpus. A change happens whole or not at all."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from generator import bundled
from generator.errors import InputError
from generator.model.edition import Edition, Predecessor
from generator.model.site_layers import SiteLayer
from generator.store import (
    books,
    corpus,
    folder,
    format_number,
    homes,
    layers,
    locks,
    registry,
    removal,
    site_layers,
    transaction,
)
from generator.store.files import FORMAT_2, decode, parse_toml, read_bytes
from generator.store.registry import Entry, Registry
from generator.store.transaction import FileChanges


class SignatureFiles(NamedTuple):
    path: Path
    replaced: Path | None
    """Where earlier signatures are kept, as their key may be lost."""


class NewSource(NamedTuple):
    files: Mapping[str, bytes]
    root: str | None
    """None for a draft."""


class Added(NamedTuple):
    corpus: Path
    set_aside: list[str]
    """Where the files are, in the source's folder, that were made for a draft's earlier text."""


def entry_for_ingest(listed: Registry, source: str) -> Entry:
    """The source's entry, if it may be given a text."""
    entry, path = listed.entries.get(registry.check_id(source)) or registry.unlisted(source), listed.folder / source
    has_text = any(books.is_book_file(file.name) for file in path.glob("*"))
    if has_text and (entry.status == "pinned" or (path / folder.PIN).exists()):
        raise InputError(
            f"{source} is pinned, and is never replaced. Ingest a new text under another id. To bring a mirror of the "
            f"same text up to date, move {path} out of the corpus, and ingest again."
        )
    if entry.status == "registered" and path.exists():
        raise InputError(f"{path} is in the way, and is not a source of this corpus. Move it, or choose another id.")
    return replace(entry, root=entry.root or removal.pinned_root(listed.folder, source))


def add(
    home: Path, source: str, edition: Edition, extras: Mapping[str, bytes], *, pinned: bool, default: bool
) -> Added:
    """Store a text: as a new source, in place of a draft, or as a pinned source's lost text."""
    with changing(home) as listed:
        entry = entry_for_ingest(listed, source)
        if entry.status == "pinned":
            pin, pinned = folder.read_pin(listed.folder / source), True
            if pin and pin != edition.pin:
                raise InputError(
                    f"This is not the text that {source} was pinned with: its titles, headings or order differ."
                )
            # Only the text was lost. What is still there, such as signatures, stays.
            extras = {**extras, **_contents(listed.folder / source)}
        folder.check_language(listed.folder / registry.FILE, edition.metadata.language)
        content, set_aside = _over_a_draft(listed.folder / source, folder.files(edition, pinned=pinned) | dict(extras))
        listing = _listing(listed, source, edition.root if pinned else None, default=default)
        return Added(commit(listed, source_files(listed, source, content) | listing), set_aside)


def _over_a_draft(path: Path, new: Mapping[str, bytes]) -> tuple[dict[str, bytes], list[str]]:
    """The folder's files, and the names of those set aside. It stays a correction of the same source, if it is one."""
    content, set_aside = dict(new), []
    for name, data in _contents(path).items():
        if name in new or books.is_book_file(name):
            continue
        if name.startswith(folder.OF_A_TEXT):
            set_aside.append(name := _set_aside(name, data))
        content[name] = data
    return content, set_aside


def add_several(home: Path, sources: Mapping[str, NewSource], language_names: Mapping[str, str]) -> Path:
    """Store new sources, or ones in place of drafts, as one change. Returns the corpus."""
    with changing(home) as listed:
        change = FileChanges()
        for source, new in sources.items():
            if entry_for_ingest(listed, source).status == "pinned":
                raise InputError(f"{source} was pinned meanwhile. Run this again.")
            content, _ = _over_a_draft(listed.folder / source, new.files)
            change |= source_files(listed, source, content)
        # The first becomes the default of a corpus that has none.
        roots = dict(sorted(((source, new.root) for source, new in sources.items()), key=lambda pair: not pair[1]))
        return commit(
            listed, change | FileChanges({registry.FILE: registry.with_sources(listed, roots, language_names)})
        )


def check_removal(listed: Registry, source: str) -> None:
    listed.entry(source)
    if source == listed.default and (others := [each for each in listed.with_text if each != source]):
        raise InputError(
            f'{source} is served at /. First choose another source for that, as in default = "{others[0]}" in '
            f"{listed.folder / registry.FILE}."
        )


def remove(home: Path, source: str) -> Path | None:
    """Returns where its files are kept, if it has any."""
    with changing(home) as listed:
        check_removal(listed, source)
        content, kept = _contents(listed.folder / source), removal.next_name(listed.folder, source)
        moved = FileChanges({f"{kept}/{name}": data for name, data in content.items()}, remove=[source])
        corpus_folder = commit(listed, moved | FileChanges({registry.FILE: registry.without_source(listed, source)}))
        return corpus_folder / kept if content else None


def pin(home: Path, source: str, *, default: bool) -> Edition:
    with changing(home) as listed:
        if listed.entry(source).status == "pinned":
            raise InputError(
                f"{source} is pinned already, and nothing is pinned twice. `harness revise {source} NEW` continues it "
                f'as a draft. To serve it at /, set default = "{source}" in {registry.FILE}.'
            )
        edition = corpus.open_source(listed, source)
        content = _contents(listed.folder / source) | {folder.PIN: folder.format_pin(edition.pin)}
        commit(listed, source_files(listed, source, content) | _listing(listed, source, edition.root, default=default))
        return edition


def revise(home: Path, old: str, new: str, original: Edition | None) -> None:
    """Copy `old`, edits and all, to the draft `new`. Given the text that it was pinned with, also put that back."""
    with changing(home) as listed:
        if registry.check_id(new) in listed.entries or (listed.folder / new).exists():
            raise InputError(f"{new} exists already. Choose a new id for the revision.")
        content = _contents(listed.folder / old)
        inherited = {name: data for name, data in content.items() if not name.startswith(folder.OF_A_PIN)}
        inherited[folder.SUPERSEDES] = folder.format_predecessor(Predecessor(old, listed.entry(old).root or ""))
        change = source_files(listed, new, inherited)
        if original:
            kept = {name: data for name, data in content.items() if not books.is_book_file(name)}
            if folder.METADATA in kept:
                kept[folder.METADATA] = folder.with_order(kept[folder.METADATA], original.own_order)
            change |= source_files(listed, old, folder.files(original, pinned=True) | kept)
        commit(listed, change | _listing(listed, new, None, default=False))


def sign(home: Path, source: str, signatures: bytes, publisher: str) -> SignatureFiles:
    """Only another publisher's signatures are set aside, as this key can make its own again."""
    with changing(home) as listed:
        content, replaced = _contents(listed.folder / source), None
        if publisher.encode() not in (earlier := content.get(folder.SIGNATURES, signatures)):
            replaced = f"signatures.replaced-{sha256(earlier).hexdigest()[:8]}.json"
            content[replaced] = earlier
        path = commit(listed, source_files(listed, source, content | {folder.SIGNATURES: signatures})) / source
        return SignatureFiles(path / folder.SIGNATURES, path / replaced if replaced else None)


def set_notes(listed: Registry, source: str, notes: bytes) -> Path:
    """Within `changing`. Returns the file."""
    return commit(listed, FileChanges({f"{source}/{folder.NOTES}": notes})) / source / folder.NOTES


def add_layers(home: Path, source: str, files: Mapping[str, bytes]) -> Path:
    """`files` are by their names in the source's folder. Returns the corpus."""
    with changing(home) as listed:
        content = _contents(listed.folder / source)
        for name, data in files.items():
            if content.get(name, data) != data:
                content[_set_aside(name, content[name])] = content[name]
        return commit(listed, source_files(listed, source, content | dict(files)))


def remove_layer(home: Path, source: str, layer: str) -> Path:
    """Returns where its rows are kept."""
    with changing(home) as listed:
        content, name = _contents(listed.folder / source), layers.file_name(layer)
        if name not in content:
            raise InputError(f"{source} has no {layer} layer. `harness layer list` shows what there is.")
        kept = _set_aside(name, content[name])
        content[kept] = content.pop(name)
        return commit(listed, source_files(listed, source, content)) / source / kept


def add_site_layer(home: Path, layer: SiteLayer) -> Path:
    """Returns its file."""
    with changing(home) as listed:
        name, earlier = site_layers.file_name(layer.name), site_layers.paths_by_name(listed.folder).get(layer.name)
        content = site_layers.format_layer(layer)
        change = FileChanges({name: content})
        if earlier and (earlier != listed.folder / name or read_bytes(earlier) not in (content, layer.content)):
            change = _site_layer_set_aside(earlier) | change
        return commit(listed, change) / name


def remove_site_layer(home: Path, layer: str) -> Path:
    """Returns where its rows are kept."""
    with changing(home) as listed:
        if not (path := site_layers.paths_by_name(listed.folder).get(layer)):
            raise InputError(f"The site has no {layer} layer. `harness layer list` shows what there is.")
        change = _site_layer_set_aside(path)
        return commit(listed, change) / next(iter(change.write))


def add_settings(home: Path, table: Mapping[str, Any]) -> list[str]:
    """Returns the names of those that were not set yet. The others are left as they are."""
    with changing(home) as listed:
        content, added = registry.with_settings(listed, table)
        commit(listed, FileChanges({registry.FILE: content}))
        return added


def add_own_file(home: Path, name: str, content: bytes) -> None:
    """Put a file beside the corpus, unless one of that name is there."""
    with locks.lock(site := homes.own_home(home)):
        transaction.recover(site)
        if not (site / name).exists():
            transaction.commit(site, FileChanges({name: content}))


def _site_layer_set_aside(path: Path) -> FileChanges:
    content = read_bytes(path)
    kept = f"{site_layers.REPLACED}/{path.stem}-{sha256(content).hexdigest()[:8]}.tsv"
    return FileChanges({kept: content}, remove=[f"{site_layers.FOLDER}/{path.name}"])


def _set_aside(name: str, content: bytes) -> str:
    """A layer or the like may have been edited by hand, so one that gives way is kept."""
    path = Path(name)
    return f"replaced-{Path(path.parts[0]).stem}/{path.stem}-{sha256(content).hexdigest()[:8]}{path.suffix}"


@contextmanager
def changing(home: Path) -> Iterator[Registry]:
    """The corpus, locked against other changes. Read it, and `commit` the changes within the block."""
    with locks.lock(home):
        yield registry.read(home)


def commit(listed: Registry, change: FileChanges) -> Path:
    """Returns the corpus that was changed: the bundled one is left as it is, and a changed copy becomes ./corpus."""
    copy, change = Path("corpus"), _with_format_number(listed, change)
    if listed.folder != bundled.CORPUS or copy.exists():
        transaction.commit(listed.folder, change)
        return listed.folder
    content = _contents(listed.folder, hidden=False)
    kept = {name: data for name, data in content.items() if {name, name.partition("/")[0]}.isdisjoint(change.remove)}
    transaction.create_folder(copy, FileChanges(kept) | change)
    return copy


def _with_format_number(listed: Registry, change: FileChanges) -> FileChanges:
    """The registry is what every command reads first, so it states the latest format of anything in the corpus."""
    text = decode(registry.FILE, change.write.get(registry.FILE) or read_bytes(listed.folder / registry.FILE))
    sources = [decode(name, data) for name, data in change.write.items() if Path(name).name == folder.METADATA]
    needed = max([format_number.of_registry(parse_toml(registry.FILE, text)), *map(format_number.stated, sources)])
    if any(name.startswith(f"{site_layers.FOLDER}/") for name in change.write):
        # Release 0.1 would build the site without the layer, and say nothing.
        needed = max(needed, FORMAT_2, format_number.of_tables(change.write))
    stated = format_number.raised(text, needed)
    return change if stated == text else change | FileChanges({registry.FILE: stated.encode()})


def source_files(listed: Registry, source: str, content: Mapping[str, bytes]) -> FileChanges:
    """The change after which the source's folder holds just these files."""
    path, content = listed.folder / source, folder.with_format_number(content)
    if path.is_symlink():
        # What it leads to may belong to another corpus too, so the link gives way to a folder.
        return FileChanges({f"{source}/{name}": data for name, data in content.items()}, remove=[source])
    present = _contents(path)
    return FileChanges(
        write={f"{source}/{name}": data for name, data in content.items() if present.get(name) != data},
        remove=[f"{source}/{name}" for name in present if name not in content],
    )


def _listing(listed: Registry, source: str, root: str | None, *, default: bool) -> FileChanges:
    return FileChanges({registry.FILE: registry.with_sources(listed, {source: root}, {}, default=default)})


def _contents(path: Path, *, hidden: bool = True) -> dict[str, bytes]:
    files = sorted(path.rglob("*" if hidden else "[!.]*"))
    return {file.relative_to(path).as_posix(): read_bytes(file) for file in files if file.is_file()}
