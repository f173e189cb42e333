"""The note that a shard's build leaves in dist/, which tells a share of a site from the whole."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from generator.errors import SiteError
from generator.output import ledger
from generator.protocol.shards import Shard

_Digest = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]
_SourceId = Annotated[str, msgspec.Meta(pattern=r"\A[a-z0-9][a-z0-9._-]{0,39}\Z")]
_NAME = re.compile(r"shard--(\d+)-of-(\d+)")


class ShardNote(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    shard: Shard
    site: _Digest
    """Of all that the site is built from. It is the same in each of its shards."""
    built: dict[_SourceId, _Digest]
    """The sources here, but for the default. Each has a key that changes whenever its files might."""
    skipped: list[_SourceId]
    """Those of the shard that are deployed already."""

    @property
    def name(self) -> str:
        """Also that of the job that writes it."""
        return f"shard--{self.shard.number}-of-{self.shard.total}"


def path_of(name: str) -> str:
    return f"{ledger.HOME}/{name}.json"


def shard_of(name: str) -> Shard | None:
    return Shard(int(found[1]), int(found[2])) if (found := _NAME.fullmatch(name)) else None


def is_note(path: str, content: bytes) -> bool:
    with suppress(msgspec.DecodeError):
        return path_of(msgspec.json.decode(content, type=ShardNote).name) == path
    return False


def read(folder: Path) -> list[ShardNote]:
    notes = []
    for path in sorted((folder / ledger.HOME).glob("shard--*.json")):
        try:
            notes.append(msgspec.json.decode(path.read_bytes(), type=ShardNote))
        except msgspec.DecodeError as error:
            raise SiteError(f"{path} is damaged ({error}). Build that shard again.") from None
    return notes


def of_a_part(folder: Path) -> list[ShardNote]:
    """Nothing for a whole site, which all of its shards in one folder are."""
    notes = read(folder)
    if len({(note.site, note.shard.total) for note in notes}) > 1:
        raise SiteError(f"{folder} holds shards of different builds. Build each of them again.")
    is_whole = notes and len(notes) == notes[0].shard.total and not any(note.skipped for note in notes)
    return [] if is_whole else notes


def refuse_part(folder: Path, advice: str = "Build it without --shard.") -> None:
    if notes := of_a_part(folder):
        raise SiteError(f"{folder} holds only a part of a site, the shard {notes[0].shard}. {advice}")
