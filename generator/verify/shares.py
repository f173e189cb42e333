"""What `verify --shard` checks: some of the sources and, with the first shard of a whole site, all that it has once."""

from dataclasses import dataclass, field

from generator.errors import SiteError
from generator.fetch.mounts import DISCOVERY, Mount, Mounts
from generator.fetch.reader import Folder, Reader, read_json
from generator.output import ledger, shard_notes
from generator.protocol import shards
from generator.protocol.shards import Shard
from generator.protocol.tables import SiteTable
from generator.verify.names import SITE_TABLE
from generator.verify.rebuild.settings import published_settings


@dataclass(frozen=True)
class Share:
    chosen: list[Mount]
    """The sources to check."""
    held: Mounts
    """Those whose exports the rebuild reads."""
    covers_the_site: bool = True
    """Whether the files that the site has once are checked."""
    skipped: list[str] = field(default_factory=list)
    """Sources of the shard that its folder leaves out, as they are deployed already."""

    def accounts_for(self, file: str, *, is_the_defaults: bool) -> bool:
        """For a file of a chosen source. The default's are beside those that the site has once."""
        if file.startswith(f"{ledger.HOME}/"):
            return False
        is_scripture = file.startswith(("api/v1/", "foundation/", "dht/")) and file != "api/v1/sources"
        return self.covers_the_site or not is_the_defaults or is_scripture


def of_shard(reader: Reader, found: Mounts, shard: Shard) -> Share:
    notes = shard_notes.of_a_part(reader.path) if isinstance(reader, Folder) else []
    if notes and shard not in (note.shard for note in notes):
        raise SiteError(f"This folder holds the shard {notes[0].shard}, and not {shard}.")
    skipped = [source for note in notes if note.shard == shard for source in note.skipped]
    chosen = [each for each in found if shard.has(each.source if each.prefix else None) and each.source not in skipped]
    # Only the exports of all can show that the lists of sources are true.
    if shard.has(None) and (not notes or all(reader.read(mount.prefix + DISCOVERY) for mount in found)):
        return Share(chosen, found, skipped=skipped)
    if not (settings := published_settings(reader)):
        raise SiteError("This site does not publish its settings, so only the whole of it can be checked.")
    listed, shared = read_json(reader, "api/v1/sources")["sources"], read_json(reader, SITE_TABLE, SiteTable)["sources"]
    needed = shards.sources_needed([each.source for each in chosen], listed, {found[0].source, *shared}, settings)
    return Share(chosen, Mounts(each for each in found if each.source in needed), False, skipped)
