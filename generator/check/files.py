"""The rules that a host can keep with files and header rules alone."""

import gzip
import io
import json
import re
from hashlib import sha256

import httpx

from generator.check.probe import SHORT, YEAR, Probe, Skipped, header, need
from generator.fetch.mounts import DISCOVERY, GUIDES
from generator.verify import hashes
from generator.verify.expected import page_of

_VERSE_KEYS = {"ref", "display", "book", "chapter", "verse", "text", "source", "sha256", "quartet", "url"}
_CODES = "ref_unparseable book_unknown chapter_out_of_range verse_out_of_range quartet_invalid source_not_ingested"


def _scripture(probe: Probe) -> list[str]:
    verse, chapter = probe.verse, probe.chapter
    paths = [f"chapters/{chapter['ref']}", f"books/{chapter['book']['id']}"]
    if probe.has_verses:
        paths += [f"verses/{verse['ref']}", f"verses/{chapter['ref']}", f"resolve/{verse['quartet']}"]
        paths += [f"proofs/{verse['ref']}"] * probe.pinned
    return [f"api/v1/{path}" for path in paths]


def _indexes() -> list[str]:
    listed = [f"api/v1/{path}" for path in ("books", "corpus", "sources", "resolve/127.0.0.1")]
    return [*listed, DISCOVERY, "openapi.json", "health"]


def _others(probe: Probe) -> dict[str, str]:
    export, page = f"exports/{probe.corpus['source']}", page_of(probe.chapter["ref"])
    kinds = {f"{export}.jsonl.gz": "application/gzip", f"{export}.txt": "text/plain"}
    return kinds | dict.fromkeys(GUIDES, "text/plain") | {page: "text/html"}


def discovery(probe: Probe) -> None:
    """The discovery document, the corpus index and the book list agree"""
    index = probe.json("api/v1/resolve/127.0.0.1")
    books = probe.json("api/v1/books.json" if probe.plain else "api/v1/books")["books"]
    need(index["merkleRoot"] == probe.json("api/v1/corpus")["merkleRoot"] == probe.corpus["merkleRoot"], "roots differ")
    need(sum(book["verses"] for book in books) == probe.corpus["verses"], "the books' verses do not add up")


def envelope(probe: Probe) -> None:
    """A verse has the protocol's keys and hash, and is the same alone and in its chapter"""
    verse = probe.verse
    need(verse.keys() >= _VERSE_KEYS, f"{verse['ref']} lacks {sorted(_VERSE_KEYS - verse.keys())}")
    need(verse["sha256"] == hashes.leaf(verse["ref"], verse["text"]), f"{verse['ref']} has the wrong hash")
    if probe.has_verses:
        need(probe.json(f"api/v1/verses/{verse['ref']}") == verse, f"{verse['ref']} differs from its chapter's copy")


def quartets(probe: Probe) -> None:
    """A quartet gives the same bytes as its verse, chapter or book"""
    probe.need_verses()
    verse, chapter, book = probe.verse, probe.chapter, probe.chapter["book"]
    probe.same(f"api/v1/resolve/{verse['quartet']}", f"api/v1/verses/{verse['ref']}")
    probe.same(f"api/v1/resolve/{chapter['quartet']}", f"api/v1/chapters/{chapter['ref']}")
    probe.same(f"api/v1/resolve/127.{book['ordinal']}.0.0", f"api/v1/books/{book['id']}")


def proof(probe: Probe) -> None:
    """A verse's proof leads to the root"""
    probe.need_verses()
    if not probe.pinned:
        raise Skipped("a draft has no proofs")
    document = probe.json(f"api/v1/proofs/{probe.verse['ref']}")
    need(hashes.proves(document, probe.verse["sha256"], probe.corpus["merkleRoot"]), "it leads elsewhere")


def export(probe: Probe) -> None:
    """The export arrives as the gzip file that discovery describes, and starts with the root"""
    for name, facts in probe.json(DISCOVERY)["exports"].items():
        if name in ("kjv.jsonl.gz", f"{probe.corpus['source']}.jsonl.gz"):
            response = probe.get(f"exports/{name}")
            need("Content-Encoding" not in response.headers, f"{name} has a Content-Encoding")
            need(sha256(response.content).hexdigest() == facts["sha256"], f"{name} has another hash")
            with gzip.open(io.BytesIO(response.content)) as lines:
                first = json.loads(lines.readline(2**24))
            need(first["merkleRoot"] == probe.corpus["merkleRoot"], f"{name} has another root")


def types(probe: Probe) -> None:
    """Each kind of address has its Content-Type"""
    for path, kind in (dict.fromkeys(_scripture(probe) + _indexes(), "application/json") | _others(probe)).items():
        header(probe.get(path), "Content-Type", kind)


def caching(probe: Probe) -> None:
    """Scripture is immutable for a year, and indexes and drafts last 300 seconds"""
    for path in _scripture(probe):
        header(probe.get(path), "Cache-Control", YEAR if probe.pinned else SHORT)
    for path in _indexes():
        header(probe.get(path), "Cache-Control", SHORT)


