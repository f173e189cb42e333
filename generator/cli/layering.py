"""harness layer"""

from dataclasses import replace
from pathlib import Path

import click

from generator import options
from generator.errors import InputError
from generator.ingest import formats, layer_transfer, pipeline
from generator.ingest.site_layers import read
from generator.model import schemes
from generator.model.audio import AUDIO
from generator.model.edition import Edition
from generator.model.layer_types import LAYER_TYPES, with_layer
from generator.model.naming import counted, some_places
from generator.model.site_layers import Findings
from generator.model.words import WORDS
from generator.progress import Progress
from generator.protocol.feature import features, site_layer_types
from generator.store import changes, corpus, layers, site_layers
from generator.store.registry import Entry, Registry

_NAMES = [*LAYER_TYPES, *site_layer_types()]
_OTHERS_WORK = (WORDS.name, AUDIO.name)
"""These have a credit of their own. The rest are part of the text's own edition."""
_NAME = click.argument("name", metavar="|".join(_NAMES), type=click.Choice(_NAMES, False))
_SOURCE = click.option("--source", metavar="ID", help="For a layer of one source. [default: the default source]")


@click.group()
def layer() -> None:
    """Add, list or remove what is kept beside a text. No root or pin changes."""


@layer.command()
@_NAME
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@_SOURCE
@options.corpus
@click.option(
    "--format",
    "form",
    type=click.Choice(formats.NAMES, case_sensitive=False),
    help="The input's format. [default: recognised]",
)
@click.option(
    "--encoding", metavar="NAME", help="The input's encoding. [default: UTF-8, or what a byte-order mark says]"
)
@click.option("--credit", callback=options.text, help="Whom to credit, for a table, word tags or recordings.")
@click.option("--license", "--licence", "license", callback=options.text, help="The terms that it is under.")
@click.option("--origin", metavar="URL", callback=options.text, help="Where its publisher offers it.")
@click.option(
    "--numbering",
    type=click.Choice(schemes.NAMES, case_sensitive=False),
    help="How a table of cross references numbers its verses. [default: eng]",
)
def add(
    name: str,
    inputs: tuple[str, ...],
    source: str | None,
    corpus_folder: Path | None,
    form: str | None,
    encoding: str | None,
    **facts: str | None,
) -> None:
    """Add a layer, or replace it.

    `markup` and `words` belong to one source, and INPUT is a marked or tagged copy of that source's text.

    So does `audio`. Its INPUT is a folder of files named for their chapters, or a table of ref, url and perhaps reader.

    So does `numbering`. Its INPUT is Paratext's custom.vrs, or a table of this edition's refs and the English ones.

    `crossrefs`, `lexicon` and `topics` belong to the whole site. With no INPUT, their publishers' files are fetched.
    """
    told = {key: value for key, value in facts.items() if value}
    if name in site_layer_types():
        _refuse_options(name, source=source, format=form)
        _add_to_site(name, inputs, corpus.read_registry(corpus_folder), encoding or "utf-8", told)
    elif not inputs:
        raise click.UsageError(f"Give the file that it comes from, as in `harness layer add {name} FILE`.")
    else:
        credit = [told.pop(key) for key in ("credit", "license") if key in told and name in _OTHERS_WORK]
        _refuse_options(name, **told)
        _add_to_source(name, inputs, *_open(corpus_folder, source), pipeline.Choices(form, encoding), ", ".join(credit))
    click.echo("next       `harness build` publishes it")


def _refuse_options(name: str, **given: str | None) -> None:
    if flag := next((flag for flag, value in given.items() if value), None):
        holder = "the whole site" if name in site_layer_types() else "one source"
        raise click.UsageError(f"--{flag} does not apply to the {name} layer, which belongs to {holder}.")


def _add_to_site(name: str, inputs: tuple[str, ...], listed: Registry, encoding: str, told: dict[str, str]) -> None:
    added, findings = read(site_layer_types()[name], inputs, encoding, told, Progress())
    earlier = site_layers.paths_by_name(listed.folder).get(name)
    if earlier and (merge := added.kind.merge):
        try:
            added = merge(site_layers.read(name, earlier), added)
        except InputError:
            findings.append(("replaced", "all of the earlier layer, as its file could not be read"))
    if fit := added.kind.fit:
        findings += [
            ("edition", f"{source}: {fit(added, corpus.open_source(listed, source))}") for source in listed.with_text
        ]
    replaced = ", in place of the earlier layer" if earlier else ""
    path = changes.add_site_layer(listed.folder, added)
    advice = "" if added.credit and added.license else " Give --credit and --license, as readers see this."
    for label, finding in [("layer", f"{name} in {path}{replaced}"), ("credit", added.attribution + advice), *findings]:
        click.echo(f"{label:<11}{finding}")


