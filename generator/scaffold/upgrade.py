"""Brings a site that `init` made to the running version. It never touches corpus/ or templates/."""

import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from generator import bundled
from generator.errors import InputError
from generator.scaffold import edge, hosts, record, wheel
from generator.scaffold.merge import merge
from generator.scaffold.new_site import REQUIREMENTS
from generator.store import locks, registry, transaction
from generator.store.files import read_bytes, read_text

OFFERED = ".new"
"""Where our change and the owner's edit clash, our file is put beside theirs with this ending."""


@dataclass(frozen=True)
class UpgradeStep:
    """What an upgrade does about one file."""

    verb: str
    path: str
    note: str = ""
    write: dict[str, bytes] = field(default_factory=dict)
    remove: tuple[str, ...] = ()
    edited: str | None = None
    """The file's new text, if it has edits of the owner's and needs nothing more."""


def upgrade(home: Path) -> list[UpgradeStep]:
    if not home.is_dir():
        raise InputError(f"{home} is not a folder. Give the folder that `harness init` made.")
    with locks.lock(home):
        transaction.recover(home)
        requirements = read_text(home / REQUIREMENTS) if (home / REQUIREMENTS).is_file() else ""
        if not (required := wheel.PATH_PATTERN.search(requirements)):
            raise InputError(
                f"{home} is not a site that `harness init` made: it has no {REQUIREMENTS} that names a wheel of "
                "harness in vendor/. Nothing was changed."
            )
        host = registry.read(home / "corpus").settings.host
        before = _last_written(home, required[0])
        files = hosts.files(host, has_base_url=before.has_base_url, shards=before.shards)
        if hosts.README not in before.originals and (home / hosts.README).exists():
            files.pop(hosts.README, None)
        paths = sorted(files.keys() | before.originals.keys())
        steps = [step for path in paths if (step := _step(home, path, before.originals.get(path), files.get(path)))]
        steps += _program_steps(home, requirements, required[0], host)
        steps += _ignore_steps(home, host)
        edited = {step.path: record.digest(files[step.path], step.edited) for step in steps if step.edited is not None}
        change = transaction.FileChanges(
            {record.PATH: record.new(files, edited, has_base_url=before.has_base_url, shards=before.shards).to_bytes()}
        )
        for step in steps:
            change |= transaction.FileChanges(step.write, step.remove)
        transaction.commit(home, change)
    return steps


def _last_written(home: Path, wheel_path: str) -> record.InitRecord:
    """The site's record, with what its wheel holds. Where neither knows a file, all of it counts as the owner's."""
    checkout: dict[str, bytes] = {}
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(home / wheel_path) as archive:
        wanted = (name for name in archive.namelist() if name.endswith((".js", ".ts", ".json", hosts.NETLIFY)))
        checkout = {name.removeprefix(wheel.BUNDLED): archive.read(name) for name in wanted}
    packed = {name: content.decode() for name, content in bundled.gather_edge(checkout).items()}
    config = checkout.get(hosts.NETLIFY, b"").decode().replace("\r\n", "\n")
    if found := record.read(home):
        resolver = packed if hosts.NETLIFY in found.originals else {}
        return record.InitRecord(found.has_base_url, resolver | found.originals, shards=found.shards)
    # Version 0.1.0 kept no record, and knew only Netlify.
    has_base_url = (home / hosts.NETLIFY).is_file() and hosts.URL_FLAG not in read_text(home / hosts.NETLIFY)
    if config:
        packed[hosts.NETLIFY] = hosts.netlify_config(config, has_base_url=has_base_url)
    return record.InitRecord(has_base_url, packed)


def _step(home: Path, path: str, original: str | None, ours: str | None) -> UpgradeStep | None:
    """`original` is what we last wrote at `path`, and `ours` is what this version writes there."""
    theirs = read_text(home / path) if (home / path).is_file() else None
    if theirs == ours:
        return None
    if ours is None:
        if theirs == original:
            return UpgradeStep("removed", path, remove=(path,))
        return UpgradeStep("kept", path, "you edited it, but harness no longer uses it")
    if theirs is None:
        # The resolver needs all of its files. Any other was removed on purpose.
        if original is not None and not path.startswith(f"{edge.FOLDER}/"):
            return None
        return UpgradeStep("added", path, write={path: ours.encode()})
    if theirs == original:
        return UpgradeStep("updated", path, write={path: ours.encode()})
    merged = None if original is None else merge(original, theirs, ours)
    unmerged = (home / (path + OFFERED)).exists()
    if merged is None or unmerged:
        note = f"yours is unchanged. Bring in what {path}{OFFERED} has, delete that file, and upgrade again"
        return UpgradeStep(
            "MERGE", path, note, write={} if unmerged and original == ours else {path + OFFERED: ours.encode()}
        )
    if merged == theirs:
        return UpgradeStep("kept", path, "with your edits", edited=merged)
    return UpgradeStep("updated", path, "with your edits", write={path: merged.encode()}, edited=merged)


def _program_steps(home: Path, requirements: str, old_path: str, host: str | None) -> Iterator[UpgradeStep]:
    program = wheel.pack()
    if not (home / program.path).is_file() or read_bytes(home / program.path) != program.content:
        yield UpgradeStep("added", program.path, write={program.path: program.content})
    if old_path != program.path and (home / old_path).exists():
        yield UpgradeStep("removed", old_path, remove=(old_path,))
    lines = requirements.replace(old_path, program.path).splitlines()
    needed = hosts.HOSTS[host].requirements if host in hosts.HOSTS else ()
    lines += [name for name in needed if name not in requirements]
    if lines != requirements.splitlines():
        yield UpgradeStep("updated", REQUIREMENTS, write={REQUIREMENTS: "\n".join([*lines, ""]).encode()})


def _ignore_steps(home: Path, host: str | None) -> Iterator[UpgradeStep]:
    """A site that has moved to another host must not commit the folder that is made for it."""
    if host in hosts.HOSTS and (home / ".gitignore").is_file():
        lines = read_text(home / ".gitignore").splitlines()
        if missing := [line for line in hosts.HOSTS[host].ignored if line not in lines]:
            yield UpgradeStep("updated", ".gitignore", write={".gitignore": "\n".join([*lines, *missing, ""]).encode()})
