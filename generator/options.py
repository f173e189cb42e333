"""Options that several commands share."""

import re
from pathlib import Path

import click

from generator.protocol import shards
from generator.records import hashes

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

corpus = click.option(
    "--corpus",
    "corpus_folder",
    type=FOLDER,
    metavar="DIR",
    help="The corpus. [default: ./corpus, else the bundled one]",
)


def text(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    from generator.model.edition import one_line  # Most commands take no text.

    try:
        (value or "").encode()
    except UnicodeEncodeError:
        raise click.BadParameter(f"{value!r} is not UTF-8. Set the terminal or script to UTF-8.") from None
    return value and one_line(value)


def _hex_root(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if value is not None and not re.fullmatch("[0-9a-fA-F]{64}", value.strip()):
        raise click.BadParameter("a Merkle root is 64 hex digits.")
    return value and value.strip().lower()


def _agent(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if value is not None and not hashes.parse(value.strip(), hashes.AGENT):
        raise click.BadParameter(
            "this is mistyped, or no key. Copy the publisher's whole agent hash, uhCAk…, in its own case."
        )
    return value and value.strip()


def _shard(ctx: click.Context, param: click.Parameter, value: str | None) -> shards.Shard | None:
    if value is None:
        return None
    if not (parsed := shards.parse(value)):
        raise click.BadParameter(f"write it as 2/4 for the second of four. There are at most {shards.MAX_SHARDS}.")
    return parsed


def bucket(ctx: click.Context, param: click.Parameter, value: str | None) -> tuple[str, str] | None:
    """Its name, and a prefix that is empty or ends with a slash."""
    if value is None:
        return None
    found = re.fullmatch(r"(?i:s3)://([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])((?:/[^/]+)*)/*", value.strip())
    if not found or {".", ".."} & set(found[2].split("/")):
        raise click.BadParameter(f"{value!r} is no bucket's address. Write s3://my-bible or s3://my-bible/a/prefix.")
    return found[1], f"{found[2]}/"[1:]


shard = click.option("--shard", metavar="I/N", callback=_shard, help="Only the Ith of N shares of the sources.")
publisher = click.option("--publisher", metavar="KEY", callback=_agent, help="The agent hash of a key that you trust.")
root = click.option("--root", metavar="HEX", callback=_hex_root, help="A Merkle root that you already trust.")
base_url = click.option("--base-url", metavar="URL", help="The address that the site will have.")
default = click.option("--default", is_flag=True, help="Serve this source at /.")
site = click.option("--from", "site", default="dist", metavar="DIR|URL", help="The site. [default: ./dist]")
source = click.option("--source", metavar="ID", help="The edition. [default: the site's default]")