def _add_to_source(
    name: str, inputs: tuple[str, ...], listed: Registry, source: str, choices: pipeline.Choices, attribution: str
) -> None:
    held = corpus.open_source(listed, source)
    given, findings = _with_given_layer(name, inputs, listed, source, held, choices)
    done = layer_transfer.transfer(LAYER_TYPES[name], source, held, given, attribution)
    if name not in done.edition.layers:
        raise InputError(f"None of the input's {name} is on a verse of {source}. Nothing was changed.")
    home = changes.add_layers(listed.folder, source, layers.files(done.edition))
    replaced = ", in place of the earlier layer" if name in held.layers else ""
    click.echo(
        f"layer      {counted(done.edition.layers[name].count, 'rows')} in "
        f"{home / source / layers.file_name(name)}{replaced}"
    )
    click.echo(f"root       {held.root} (unchanged)")
    if credit := done.edition.layers[name].attribution:
        click.echo(f"credit     {credit}")
    for label, finding in findings:
        click.echo(f"{label:<11}{finding}")
    if left := [*given.layers[name].stale, *done.differing]:
        what = counted(len(left), "verses")
        click.echo(f"left out   {what} that {source} lacks, or has in other words: {some_places(left)}")


def _with_given_layer(
    name: str, inputs: tuple[str, ...], listed: Registry, source: str, held: Edition, choices: pipeline.Choices
) -> tuple[Edition, Findings]:
    """The input is a layer's own file, such as one that `remove` kept, a feature's own input, or a copy of the text."""
    if len(inputs) == 1 and not choices.encoding and layers.is_layer_file(path := Path(inputs[0])):
        return replace(held, layers={name: layers.read_layer(path, LAYER_TYPES[name], held)}), []
    if reader := next((each.layer_readers[name] for each in features() if name in each.layer_readers), None):
        _refuse_options(name, format=choices.format)
        rows, findings = reader(inputs, choices.encoding or "utf-8", listed.folder, held)
        return with_layer(replace(held, layers={}), LAYER_TYPES[name], rows), findings
    books = "all" if held.has_further_books else "66"
    choices = replace(choices, book_names=held.metadata.book_names, books=books)
    return pipeline.ingest(Entry(source), inputs, choices, Progress())[0], []


@layer.command("list")
@click.option("--source", metavar="ID", help="Only this edition. [default: every source]")
@options.corpus
def list_layers(source: str | None, corpus_folder: Path | None) -> None:
    """Print each source's layers, and those of the whole site."""
    listed = corpus.read_registry(corpus_folder)
    for each in [source] if source else listed.with_text:
        held = corpus.open_source(listed, each).layers
        for name, found in held.items():
            stale = f"; out of date at {some_places(found.stale)}" if found.stale else ""
            click.echo(f"{each}\t{name}\t{found.count:,} rows{stale}")
        if not held:
            click.echo(f"{each}\t(none)")
    for name, shared in () if source else site_layers.read_all(listed.folder).items():
        click.echo(f"(site)\t{name}\t{sum(1 for _ in shared.rows()):,} rows\t{shared.attribution}")


@layer.command()
@_NAME
@_SOURCE
@options.corpus
def remove(name: str, source: str | None, corpus_folder: Path | None) -> None:
    """Remove a layer from a source, or from the site."""
    if name in site_layer_types():
        _refuse_options(name, source=source)
        source, kept = "the site", changes.remove_site_layer(corpus.read_registry(corpus_folder).folder, name)
    else:
        listed, source = _open(corpus_folder, source)
        kept = changes.remove_layer(listed.folder, source, name)
    click.echo(f"Removed the {name} layer of {source}. Its rows are kept in {kept}, which no build reads.")


def _open(corpus_folder: Path | None, source: str | None) -> tuple[Registry, str]:
    listed = corpus.read_registry(corpus_folder)
    return listed, listed.entry(source).id if source else corpus.default_source(listed)
