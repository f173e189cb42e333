"""harness verify and check"""

from pathlib import Path

import click

from generator import options
from generator.check.run import check as run_rules
from generator.cli import garbage
from generator.errors import SiteError
from generator.fetch.host_causes import behind_the_build
from generator.fetch.opening import open_site
from generator.fetch.remote import Remote
from generator.protocol.addresses import is_url
from generator.protocol.shards import Shard


@click.command(short_help="Check a site's content against its root and signatures.")
@click.argument("site", default="dist", metavar="[DIR|URL]")
@options.root
@options.publisher
@click.option("--source", metavar="ID", help="Check this source alone.")
@options.shard
@click.option(
    "--templates",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    metavar="DIR",
    help="A design that you trust, with the content/ and static/ beside it. "
    "[default: those beside ./corpus; with --publisher, the sealed ones]",
)
@click.option("--sample", is_flag=True, help="With --root or --publisher, fetch only a sample of a URL's files.")
@click.option("--strict", is_flag=True, help="List each file that nothing vouches for, and fail for it. Implies --all.")
@click.option("--all", "fetch_all", is_flag=True, help="Fetch every file of a URL, even with no --root or --publisher.")
def verify(
    site: str,
    root: str | None,
    publisher: str | None,
    source: str | None,
    shard: Shard | None,
    templates: Path | None,
    sample: bool,
    strict: bool,
    fetch_all: bool,
) -> None:
    """Check that a site's content is what its Merkle root says, and what its publisher signed.

    With --root or --publisher, the site passes only if every file is accounted for. --root applies to the default
    source, or to --source. --publisher applies to every source that is checked. With neither, this checks that a site
    agrees with itself, and fetches a sample of a URL's files.
    """
    # `check` is spared importing the build.
    from generator.cli import verification
    from generator.store import homes
    from generator.verify.site import verify_site

    if sample and fetch_all:
        raise click.UsageError("Give --sample or --all, and not both.")
    if shard and (source or (root and not shard.has(None))):
        raise click.UsageError("--shard takes no --source, and only the first has the default source, for --root.")
    garbage.collect_seldom()
    asked = verification.Asked(site, root, publisher, source, strict, shard)
    # Whoever has cloned a mirror is standing beside its templates, so only named ones count against a seal.
    home = templates.parent if templates else None
    if not (templates or publisher):
        corpus = homes.locate(None)
        templates, home = homes.templates_of(corpus), homes.home_of(corpus)
    reader = open_site(site, as_readers_do=asked.has_anchor)
    result = verify_site(
        reader,
        source=source,
        publisher=publisher,
        templates=templates,
        home=home,
        fetch_all=not sample and (fetch_all or strict or asked.has_anchor),
        shard=shard,
    )
    if isinstance(reader, Remote) and not result.causes:
        result.causes.extend(behind_the_build(reader))
    verification.report(asked, result)


@click.command()
@click.argument("url")
@click.option("--static", is_flag=True, help="Leave out what needs a resolver.")
@click.option("--plain", is_flag=True, help="Test only what a host with no config can do, such as GitHub Pages.")
def check(url: str, static: bool, plain: bool) -> None:
    """Check that the host at URL keeps each rule of the protocol."""
    if not is_url(url):
        raise click.BadParameter("give the site's address, starting with http:// or https://.", param_hint="URL")
    failures, remote = 0, Remote(url)
    for outcome, words in run_rules(remote, static=static, plain=plain):
        click.echo(f"{outcome}  {words}")
        failures += outcome == "FAIL"
    for cause in behind_the_build(remote):
        click.echo(f"warn  {cause}")
    if failures:
        raise SiteError(f"{url} breaks {failures} of the protocol's rules.")
