"""Records what a checkout answers, so that a change can be held to it with `diff`. It needs nothing else.

    python -m tools.record_answers CHECKOUT CORPUS OUT

The checkout builds the corpus and serves it. OUT gets a line for each built file, each of a few thousand seeded
requests to harnessd, and each client call and MCP tool that 0.2.0 has. Only the commands and `import harness` are
used, so that release or any later one will do.
"""

import json
import os
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import httpx

SAMPLES = 40
"""Of each source's verses."""
BASE = "https://example.org"
TOOLS = {
    "verse": ("getVerse", "ref"),
    "passage": ("getPassage", "ref"),
    "search": ("search", "q"),
    "quote": ("checkQuote", "text"),
    "resolve": ("resolveQuartet", "quartet"),
    "parallel": ("getParallel", "ref"),
    "annotations": ("getAnnotations", "ref"),
    "links": ("followLinks", "quartet"),
    "words": ("getWords", "ref"),
    "lexicon": ("getLexiconEntry", "id"),
}
CALLER = """
import json, sys, harness
client = harness.Client(sys.argv[1])
for name, argument, source in json.load(sys.stdin):
    try:
        result = getattr(client, name)(argument, source=source)
        print(json.dumps([result.json(), result.verified, result.root], sort_keys=True))
    except harness.Error as error:
        print(json.dumps(error.problem))
"""

Call = tuple[str, str, str]
"""A client's method, its argument and the source."""


def sample_calls(dist: Path, chance: random.Random) -> Iterator[Call]:
    for source in json.loads((dist / "tables/site.json").read_bytes())["sources"]:
        chapters = sorted((dist / f"sources/{source}/api/v1/chapters").glob("*")) or sorted(
            (dist / "api/v1/chapters").glob("*")
        )
        for chapter in chance.choices(chapters, k=SAMPLES):
            verse = chance.choice(json.loads(chapter.read_bytes())["verses"])
            display, quartet, words = verse["display"], verse["quartet"], verse["text"].split()
            refs = [display, verse["ref"], f"{display}-{verse['verse'] + 3}", f"{display}ff", chapter.name]
            refs += [f"{display}9", f"x{display}", f"{display}; {verse['chapter'] + 1}:1"]
            arguments = {
                "search": [" ".join(chance.choices(words, k=3)), f'"{" ".join(words[:3])}"', f"{words[0]}*", display],
                "quote": [verse["text"], " ".join(words[:2] + words[3:]), " ".join(reversed(words))],
                "resolve": [quartet, f"{quartet}-{verse['verse'] + 2}", f"{quartet.rpartition('.')[0]}.0"],
                "links": [quartet],
                "lexicon": [f"{chance.choice('HG')}{chance.randrange(6000)}"],
            }
            for name in [*TOOLS, "crossrefs"]:
                yield name, chance.choice(arguments.get(name, refs)), source


def requests(calls: list[Call], files: list[str], chance: random.Random) -> Iterator[tuple[str, str, Any]]:
    """Methods, targets and bodies."""
    routes = {"verse": ["verses", "chapters", "proofs", "markup", "books"], "passage": ["passages"]}
    for name, argument, source in calls:
        if name in ("search", "quote"):
            yield "GET", f"/api/v1/{name}?{urlencode({TOOLS[name][1]: argument, 'source': source})}", None
        for route in [] if name in ("search", "quote") else routes.get(name, [name]):
            path = f"resolve/{argument}/links" if name == "links" else f"{route}/{quote(argument, safe='')}"
            yield "GET", f"/sources/{source}/api/v1/{path}", None
        if name in TOOLS and chance.random() < 0.3:
            params = {"name": TOOLS[name][0], "arguments": {TOOLS[name][1]: argument, "source": source}}
            yield "POST", "/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    for path in chance.sample(files, min(600, len(files))):
        loose = [path, path, path.removesuffix(".html"), f"{path}/", f"{path}x", f"{path}?source=none"]
        yield chance.choice(["GET"] * 7 + ["HEAD", "OPTIONS", "POST"]), f"/{chance.choice(loose)}", None


def served(harness: list[str], dist: Path, asked: Iterator[tuple[str, str, Any]]) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = subprocess.Popen([*harness, "serve", dist, "--port", str(port)], stderr=subprocess.DEVNULL)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120) as http:
            while server.poll() is None:
                with suppress(httpx.ConnectError):
                    http.get("/health")
                    break
                time.sleep(0.2)
            for method, target, body in asked:
                answer = http.request(method, target, json=body)
                headers = sorted(each for each in answer.headers.items() if each[0] != "date")
                yield f"{method} {target} {json.dumps(body)}\t{answer.status_code} {headers}\t{answer.content!r}"
    finally:
        server.terminate()


def digest(file: Path) -> str:
    """A page's is without the hashes in its assets' names, or a change to any script would hide all else."""
    content = file.read_bytes()
    return sha256(re.sub(rb"\.[0-9a-f]{8,}\.", b"", content) if file.suffix == ".html" else content).hexdigest()


def main(checkout: Path, corpus: Path, out: Path) -> None:
    python = [sys.executable, "-P"]
    harness, chance = [*python, "-m", "harness"], random.Random(1611)
    os.environ["PYTHONPATH"] = str(checkout)
    with tempfile.TemporaryDirectory() as folder:
        dist = Path(folder, "dist")
        subprocess.run([*harness, "build", "--corpus", corpus, "--out", dist, "--base-url", BASE], check=True)
        files = sorted(str(path.relative_to(dist)) for path in dist.rglob("*") if path.is_file())
        lines = [f"{path}\t{digest(dist / path)}" for path in files]
        calls = list(sample_calls(dist, chance))
        # These come and go with the code, and one more would change the whole sample.
        steady = [path for path in files if "assets/" not in path and not path.startswith(".harness/")]
        lines += served(harness, dist, requests(calls, steady, chance))
        results = subprocess.check_output([*python, "-c", CALLER, dist], input=json.dumps(calls), text=True)
        lines += [f"{call}\t{result}" for call, result in zip(calls, results.splitlines(), strict=True)]
    out.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
