"""harness host"""

import re
from pathlib import Path

import click
from click.core import ParameterSource

from generator import options
from generator.hosts import cloudflare, deploy_folder, github_pages, servers, vercel
from generator.hosts.s3 import stack
from generator.output import shard_notes
from generator.protocol import addresses
from generator.resolver.folder import site_table_of

SERVERS = ("nginx", "caddy")
KINDS = ("cloudflare", "vercel", "s3", "github-pages", *SERVERS)


def _address(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if value and not re.fullmatch(r"([A-Za-z0-9.-]+:)?\d{1,5}", value):
        raise click.BadParameter("give a port, or an address and a port, as in 127.0.0.1:8080.")
    return value


def _out_or(default: str, out: Path) -> Path:
    """--out if it was given, as its declared default is Cloudflare's."""
    given = click.get_current_context().get_parameter_source("out") != ParameterSource.DEFAULT
    return out if given else Path(default)


@click.command()
@click.argument("kind", metavar="|".join(KINDS), type=click.Choice(KINDS, False))
@click.argument("folder", default="dist", metavar="[DIR]", type=options.FOLDER)
@click.option("--listen", metavar="[ADDRESS:]PORT", callback=_address, help="nginx, Caddy. [default: by the base URL]")
@click.option("--harnessd", is_flag=True, help="nginx, Caddy: pass misses and ?source= to harnessd.")
@click.option("--linker", is_flag=True, help="nginx, Caddy: as --harnessd, and open its store, which needs a secret.")
@click.option(
    "--harnessd-port",
    default=addresses.PORT,
    type=click.IntRange(1, 65535),
    metavar="N",
    help=f"nginx, Caddy: that harnessd's port. [default: {addresses.PORT}]",
)
@click.option(
    "--out",
    default="cloudflare",
    metavar="DIR",
    type=options.FOLDER,
    help="The folder to deploy. [default: by the host]",
)
@click.option("--static-api", is_flag=True, help="Cloudflare: send API files without the Worker, ignoring ?source=.")
def host(
    kind: str,
    folder: Path,
    listen: str | None,
    harnessd: bool,
    linker: bool,
    harnessd_port: int,
    out: Path,
    static_api: bool,
) -> None:
    """Make a host's config for a built site. Run it again after each build.

    For nginx and Caddy it is printed. Netlify's is part of every build. For the others it is a folder to deploy.
    """
    if linker and kind not in SERVERS:
        raise click.UsageError("--linker is for nginx and Caddy, as the linker's write side runs only in harnessd.")
    site = site_table_of(folder)
    if kind in SERVERS:
        shard_notes.refuse_part(folder)
    else:
        deploy_folder.require_base_url(folder, site)
    if kind == "s3":
        out = _out_or("aws", out)
        stack.write(folder, site, out)
        click.echo(f"Wrote {out}. To publish it, run this with a bucket name of your own, and then `harness deploy`:")
        click.echo(stack.command(out))
        return
    if kind == "cloudflare":
        for warning in cloudflare.write(folder, out, site, static_api=static_api):
            click.echo(f"Warning: {warning}", err=True)
        for note in cloudflare.notes(folder, site):
            click.echo(f"Note: {note}", err=True)
        click.echo(f"Wrote {out}. To publish it: npx wrangler deploy --config {out / 'wrangler.json'}")
        return
    if kind == "vercel":
        out = _out_or(vercel.OUT, out)
        for warning in vercel.write(site, folder, out):
            click.echo(f"Warning: {warning}", err=True)
        click.echo(f"Wrote {out}. {vercel.next_step(out)}")
        return
    if kind == "github-pages":
        out = _out_or("github-pages", out)
        for warning in github_pages.write(folder, out):
            click.echo(f"Warning: {warning}", err=True)
        click.echo(f"Wrote {out}. Publish {out / github_pages.PUBLIC}, with its hidden files.")
        return
    assert kind in SERVERS, f"{kind} is in KINDS, so it needs a branch above."
    upstream = f"127.0.0.1:{harnessd_port}" if harnessd or linker else None
    if upstream and linker:
        click.echo(servers.write_side_steps(site, upstream), err=True)
    if not upstream and any(source["compact"] for source in site["sources"].values()):
        click.echo("Warning: a compact source has no verse or proof files, so it needs --harnessd for those.", err=True)
    click.echo(servers.config(kind, site, folder, listen, upstream, write_side=linker), nl=False)
