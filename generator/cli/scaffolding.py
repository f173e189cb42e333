"""harness init and upgrade"""

from pathlib import Path

import click

from generator import __version__, options
from generator.errors import OutputError
from generator.protocol.shards import MAX_SHARDS
from generator.scaffold import hosts, new_site
from generator.scaffold.upgrade import upgrade as upgrade_site


@click.command()
@click.argument("home", metavar="DIR", type=options.FOLDER)
@click.option("--host", type=click.Choice(list(hosts.HOSTS), False), help="Where it will be served. [default: netlify]")
@options.base_url
@click.option("--empty", is_flag=True, help="Leave out the bundled text.")
@click.option(
    "--shards",
    type=click.IntRange(1, MAX_SHARDS),
    metavar="N",
    help="With --host s3, build and deploy in N jobs at once.",
)
def init(home: Path, host: str | None, base_url: str | None, empty: bool, shards: int | None) -> None:
    """Start a site in DIR that deploys to its host as it is."""
    if shards and host != "s3":
        raise click.UsageError("--shards needs --host s3, as the other hosts take a site only whole.")
    had_readme = (home / hosts.README).exists()
    new_site.init(home, base_url, empty=empty, host=host, shards=shards or 0)
    commands = "`harness ingest ID INPUT`, then `harness build`" if empty else "`harness build`"
    click.echo(f"Started a site in {home}. There, run {commands}.")
    if host in (None, "netlify"):
        click.echo("To publish it, commit the folder to a git repository and connect that to Netlify.")
        if not host:
            click.echo("For another host, set `host` under [site] in corpus/sources.toml, and run `harness upgrade`.")
    else:
        guide = hosts.WORKFLOW if had_readme else hosts.README
        click.echo(f"To publish it, push the folder to GitHub. {home / guide} names the settings that it needs there.")


@click.command(short_help="Bring a site that `init` made to this version.")
@click.argument("home", default=".", metavar="[DIR]", type=options.FOLDER)
def upgrade(home: Path) -> None:
    """Bring a site that `harness init` made to this version, keeping your edits."""
    steps = upgrade_site(home)
    for step in steps:
        click.echo(f"{step.verb:8}{step.path}" + (f": {step.note}" if step.note else ""))
    if clashes := [step.path for step in steps if step.verb == "MERGE"]:
        raise OutputError(f"The upgrade is not finished. Merge these by hand, and upgrade again: {', '.join(clashes)}.")
    if any(step.write or step.remove for step in steps):
        click.echo(f"The site now has harness {__version__}. There, run `pip install -r requirements.txt`, and commit.")
    else:
        click.echo(f"The site already has this harness {__version__}.")
