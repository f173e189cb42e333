"""Checks _redirects and _headers, with which a host could serve one passage as another or name a false root."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from generator.fetch.mounts import Mount, Mounts
from generator.protocol.feature import further_exports

TEXT_FOLDERS = ("api", "exports", "foundation", "sources", "dht")
"""The addresses under these stand for passages, so nothing but the site's own files may answer there."""

_SCRIPTS = ("service-worker.js", "client.js", "embed.js")
_PROTECTED = (
    *TEXT_FOLDERS,
    *_SCRIPTS,
    "tables",
    "assets",
    "search",
    "passage",
    "lexicon",
    "topics",
    "marks",
    "plans",
    "translations",
    "storage",
    "agents",
    "mcp",
    ".well-known",
)
_ERROR_DOCUMENT = re.compile(r"/(problems/[\w.-]+|tables/records/(static|nothing))\.json|/404\.html")
_UNDER_A_SOURCE = re.compile(r"sources/([^/*]+)/(.*)")
_BY_QUERY = "source=:id"


def wrong_redirects(content: str, base_path: str, default: str) -> Iterator[str]:
    """A rule may change the source only as ?source= asks, and must keep the rest of the address."""
    lines = [line.split() for line in content.splitlines()]
    for number, words in enumerate(lines, 1):
        if words and not words[0].startswith("#") and not _keeps_reference(words, base_path, default):
            yield f"line {number} answers {words[0][:80]!r} with something else"
    if not any(words[:2] == [f"{base_path}api/*", _BY_QUERY] for words in lines):
        yield "it has no rule for ?source=, so the default source would answer for every other"


def wrong_headers(content: str, base_path: str, mounts: Mounts, chains: Mapping[str, str]) -> Iterator[str]:
    """`chains` has the id of each signed source, by its DNA."""
    owner = mounts[0]
    for number, line in enumerate(content.splitlines(), 1):
        if line.strip().startswith("/"):
            owner = owner_of(_within_site(line.strip(), base_path), mounts, chains)
            continue
        name, _, value = (part.strip() for part in line.partition(":"))
        true_values = {"x-harness-root": owner.root, "x-harness-corpus": owner.source}
        if true_values.get(name.lower(), value) != value:
            yield f"line {number} has a false {name} for {owner.source}"
        elif name.lower() in ("location", "refresh"):
            yield f"line {number} sends readers elsewhere"


def owner_of(path: str, mounts: Mounts, chains: Mapping[str, str]) -> Mount:
    """The source that a path belongs to. What the site has once belongs to the default source."""
    folder, name, *_ = *path.split("/", 2), ""
    suffixes = (".txt", ".jsonl.gz", *further_exports()) if folder == "exports" else ()
    export = next((name.removesuffix(suffix) for suffix in suffixes if name.endswith(suffix)), name)
    wording = path.split("/")[2] if path.startswith("tables/wordings/") else None
    source = {"sources": name, "api": name, "dht": chains.get(name), "exports": export, "tables": wording}.get(folder)
    return mounts.by_id.get(source or "", mounts[0])


def is_served(file: str) -> bool:
    """A host reads these files, or sends them with an error, and need not serve them at their own addresses."""
    return file not in ("_headers", "_redirects", "404.html") and not file.startswith("problems/")


def _keeps_reference(words: list[str], base_path: str, default: str) -> bool:
    asked = _within_site(unquote(words[0]), base_path)
    first = asked.lstrip("/").partition("/")[0].lower()
    if words[0].startswith("/") and re.fullmatch(r"[\w.-]+", first) and first not in _PROTECTED:
        return True
    by_query = words[1:2] == [_BY_QUERY]
    if len(words) != 3 + by_query or not words[0].startswith("/") or not words[-2].startswith("/"):
        return False
    target, status = words[-2].removesuffix("?redirected=1"), words[-1].removesuffix("!")
    if status in ("404", "501"):
        return bool(_ERROR_DOCUMENT.fullmatch(target))
    # The browser follows a redirect, so its target has the base path. That of a rewrite is a file.
    given = target[1:] if status == "200" else _within_site(target, base_path)
    source, rest = _split_source(asked.replace("*", ":splat"), default)
    if status == "302" and not by_query and re.fullmatch(rf"sources/([^/]+)/(?=exports/\1\.){re.escape(asked)}", given):
        return True
    if rest.startswith("dht/"):
        source = default
    if rest == "api/v1/books":
        rest += ".json"
    if status == "200" and not rest.endswith("/index.html"):
        given = given.removesuffix("/index.html")
    return _split_source(given, default) == (":id" if by_query else source, rest)


def _within_site(address: str, base_path: str) -> str:
    return address.removeprefix(base_path if address.startswith(base_path) else "/")


def _split_source(path: str, default: str) -> tuple[str, str]:
    found = _UNDER_A_SOURCE.fullmatch(path)
    return (found[1], found[2]) if found else (default, path)