def provenance(probe: Probe) -> None:
    """Every 200 carries X-Harness-Corpus and X-Harness-Root"""
    for path in [*_scripture(probe), *_indexes(), *_others(probe)]:
        response = probe.get(path)
        header(response, "X-Harness-Corpus", probe.corpus["source"])
        header(response, "X-Harness-Root", probe.corpus["merkleRoot"])


def head(probe: Probe) -> None:
    """HEAD gives the headers of GET"""
    path = _scripture(probe)[0]
    response = probe.remote.request(path, "HEAD")
    need(response.status_code == 200, f"HEAD /{path} answered {response.status_code}")
    for name in ("Content-Type", "Cache-Control", "X-Harness-Root"):
        header(response, name, probe.get(path).headers.get(name, ""))


def etags(probe: Probe) -> None:
    """Scripture has a strong ETag, and If-None-Match gives 304"""
    for path in _scripture(probe):
        etag = probe.get(path).headers.get("ETag", "")
        need(re.fullmatch('"[^"]+"', etag), f"/{path} has the ETag {etag or '(none)'}")
        for sent, status in ((etag, 304), ('"another"', 200)):
            found = probe.remote.request(path, headers={"If-None-Match": sent}).status_code
            need(found == status, f"/{path} with If-None-Match: {sent} answered {found}")


def cors(probe: Probe) -> None:
    """CORS is open, with ETag and the harness headers exposed"""
    for path in _scripture(probe) + _indexes():
        response = probe.get(path)
        header(response, "Access-Control-Allow-Origin", "*")
        exposed = response.headers.get("Access-Control-Expose-Headers", "").lower()
        need(all(name in exposed for name in ("etag", "x-harness-corpus", "x-harness-root")), f"/{path} hides them")


def misses(probe: Probe) -> None:
    """A miss is a not_found problem, and no error is immutable"""
    for path in ("api/v1/nothing", "api/v2/books", "exports/nothing.txt", ".well-known/nothing"):
        probe.problem(path, 404, "not_found")
    # A resolver knows that there is no such book. A host without one knows only that there is no such file.
    path = "api/v1/chapters/zz.1"
    has_resolver = probe.get(path, 404).json()["title"] == "book_unknown"
    probe.problem(path, 404, "book_unknown" if has_resolver else "not_found")


def registered(probe: Probe) -> None:
    """A registered source is source_not_ingested"""
    waiting = [source["id"] for source in probe.sources if "merkleRoot" not in source]
    if not waiting:
        raise Skipped("no source is only registered")
    path = f"api/v1/chapters/{probe.chapter['ref']}"
    for address in (f"sources/{waiting[0]}/{path}", f"{path}?source={waiting[0]}"):
        probe.problem(address, 501, "source_not_ingested")


def editions(probe: Probe) -> None:
    """Each source answers under its prefix and by ?source=, with its own root, and never with another's text"""
    for source in probe.editions:
        prefix = f"sources/{source['id']}/"
        book = probe.json(f"{prefix}api/v1/books")["books"][0]["id"]
        path = f"api/v1/chapters/{probe.json(f'{prefix}api/v1/books/{book}')['chapters'][0]['ref']}"
        by_id = f"{path}?source={source['id']}"
        for address in (prefix + path, by_id, f"sources/{probe.corpus['source']}/{by_id}"):
            response = probe.get(address)
            need(response.json()["source"] == source["id"], f"/{address} gave the text of {response.json()['source']}")
            header(response, "X-Harness-Corpus", source["id"])
            header(response, "X-Harness-Root", source["merkleRoot"])
            header(response, "Cache-Control", SHORT if source["status"] == "draft" else YEAR)
    probe.problem(f"api/v1/chapters/{probe.chapter['ref']}?source=no-such-source", 404, "not_found")


def anchors(probe: Probe) -> None:
    """A verse's url and each problem's type have their anchors"""
    page, _, anchor = probe.verse["url"].rpartition("/foundation/")[2].partition("#")
    need(f'id="{anchor}"' in probe.get(f"foundation/{page}").text, f"/foundation/{page} has no #{anchor}")
    protocol = probe.get("agents/protocol").text
    for code in (*_CODES.split(), "query_empty", "not_found"):
        need(f'id="{code}"' in protocol, f"/agents/protocol has no #{code}")


def no_redirects(probe: Probe) -> None:
    """A verse's url, and each kind of canonical link and sitemap entry, answers with no redirect"""
    sample = page_of(probe.chapter["ref"])
    pages = ["", "foundation", page_of(probe.chapter["book"]["id"]), sample, "search", "storage", "agents/protocol"]
    others = [source["id"] for source in probe.editions]
    for other in [source for source in others if source != probe.corpus["source"]][:1]:
        pages += [f"sources/{other}/", f"sources/{other}/foundation"]
    for page in pages:
        response = probe.remote.request(page, headers={"Accept": "text/html"})
        need(response.status_code == 200, f"/{page} answered {response.status_code}")
        need(response.url == httpx.URL(f"{probe.remote.base}/{page}"), f"/{page} redirects to {response.url}")
    probe.same(f"{sample}/", sample)


RULES = (
    discovery,
    envelope,
    quartets,
    proof,
    export,
    types,
    caching,
    provenance,
    head,
    etags,
    cors,
    misses,
    registered,
    editions,
    anchors,
    no_redirects,
)
