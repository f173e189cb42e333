"""The only code that changes a corpus. A change happens whole or not at all."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

import filelock
import tomlkit

from generator import bundled, cache
from generator.errors import InputError
from generator.scripture.edition import Edition
from generator.store import books, corpus, folder, registry
from generator.store.files import read_text
from generator.store.registry import Entry, Registry


def entry_for_ingest(listed: Registry, source: str) -> Entry:
    """The source's entry, if it may be given a text."""
    entry, path = listed.entries.get(registry.check_id(source), Entry(source)), listed.folder / source
    has_text = any(path.glob(books.PATTERN))
    if has_text and (entry.status == "pinned" or (path / folder.PIN).exists()):
        raise InputError(f"{source} is pinned, and is never replaced. Ingest the new text under another id.")
    if entry.status == "registered" and path.exists():
        raise InputError(f"{path} is in the way, and is not a source of this corpus. Move it, or choose another id.")
    return entry


def add(home: Path, source: str, edition: Edition, extras: Mapping[str, bytes], *, pinned: bool, default: bool) -> Path:
    """Store a text: as a new source, in place of a draft, or as a pinned source's lost text. Returns the corpus."""
    with _changing(home) as listed:
        entry = entry_for_ingest(listed, source)
        if entry.status == "pinned":
            pin, pinned = folder.read_pin(listed.folder / source), True
            if pin and pin != edition.pin:
                raise InputError(f"This is not the text that {source} was pinned with: its titles or headings differ.")
            # Only the text was lost. What is still there, such as signatures, stays.
            extras = {**extras, **_contents(listed.folder / source)}
        _store(
            listed,
            source,
            folder.files(edition, pinned=pinned) | dict(extras),
            edition.root if pinned else None,
            default,
        )
        return listed.folder


def pin(home: Path, source: str, *, default: bool) -> Edition:
    if registry.read(home).entry(source).status == "pinned":
        raise InputError(
            f"{source} is pinned already, and nothing is pinned twice. `harness revise {source} NEW` continues it as "
            f'a draft. To serve it at /, set default = "{source}" in {registry.FILE}.'
        )
    with _changing(home) as listed:
        edition = corpus.open_source(listed, source)
        content = _contents(listed.folder / source) | {folder.PIN: folder.format_pin(edition.pin)}
        _store(listed, source, content, edition.root, default)
        return edition


def revise(home: Path, old: str, new: str, original: Edition | None) -> None:
    """Copy `old`, edits and all, to the draft `new`. Then, given the text that it was pinned with, put that back."""
    with _changing(home) as listed:
        if registry.check_id(new) in listed.entries or (listed.folder / new).exists():
            raise InputError(f"{new} exists already. Choose a new id for the revision.")
        content = _contents(listed.folder / old)
        _store(
            listed,
            new,
            {name: data for name, data in content.items() if not name.startswith(folder.OF_A_PIN)},
            None,
            False,
        )
        if original:
            kept = {name: data for name, data in content.items() if not Path(name).match(books.PATTERN)}
            _store(listed, old, folder.files(original, pinned=True) | kept, original.root, False)


def sign(home: Path, source: str, signatures: bytes) -> tuple[Path, Path | None]:
    """Returns their file and, if they replace others, where those are kept: their key may be lost."""
    with _changing(home) as listed:
        path, aside = listed.folder / source, None
        content = _contents(path)
        if (earlier := content.get(folder.SIGNATURES, signatures)).split() != signatures.split():
            aside = path / f"signatures.replaced-{sha256(earlier).hexdigest()[:8]}.json"
            content[aside.name] = earlier
        _store(listed, source, content | {folder.SIGNATURES: signatures}, listed.entry(source).root, False)
        return path / folder.SIGNATURES, aside


@contextmanager
def _changing(home: Path) -> Iterator[Registry]:
    """The corpus, held against other changes. The bundled one is first copied to ./corpus."""
    copied = home == bundled.CORPUS and not Path("corpus").exists()
    if copied:
        home = Path(shutil.copytree(home, "corpus", copy_function=shutil.copyfile))
    try:
        with filelock.FileLock(cache.file(home, "lock")):
            yield registry.read(home)
    except BaseException:
        if copied:
            shutil.rmtree(home)
        raise


def _contents(path: Path) -> dict[str, bytes]:
    return {file.relative_to(path).as_posix(): file.read_bytes() for file in path.rglob("*") if file.is_file()}


def _store(listed: Registry, source: str, content: Mapping[str, bytes], root: str | None, default: bool) -> None:
    """Swap in the source's folder and its registry entry. `root` pins it."""
    path, target = listed.folder / registry.FILE, listed.folder / source
    document = tomlkit.parse(read_text(path))
    entry = document.setdefault("sources", tomlkit.table(is_super_table=True)).setdefault(source, tomlkit.table())
    entry["status"] = "pinned" if root else "draft"
    if root:
        entry["root"] = root
    for key in ("name", "language", "license"):
        entry.pop(key, None)  # The folder says these from now on.
    if default or not listed.default:
        document["default"] = source
    with tempfile.TemporaryDirectory(prefix=".change-", dir=listed.folder) as temporary:
        new, old = Path(temporary, "new"), Path(temporary, "old")
        for name, data in content.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(data)
        folder.read_metadata(new)
        Path(temporary, registry.FILE).write_bytes(tomlkit.dumps(document).encode())
        if target.exists():
            target.rename(old)
        try:
            new.rename(target)
            Path(temporary, registry.FILE).replace(path)
        except BaseException:
            shutil.rmtree(target, ignore_errors=True)
            if old.exists():
                old.rename(target)
            raise
