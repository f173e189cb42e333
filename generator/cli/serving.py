"""harness serve, which is also harnessd"""

import subprocess
import threading
from pathlib import Path

import click

from generator import watch as watcher
from generator.audit.reader import Folder
from generator.audit.roots import check_roots
from generator.cli import options
from generator.daemon import server
from generator.errors import SiteError
from generator.output import receipts
from generator.store import corpus


@click.command()
@click.argument("folder", default="dist", metavar="[DIR]", type=options.FOLDER)
@click.option("--port", default=1611, type=click.IntRange(0, 65535), show_default=True)
@click.option("--watch", is_flag=True, help="Also build, whenever the corpus or a template is saved.")
@options.corpus
def serve(folder: Path, port: int, watch: bool, corpus_folder: Path | None) -> None:
    """Serve a built site on loopback, with the resolver."""
    with server.listen(port) as listener:
        address, port = listener.getsockname()
        if watch:
            # The last build's flags are kept, so that watching does not change the site's address or layout.
            home, flags = corpus.locate(corpus_folder), watcher.flags(folder, *receipts.load(folder).flags)
            if subprocess.run(watcher.build_command(home, flags)).returncode:
                raise SiteError("The site could not be built.")
        default = check_roots(Folder(folder))[0]
        click.echo(f"Serving {folder} at http://127.0.0.1:{port}/ ({default.source}, root {default.root})", err=True)
        example = f"127.43.3.16:{port}" if address == "0.0.0.0" else f"127.0.0.1:{port}/127.43.3.16"
        click.echo(f"Try `curl {example}`. Ctrl-C stops.", err=True)
        if not watch:
            server.run(folder, listener)
            return
        stop = threading.Event()
        rebuilding = threading.Thread(target=watcher.rebuild_on_save, args=(home, flags, stop))
        rebuilding.start()
        try:
            server.run(folder, listener)
        finally:
            stop.set()
