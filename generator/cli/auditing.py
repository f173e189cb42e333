"""harness verify"""

from pathlib import Path

import click

from generator.audit import verify as verifier
from generator.audit.reader import Folder
from generator.cli import options
from generator.errors import SiteError

MOST_FAULTS = 10


@click.command()
@click.argument("site", default="dist", metavar="[DIR]")
@options.root
def verify(site: str, root: str | None) -> None:
    """Check that a site's content is what its Merkle root says.

    --root applies to the default source.
    """
    failed = False
    for verdict in verifier.verify(Folder(Path(site))):
        click.echo(f"source     {verdict.source}")
        click.echo(f"published  {verdict.published}")
        click.echo(f"computed   {verdict.computed}")
        faults = verdict.faults
        if root:
            click.echo(f"trusted    {root}")
        if len({verdict.published, verdict.computed, root or verdict.computed}) > 1:
            faults = ["the roots differ", *faults]
        for fault in faults[:MOST_FAULTS]:
            click.echo(f"FAIL       {fault}")
        if len(faults) > MOST_FAULTS:
            click.echo(f"FAIL       and {len(faults) - MOST_FAULTS:,} more")
        if not faults:
            click.echo(f"ok         {verdict.files:,} files agree with the root")
        failed, root = failed or bool(faults), None
    if failed:
        raise SiteError(f"{site} failed verification.")
