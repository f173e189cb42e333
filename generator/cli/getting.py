"""harness get"""

import click
import orjson

from generator import options
from generator.client.client import Client


@click.command(short_help="Print passages, once their proofs hold.")
@click.argument("words", metavar="REF", nargs=-1, required=True)
@options.site
@options.source
@options.root
@options.publisher
@click.option("--json", "as_json", is_flag=True, help="Print what /api/v1/passages gives, with the root.")
def get(
    words: tuple[str, ...], site: str, source: str | None, root: str | None, publisher: str | None, as_json: bool
) -> None:
    """Print passages, such as "John 3:16-18" or "Psalm 22:1-11, 19-21", once their proofs hold."""
    with Client(site, root, publisher, source, drafts=False) as client:
        found = client.passage(" ".join(words))
    if as_json:
        click.echo(orjson.dumps(found.json()))
    else:
        click.echo("\n".join(f"{verse.ref}\t{verse.text}" for verse in found.verses))
    for passage in found.passages:
        if passage.missing:
            click.echo(f"The site has no verse {', '.join(map(str, passage.missing))} in {passage.ref}.", err=True)
    whose = "the trusted" if root else "the signed" if publisher else "the site's own"
    click.echo(f"{found.source}: proved against {whose} root {found.root}", err=True)
