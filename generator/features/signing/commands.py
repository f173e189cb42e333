"""harness keygen and sign"""

import tempfile
from collections.abc import Mapping
from pathlib import Path

import click
from nacl.signing import SigningKey

from generator import options
from generator.build import sealing
from generator.build.cache import EditionCache
from generator.build.load import load_site
from generator.errors import InputError, OutputError, some
from generator.model.parts import all_in_words
from generator.records import chain, entries, keys, seal
from generator.store import changes, corpus, key_safety, notes, transaction
from generator.store.folder import SIGNATURES
from generator.store.registry import Registry
from generator.store.signatures import Signatures


@click.command(short_help="Make a key for signing editions or notes.")
@click.argument("file", type=options.FILE)
def keygen(file: Path) -> None:
    """Write a new private key to FILE, and print its agent hash: the KEY that readers give to --publisher."""
    if file.exists():
        raise OutputError(f"{file} exists already, and a key is never overwritten. Choose another name.")
    key_safety.refuse_published_place(file)
    if not file.parent.is_dir():
        raise OutputError(f"There is no folder {file.parent}. Make it first.")
    ignore_file = key_safety.hide_from_git(file)
    key = SigningKey.generate()
    transaction.create_private_file(file, keys.format_key(key))
    click.echo(chain.agent(key).text)
    click.echo("That is your public key. Give it to readers, who pass it to --publisher.", err=True)
    click.echo(f"The private key is in {file}. Back it up: nothing else can make it again.", err=True)
    if ignore_file:
        click.echo(f"{ignore_file} now names it, so that git leaves it out.", err=True)


@click.command()
@click.argument("source", metavar="ID", required=False)
@click.option("--all", "every", is_flag=True, help="In place of ID: sign every pinned source.")
@click.option("--key", "file", type=options.FILE, required=True, help="A key from `harness keygen`.")
@options.corpus
def sign(source: str | None, every: bool, file: Path, corpus_folder: Path | None) -> None:
    """Sign a pinned source. The corpus gains the signatures, and never the key."""
    if bool(source) == every:
        raise click.UsageError("Give either a source's ID or --all.")
    key, listed = keys.load(file), corpus.read_registry(corpus_folder)
    if source and listed.entry(source).status != "pinned":
        corpus.open_source(listed, source)  # It refuses one that has no text.
        raise InputError(
            f"{source} is a draft, and only a text that cannot change is signed. Run `harness pin {source}`."
        )
    sources = [source] if source else [each for each in listed.with_text if listed.entry(each).status == "pinned"]
    if not sources:
        raise InputError("No source is pinned, and only a text that cannot change is signed. Run `harness pin ID`.")
    with tempfile.TemporaryDirectory(prefix="harness-") as folder:
        site_parts = sealing.site_parts(load_site(listed, None, None, EditionCache(Path(folder)), signed=False))
    for each in sources:
        _sign(listed, each, site_parts, key)
    others = [each for each in listed.with_text if each not in sources]
    if unsigned := [each for each in others if not (listed.folder / each / SIGNATURES).exists()]:
        click.echo(f"unsigned   {some(unsigned)}. `verify --publisher` needs every source to be pinned and signed.")
    click.echo(f"next       `harness build`, then `harness verify --publisher {chain.agent(key).text}`")


def _sign(listed: Registry, source: str, site_parts: Mapping[str, str], key: SigningKey) -> None:
    edition = notes.with_notes(listed.folder / source, corpus.open_source(listed, source))
    sealed = seal.sign(source, edition, site_parts, key)
    signed = Signatures(source, chain.agent(key), tuple(chain.sign(source, edition, key)), sealed)
    files = changes.sign(listed.folder, source, signed.file, signed.publisher.text)
    click.echo(f"source     {source} (root {edition.root})")
    click.echo(f"publisher  {signed.publisher.text}")
    click.echo(f"dna        {entries.dna(source, edition.pin.digest).text} (its name among signed records)")
    click.echo(f"signed     every verse, title and heading, in {files.path}")
    parts = all_in_words(seal.present(seal.parts_of(edition) | sealed["parts"]))
    click.echo(f"sealed     {', '.join(parts)}. Sign again after you change any of these.")
    if files.replaced:
        click.echo(
            f"replaced   the earlier signatures, kept in {files.replaced}. Readers who trust another key need this one."
        )
