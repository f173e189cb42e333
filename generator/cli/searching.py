"""harness search"""

import json

import click

from generator.audit.get import choose, explain
from generator.audit.inspection import MALFORMED
from generator.audit.opening import open_site
from generator.cli import options
from generator.errors import SiteError
from generator.protocol.documents import Hit
from generator.resolver.scripture import PublishedSource
from generator.resolver.search import search as run_search
from generator.resolver.store import Problem, Store


@click.command()
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@options.site
@options.source
@click.option("--book", help="Search only this book.")
@click.option("--testament", metavar="OT|NT|DC", help="Search only this testament.")
@click.option("--limit", metavar="N", help="[default: 20; at most 100]")
@click.option("--offset", metavar="N", help="Pass over this many hits.")
@click.option("--json", "as_json", is_flag=True, help="Print what /api/v1/search would.")
def search(words: tuple[str, ...], site: str, source: str | None, as_json: bool, **narrowing: str | None) -> None:
    """Search a built site. A phrase needs quotes that the shell passes on: '"still waters"'."""
    reader, parameters = open_site(site), {name: value for name, value in narrowing.items() if value}
    try:
        text = PublishedSource(Store(reader.read), choose(reader, source, None).source)
        answer = run_search(text, parameters | {"q": " ".join(words)})
    except Problem as problem:
        raise SiteError(explain(problem)) from None
    except (OSError, *MALFORMED) as error:
        raise SiteError(f"The site's index is damaged ({error}). `harness verify` names the files.") from None
    if as_json:
        click.echo(json.dumps(answer, ensure_ascii=False))
        return
    for hit in answer["hits"]:
        click.echo(_line(hit))
    if answer["near"]:
        click.echo("Near matches:", err=True)
    # Standard output has hits alone, as a script takes each of its lines for one.
    for hit in answer["near"]:
        click.echo(f"  {_line(hit)}", err=True)
    unknown = f"; not in the text: {', '.join(answer['unmatched'])}" if answer["unmatched"] else ""
    click.echo(f"{len(answer['hits'])} of {answer['total']:,} in {text.id} ({answer['mode']}){unknown}", err=True)


def _line(hit: Hit) -> str:
    text = hit["text"]
    for start, end in reversed(hit["marks"]):
        text = text[:start] + click.style(text[start:end], bold=True) + text[end:]
    return f"{hit['ref']}\t{text}"
