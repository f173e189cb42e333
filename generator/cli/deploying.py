"""harness deploy"""

import re
from pathlib import Path
from urllib.parse import urlsplit

import click

from generator import options
from generator.errors import SiteError
from generator.hosts import deploy_folder
from generator.hosts.s3 import objects, pinned, upload
from generator.hosts.s3.bucket import Bucket
from generator.progress import Progress
from generator.resolver.folder import site_table_of


def _target(ctx: click.Context, param: click.Parameter, value: str) -> tuple[str, str]:
    """The bucket, and a prefix that is empty or ends with a slash."""
    found = re.fullmatch(r"(?i:s3)://([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])((?:/[^/]+)*)/*", value.strip())
    if not found or {".", ".."} & set(found[2].split("/")):
        raise click.BadParameter(f"{value!r} is no bucket's address. Write s3://my-bible or s3://my-bible/a/prefix.")
    return found[1], f"{found[2]}/"[1:]


@click.command()
@click.argument("target", metavar="s3://BUCKET[/PREFIX]", callback=_target)
@click.argument("folder", default="dist", metavar="[DIR]", type=options.FOLDER)
@click.option("--dry-run", is_flag=True, help="List what would be sent and removed, and change nothing.")
@click.option("--replace", is_flag=True, help="Allow a pinned text that the bucket serves to change or go.")
def deploy(target: tuple[str, str], folder: Path, dry_run: bool, replace: bool) -> None:
    """Upload a built site to an S3 bucket. Only what changed is sent.

    Credentials come from the usual AWS variables and files. AWS_ENDPOINT_URL names another S3 service.
    """
    site = site_table_of(folder)
    deploy_folder.require_base_url(folder, site)
    if urlsplit(site["base"]).netloc.endswith(".invalid"):
        raise SiteError(f"{folder} was built for {site['base']}. Build it again with the site's real base URL.")
    bucket, progress = Bucket(*target), Progress()
    wanted = objects.of_site(folder, site)
    changes = upload.compare(bucket, folder, wanted, progress)
    if not replace:
        pinned.refuse_to_replace(bucket, folder, changes, progress)
    send, remove, same = len(changes.send), len(changes.remove), len(wanted) - len(changes.send)
    if dry_run:
        for each in changes.send:
            click.echo(f"send    {each.key}")
        for key in changes.remove:
            click.echo(f"remove  {key}")
        click.echo(f"{bucket.url}: {send:,} to send, {remove:,} to remove, {same:,} unchanged. Nothing was changed.")
        return
    progress.say(f"{send:,} objects to send and {remove:,} to remove.")
    upload.apply(bucket, folder, changes, progress)
    click.echo(f"{bucket.url}: {send:,} sent, {remove:,} removed, {same:,} unchanged.")
