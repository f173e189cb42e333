"""The rules for resuming a download and for revalidating a cache."""

import httpx

from generator.check.probe import Probe, Skipped, header, need


def byte_ranges(probe: Probe) -> None:
    """The download of an export can be resumed"""
    path = f"exports/{probe.corpus['source']}.jsonl.gz"
    whole = probe.get(path)
    if whole.headers.get("Accept-Ranges") != "bytes":
        raise Skipped("the host does not offer byte ranges")
    size, etag = len(whole.content), whole.headers.get("ETag", "")
    rest = probe.remote.request(path, headers={"Range": "bytes=10-"})
    need(rest.status_code == 206, f"/{path} with a Range answered {rest.status_code}, not 206")
    header(rest, "Content-Range", f"bytes 10-{size - 1}/{size}")
    need(rest.content == whole.content[10:], f"a part of /{path} has other bytes than the whole")
    past = probe.remote.request(path, headers={"Range": f"bytes={size}-"}).status_code
    need(past == 416, f"/{path} with a Range past its end answered {past}, not 416")
    # A host that cannot compare an If-Range, as S3 cannot, may send the whole file again.
    same = probe.remote.request(path, headers={"Range": "bytes=10-", "If-Range": etag or '"none"'}).content
    need(same in (rest.content, whole.content), f"/{path} with its own If-Range gave other bytes")
    stale = probe.remote.request(path, headers={"Range": "bytes=10-", "If-Range": '"another"'}).status_code
    need(stale == 200, f"/{path} with the If-Range of another file answered {stale}, not 200")


def preflights(probe: Probe) -> None:
    """A preflight allows Cache-Control, If-Modified-Since and Range"""
    names = ("cache-control", "if-modified-since", "if-range", "range")
    asking = {"Access-Control-Request-Method": "GET", "Access-Control-Request-Headers": ",".join(names)}
    response = probe.remote.request(
        f"api/v1/verses/{probe.verse['ref']}", "OPTIONS", asking | {"Origin": "https://example.org"}
    )
    allowed = response.headers.get("Access-Control-Allow-Headers", "").lower().replace(" ", "").split(",")
    for name in names:
        need(name in allowed, f"{name} is not allowed")


def etag_lists(probe: Probe) -> None:
    """Two If-None-Match lines count as one list"""
    # No file holds a range of verses, so this asks the resolver and not the host's file server.
    path = f"api/v1/verses/{probe.verse['ref']}-{probe.verse['verse']}"
    etag = probe.get(path).headers["ETag"]
    for tags in ((etag, '"another"'), ('"another"', etag)):
        lines = httpx.Headers([("If-None-Match", tag) for tag in tags])
        status = probe.remote.request(path, headers=lines).status_code
        if status == 400:
            raise Skipped("the host refuses a repeated header, as nginx does")
        need(status == 304, f"/{path} answered {status}, not 304")


STATIC_RULES = (byte_ranges,)
RESOLVER_RULES = (preflights, etag_lists)
