"""Asks a site for its public addresses through the daemon, and keeps the part of each answer that is promised."""

import asyncio
import gzip
import json

import httpx

from generator import __version__
from tests import servers

PRIVATE = {".harness", "tables", "assets", "problems", "_headers", "_redirects", "404.html", "books.json"}
VERSIONS = {"0.1.0", __version__}
"""The frozen site states the first, and a new site the second."""
UNPROMISED_HEADERS = {"content-length", "etag", "content-security-policy"}
TYPED = {
    "verses": "Psalm 3:1|Ps 3:1-5|ps.3.1-2|ps.3.3|ps.3.4|ps.3.6|ps.4|PS.3.1|Psalms 3|John 1:1|Jhon 1:1|gn.1.1|John|"
    "ps.3.5-1|ps.3.1,5|Ps 3-4|127.19.3.1|Jude 1|jd.1.1|nonsense",
    "chapters": "Psalm 3|ps.3.1|jd.1|ps.151",
    "proofs": "Psalm 3:2|jd.1.1|ps.3|ps.3.9",
    "books": "Psalms|19|67|Jude|gn|Samuel",
    "resolve": "127.65.1.1|127.65.1.0|127.19.3.4|127.67.1.1|127.19.3.256|10.0.0.1",
}
SEARCHES = "q=señor|q=dos+tres|q=%22dos+y+tres%22|q=uno&book=ps&limit=1|q=uno&offset=1|q=draft|q=zzz|q=|q=uno&limit=x"
OTHERS = (
    "api/v1/books|api/v1/nothing|no-such-page|foundation/ps/3/|api/v1/corpus?source=scratch|api/v1/corpus?source=later|"
    "api/v1/corpus?source=nobody|sources/later/api/v1/corpus|sources/sample/api/v1/verses/ps.3.1|k2/status|dht/x/links"
)


def requests_for(site):
    """A method and an address for every public file, and for what only the resolver answers."""
    files = sorted(path.relative_to(site) for path in site.rglob("*") if path.is_file())
    paths = [path.as_posix().removesuffix("index.html").rstrip("/") for path in files if not PRIVATE & set(path.parts)]
    resolved = [f"api/v1/{route}/{text}" for route, texts in TYPED.items() for text in texts.split("|")]
    resolved += [f"api/v1/search?{query}" for query in SEARCHES.split("|")]
    paths += [prefix + path for prefix in ("", "sources/scratch/") for path in resolved] + OTHERS.split("|")
    records = json.loads((site / ".well-known/harness.json").read_bytes())["records"]
    hashes = sorted({path.name for path in files if path.parts[0] == "dht" and path.name.startswith("uhC")})
    for each in hashes:
        routes = (f"links?base={each}", f"count_links?base={each}", f"details/{each}", f"agent_activity/{each}")
        paths += [f"dht/{records['dna']}/{route}" for route in routes]
    methods = [f"{method} /bible/api/v1/verses/ps.3.1" for method in ("HEAD", "OPTIONS", "POST")]
    return list(dict.fromkeys([*(f"GET /bible/{path}" for path in paths), *methods, "GET /127.19.3.1", "GET /"]))


def ask(site, requests):
    async def ask_all():
        transport = httpx.ASGITransport(servers.app(site))
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
            return {each: _promised(await client.request(*each.split(" ", 1))) for each in requests}

    return asyncio.run(ask_all())


def _promised(response):
    headers = {name: value for name, value in response.headers.items() if name not in UNPROMISED_HEADERS}
    # A header that lists names may gain some.
    headers = {name: dict.fromkeys(value.split(", "), True) for name, value in headers.items()}
    answer, path = {"status": response.status_code, "headers": headers}, response.url.path
    if path.endswith(".jsonl.gz"):
        answer["body"] = [_data(json.loads(line)) for line in gzip.decompress(response.content).splitlines()]
    elif path.endswith("openapi.json"):
        answer["body"] = _operations(response.json())
    elif "json" in response.headers.get("content-type", "") and response.content:
        answer["body"] = _data(response.json())
    elif "/exports/" in path:
        answer["body"] = response.text
    return answer


def _data(value):
    """Without the release's number and a problem's wording."""
    if isinstance(value, dict):
        return {key: "…" if key == "detail" else _data(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_data(each) for each in value]
    return "…" if isinstance(value, str) and VERSIONS & set(value.replace("/", " ").split()) else value


def _operations(openapi):
    """The names that a generated client has. Prose and examples are free to change."""
    operations = {
        f"{method} {path}": {"id": operation.get("operationId"), "responses": dict.fromkeys(operation["responses"])}
        for path, methods in openapi["paths"].items()
        for method, operation in methods.items()
    }
    schemas = {
        name: dict.fromkeys(each.get("properties", ())) for name, each in openapi["components"]["schemas"].items()
    }
    return {"operations": operations, "schemas": schemas}
