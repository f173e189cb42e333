"""harness search"""

import json
import textwrap

import click

from generator import options
from generator.features.search.answers import Hit
from generator.features.search.client import Client


@click.command()
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@options.site
@options.source
@click.option("--book", help="Search only this book.")
@click.option("--testament", metavar="OT|NT|DC", help="Search only this testament.")
@click.option("--limit", metavar="N", help="How many hits. [default: 20; at most 100]")
@click.option("--offset", metavar="N", help="Pass over this many hits.")
@click.option("--json", "as_json", is_flag=True, help="Print what /api/v1/search would.")
def search(words: tuple[str, ...], site: str, source: str | None, as_json: bool, **narrowing: str | None) -> None:
    """Search a built site by words, a passage's name or a subject.

    A phrase needs quotes that the shell passes on: '"still waters"'.
    """
    with Client(site, source=source) as client:
        found = client.search(" ".join(words), **narrowing)
    if as_json:
        click.echo(json.dumps(found.json(), ensure_ascii=False))
        return
    # Standard output has hits alone, as a script takes each of its lines for one.
    for entry in found.entries or ():
        click.echo(f"{entry.id} {entry.lemma} {entry.transliteration}: {entry.gloss}", err=True)
    if found.passages:
        click.echo("Passages:", err=True)
    for passage in found.passages:
        click.echo(f"  {passage.ref}\t{passage.name}: {textwrap.shorten(passage.text, 80, placeholder=' …')}", err=True)
    for hit in found.hits:
        click.echo(_line(hit))
    if found.near:
        click.echo("Near matches:", err=True)
    for hit in found.near:
        click.echo(f"  {_line(hit)}", err=True)
    unknown = f"; not in the text: {', '.join(found.unmatched)}" if found.unmatched else ""
    click.echo(f"{len(found.hits)} of {found.total:,} in {found.source} ({found.mode}){unknown}", err=True)
    if remark := found.attribution or found.lacking:
        click.echo(remark, err=True)


def _line(hit: Hit) -> str:
    text = hit.text
    for start, end in reversed(hit.marks):
        text = text[:start] + click.style(text[start:end], bold=True) + text[end:]
    return f"{hit.ref}\t{text}"
