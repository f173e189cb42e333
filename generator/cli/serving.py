"""harness serve, which is also harnessd"""

import os
import signal
import subprocess
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click
import uvicorn

from generator import options
from generator import watch as watcher
from generator.errors import InputError, SiteError
from generator.fetch.reader import Folder
from generator.output import receipts, shard_notes
from generator.protocol import addresses
from generator.protocol.linker import CONDUCTOR_VARIABLE, SECRET_VARIABLE
from generator.resolver.binding import Resolver
from generator.resolver.folder import SiteFolder, site_table_of
from generator.server import server
from generator.server.app import App
from generator.store import homes
from generator.store.settings import DIALECTS
from generator.verify.roots import check_roots

_SECONDS = click.FloatRange(0.01, 86400)


@click.command()
@click.argument("folder", default="dist", metavar="[DIR]", type=options.FOLDER)
@click.option(
    "--port",
    default=addresses.PORT,
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port. [default: {addresses.PORT}]",
)
@click.option("--watch", is_flag=True, help="Also build, whenever the corpus or a template is saved.")
@options.corpus
@click.option(
    "--dialect", type=click.Choice(DIALECTS, False), help="The form of JSON under /dht/. [default: the site's]"
)
@click.option(
    "--store",
    metavar="FILE",
    type=options.FILE,
    help="Turn the linker's write side on, and keep what is published in this SQLite file.",
)
@click.option("--open", "is_open", is_flag=True, help="With no secret, let any local program write to the store.")
@click.option("--allow-origin", metavar="ORIGIN", multiple=True, help="Let this page or extension use the store.")
@click.option("--allow-host", metavar="NAME", multiple=True, help="Serve the store under this host name too.")
@click.option("--heartbeat-timeout", metavar="SECONDS", type=_SECONDS, help="Drop a dead WebSocket. [default: 40]")
@click.option("--idle-timeout", metavar="SECONDS", type=_SECONDS, help="Drop a silent WebSocket. [default: 300]")
@click.option("--test-signal", is_flag=True, help="Turn on POST /test/signal, which has no sign-in.")
def serve(
    folder: Path,
    port: int,
    watch: bool,
    corpus_folder: Path | None,
    dialect: str | None,
    store: Path | None,
    is_open: bool,
    **store_flags: Any,
) -> None:
    """Serve a built site on loopback, with the resolver."""
    store_flags = {name: value for name, value in store_flags.items() if value}
    if (store_flags or is_open) and not store:
        raise click.UsageError(f"--{next(iter(store_flags), 'open').replace('_', '-')} needs --store FILE.")
    if not store and os.environ.get(CONDUCTOR_VARIABLE, "").strip():
        raise InputError(
            f"{CONDUCTOR_VARIABLE} needs --store FILE, whose users may call zomes. Give that, or unset it."
        )
    with server.listen(port) as listener, ExitStack() as stack:
        address, port = listener.getsockname()
        if watch:
            # The last build's flags are kept, so that watching does not change the site's address or layout.
            home, flags = homes.locate(corpus_folder), watcher.flags(folder, *receipts.load(folder).flags)
            if subprocess.run(watcher.build_command(home, flags)).returncode:
                raise SiteError("The site could not be built.")
        shard_notes.refuse_part(folder)
        default = check_roots(Folder(folder))[0]
        site_table_of(folder)
        if store:
            config = stack.enter_context(_with_store(folder, store, dialect, store_flags, is_open=is_open))
        else:
            config = _read_only(folder, dialect)
        click.echo(f"Serving {folder} at http://127.0.0.1:{port}/ ({default.source}, root {default.root})", err=True)
        example = f"127.43.3.16:{port}" if address == "0.0.0.0" else f"127.0.0.1:{port}/127.43.3.16"
        click.echo(f"`curl {example}` gives John 3:16. Ctrl-C stops.", err=True)
        if watch:
            stop = threading.Event()
            threading.Thread(target=watcher.rebuild_on_save, args=(home, flags, stop)).start()
            stack.callback(stop.set)
        server.run(config, listener)


def _read_only(folder: Path, dialect: str | None) -> uvicorn.Config:
    resolver = Resolver(SiteFolder(folder))
    if not dialect:
        return server.configure(App(resolver))
    from generator.linker import reading

    return server.configure(App(resolver, partial(reading.respond, database=None, dialect=dialect)))


@contextmanager
def _with_store(
    folder: Path, store: Path, dialect: str | None, flags: dict[str, Any], *, is_open: bool
) -> Iterator[uvicorn.Config]:
    from generator.linker import guards, settings
    from generator.server import store_app

    chosen = settings.Settings(
        secret=settings.read_secret(os.environ),
        payload_limit=settings.read_payload_limit(os.environ),
        conductor=settings.read_conductor(os.environ),
        zome_call_timeout=settings.read_zome_call_timeout(os.environ),
        origins=tuple(map(guards.allowed_origin, flags.pop("allow_origin", ()))),
        hosts=tuple(map(guards.allowed_host, flags.pop("allow_host", ()))),
        **flags,
    )
    if not (chosen.secret or is_open):
        raise InputError(
            f"The store needs a secret, so that only the agents that you allow can write. Set "
            f"{SECRET_VARIABLE} to one, such as `openssl rand -hex 32` prints. Or give --open, to let any "
            "program on this machine write."
        )
    # `kill` then stops the server as Ctrl-C does, and the store is closed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with store_app.configure(folder, store, chosen, dialect) as config:
        who = "Allowed agents" if chosen.secret else "All local programs"
        click.echo(f"The linker's store is {store}. {who} may write to it.", err=True)
        if chosen.conductor:
            click.echo(f"They may also call any zome of the conductor at {chosen.conductor}.", err=True)
        yield config
