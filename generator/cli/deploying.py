"""harness deploy"""

from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

import click

from generator import options
from generator.errors import SiteError, some
from generator.hosts import deploy_folder
from generator.hosts.s3 import objects, pinned, sharding, upload
from generator.hosts.s3.bucket import Bucket
from generator.hosts.s3.publishing import Pending
from generator.output import shard_notes
from generator.progress import Progress
from generator.protocol.tables import SiteTable
from generator.resolver.folder import site_table_of


@click.command()
@click.argument("target", metavar="s3://BUCKET[/PREFIX]", callback=options.bucket)
@click.argument("folder", default="dist", metavar="[DIR]", type=options.FOLDER)
@click.option("--dry-run", is_flag=True, help="List what would be sent and removed, and change nothing.")
@click.option("--replace", is_flag=True, help="Allow a pinned text that the bucket serves to change or go.")
def deploy(target: tuple[str, str], folder: Path, dry_run: bool, replace: bool) -> None:
    """Upload a built site, or a shard of one, to an S3 bucket. Only what changed is sent.

    Credentials come from the usual AWS variables and files. AWS_ENDPOINT_URL names another S3 service.
    """
    site = site_table_of(folder)
    deploy_folder.require_base_url(folder, site)
    if urlsplit(site["base"]).netloc.endswith(".invalid"):
        raise SiteError(f"{folder} was built for {site['base']}. Build it again with the site's real base URL.")
    bucket, notes = Bucket(*target), shard_notes.of_a_part(folder)
    for note in notes:
        _deploy_shard(bucket, folder, site, note, dry_run=dry_run, replace=replace)
    if not notes:
        _deploy_site(bucket, folder, site, dry_run=dry_run, replace=replace)


def _deploy_site(bucket: Bucket, folder: Path, site: SiteTable, *, dry_run: bool, replace: bool) -> None:
    wanted, progress = objects.of_files(site, deploy_folder.public_paths(folder)), Progress()
    changes = upload.compare(bucket, folder, wanted, progress)
    if not replace:
        pinned.refuse_to_replace(bucket, folder, changes, progress)
    if dry_run:
        _list(changes)
    else:
        progress.say(f"{len(changes.send):,} objects to send and {len(changes.remove):,} to remove.")
        upload.apply(bucket, folder, changes, progress)
    _sum_up(bucket, len(changes.send), len(changes.remove), len(wanted) - len(changes.send), dry_run=dry_run)


def _deploy_shard(
    bucket: Bucket, folder: Path, site: SiteTable, note: shard_notes.ShardNote, *, dry_run: bool, replace: bool
) -> None:
    pending, progress, counts = Pending(bucket, note.site), Progress(), Counter[str]()
    is_sent = note.shard.number in pending.sent() and not dry_run
    for part in () if is_sent else sharding.compare(bucket, folder, site, note, progress):
        if not replace:
            pinned.refuse_to_replace(bucket, folder, part.changes, progress)
        _list(part.changes) if dry_run else sharding.stage(bucket, folder, pending, part, progress)
        counts.update(send=len(part.changes.send), remove=len(part.changes.remove), same=part.unchanged)
    _sum_up(bucket, counts["send"], counts["remove"], counts["same"], dry_run=dry_run)
    if dry_run:
        return
    if not is_sent:
        pending.mark_sent(note.shard)
    sent = pending.sent()
    if sent and (awaited := [str(n) for n in range(1, note.shard.total + 1) if n not in sent]):
        click.echo(f"The shard {note.shard} is sent. The live site changes once these are too: {some(awaited, 20)}.")
        if strays := sorted(pending.sent_by_other_builds().intersection(awaited), key=int):
            click.echo(
                f"Warning: {some(strays, 20)} came from another build, and do not count. If they are of this deploy, "
                "it will never go live. Build every shard from the same corpus, flags and version.",
                err=True,
            )
        return
    pending.publish(progress)
    click.echo(f"All {note.shard.total} shards are sent, and the site is live.")


def _list(changes: upload.Changes) -> None:
    for each in changes.send:
        click.echo(f"send    {each.key}")
    for key in changes.remove:
        click.echo(f"remove  {key}")


def _sum_up(bucket: Bucket, send: int, remove: int, same: int, *, dry_run: bool) -> None:
    if dry_run:
        click.echo(f"{bucket.url}: {send:,} to send, {remove:,} to remove, {same:,} unchanged. Nothing was changed.")
    else:
        click.echo(f"{bucket.url}: {send:,} sent, {remove:,} removed, {same:,} unchanged.")
