"""harness ingest --each"""

from collections import Counter
from pathlib import Path
from typing import get_args

import click

from generator.cli.editions import announce_default
from generator.errors import InputError, some
from generator.ingest.collection import each, finding
from generator.ingest.collection.reading import Options, Result
from generator.model.naming import counted
from generator.progress import Progress
from generator.store import registry


def ingest_each(listed: registry.Registry, folder: Path, options: Options) -> None:
    bibles, others = finding.bibles_in(folder)
    if not bibles:
        raise InputError(f"{folder} holds no Bible. Each must be a file or a folder of its own there.")
    corpus, outcomes = each.ingest(listed, bibles, options, Progress())
    order, width = get_args(Result), max(len(bible.id) for bible in bibles)
    for outcome in sorted(outcomes, key=lambda outcome: (order.index(outcome.result), outcome.bible.name)):
        click.echo(f"{outcome.result:<10}{outcome.bible.id:<{width}}  {outcome.bible.name}: {outcome.remark}")
    if others:
        click.echo(f"Passed over, as no Bibles: {some(others, 200)}.")
    counts = Counter(outcome.result for outcome in outcomes)
    click.echo(f"{counted(len(bibles), 'Bibles')}: {', '.join(f'{counts[result]:,} {result}' for result in order)}.")
    if default := registry.parse(corpus).default:
        announce_default(default, listed.default, chosen=False)
    if counts["draft"]:
        click.echo("Mend a draft's text, or accept it as it is with `harness pin ID`.")
    if counts["refused"]:
        raise InputError(f"{counts['refused']:,} could not be ingested. Mend those, and run this again.")
