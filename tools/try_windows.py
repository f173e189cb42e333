"""Takes a USFM zip through each command on Windows' Python, under Wine, and compares the site with this system's.

    python -m tools.try_windows BIBLE.zip WORK_FOLDER

It needs wine, micromamba and pip's index. WORK_FOLDER keeps Windows' Python for the next run. Wine shows neither access
control lists nor virus scanners, and has no limit on a path's length.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import httpx

from generator import bundled
from tools.check_wheels import pip_arguments

PYTHON = "3.12"
KEY = "1611" * 16
QUERY = "Ἰησοῦς love’s"
"""No Windows code page has all of its letters."""


def windows_python(work: Path) -> list[str]:
    """The command that runs it, with harness installed from a wheel."""
    home = work / "python"
    if not home.exists():
        create = ["micromamba", "create", "-q", "-y", "-p", home, "--platform", "win-64", "-c", "conda-forge"]
        subprocess.run([*map(str, create), f"python={PYTHON}"], check=True)
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", f"--target={home}/Lib/site-packages"]
    subprocess.run([*install, *pip_arguments("Windows", PYTHON), "colorama"], check=True)
    subprocess.run([*install, "--no-deps", str(bundled.ROOT)], check=True)
    folders = ";".join("Z:" + str(folder).replace("/", "\\") for folder in (home, home / "Library/bin"))
    os.environ.update(WINEPREFIX=str(work / "wine"), WINEDEBUG="-all", WINEPATH=folders)
    # Wine 8 crashes when Python asks WMI for the system's version. Without WMI, Python asks in another way.
    os.environ["WINEDLLOVERRIDES"] = "wbemprox=d"
    return ["wine", str(home / "python.exe")]


def publish(python: list[str], folder: Path, bible: Path) -> dict[str, bytes]:
    """Runs each command in a new folder. Returns the site's files."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    shutil.copy(bible, folder / "bible.zip")
    (folder / "test.key").write_text(KEY)
    (folder / "small.txt").write_text("John 11:35 Jesús lloró.\n", "utf-8", newline="\r\n")
    site = folder / "ma bible é"

    def harness(*arguments: str) -> str:
        print(python[0], *arguments, flush=True)
        command, cwd = [*python, "-m", "harness", *arguments], site if site.exists() else folder
        # Under Wine, Python starts only if each of its streams is a pipe or a terminal.
        done = subprocess.run(command, cwd=cwd, input=b"", capture_output=True)
        if done.returncode:
            sys.exit((done.stdout + done.stderr).decode(errors="replace"))
        return done.stdout.decode()

    harness("init", site.name, "--empty", "--base-url", "https://example.org")
    harness("ingest", "bible", "../bible.zip")
    harness("ingest", "small", "../small.txt", "--language", "es")
    # Wine reads a whole folder to make a file in it, so only a small source has a file for each verse.
    with (site / "corpus/sources.toml").open("a") as settings:
        settings.write('layout = "full"\n')
    harness("build", "--layout", "compact")
    for source in ("bible", "small"):
        publisher = harness("sign", source, "--key", "../test.key").split("--publisher ")[-1].strip("`\r\n")
    harness("build", "--layout", "compact")
    harness("verify", "--publisher", publisher)
    if json.loads(harness("search", QUERY, "--json"))["query"] != QUERY:
        sys.exit("search --json changed the query.")
    try_serving(python, site)
    (site / "dist/.harness/lock").unlink(missing_ok=True)  # It is empty, and only Windows removes it.
    files = (path for path in (site / "dist").rglob("*") if path.is_file())
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in files}


def try_serving(python: list[str], site: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    serve = [*python, "-m", "harness", "serve", "--port", str(port)]
    with subprocess.Popen(serve, cwd=site, stdin=PIPE, stdout=PIPE, stderr=PIPE) as server:
        try:
            with httpx.Client(transport=httpx.HTTPTransport(retries=7), timeout=60) as client:
                client.get(f"{url}/health").raise_for_status()
            subprocess.run([sys.executable, "-m", "harness", "check", url], check=True)
        finally:
            server.terminate()


def main(bible: Path, work: Path) -> None:
    theirs = publish(windows_python(work), work / "windows", bible)
    ours = publish([sys.executable], work / "here", bible)
    if differing := sorted(path for path in ours.keys() | theirs.keys() if ours.get(path) != theirs.get(path)):
        sys.exit(f"{len(differing):,} files differ, such as {', '.join(differing[:10])}.")
    print(f"All {len(ours):,} files have the same bytes on both systems.")


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
