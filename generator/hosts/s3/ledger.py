"""The record, kept in the bucket, of which objects are ours.

A key is entered before its object is written, and dropped after its object is removed. So, whenever a deploy is
killed, the record still names everything that we uploaded. A whole site has one record. Shards keep one for each part.
"""

import gzip
import zlib
from dataclasses import dataclass

import orjson

from generator.errors import OutputError
from generator.hosts.s3.bucket import Bucket, in_parallel
from generator.progress import Progress

FOLDER = ".harness/"
KEY = f"{FOLDER}deployed.json.gz"
PARTS = f"{FOLDER}parts/"
"""A part is a source, or else MAIN."""
MAIN = "+main"
"""The default source, and what a site has once."""
PENDING = f"{FOLDER}pending/"
"""What shards have sent that is not live yet."""
SENT = f"{PENDING}sent/"
"""A mark for each shard that has sent all it has."""
_BUILD_KEY = "harness-key"


@dataclass(frozen=True, slots=True)
class Upload:
    etag: str
    fingerprint: str


Ledger = dict[str, Upload | None]
"""By key. None is for an upload that was begun, and may or may not have ended."""


def read(bucket: Bucket, key: str = KEY) -> Ledger:
    content = bucket.read(key)
    try:
        entries = orjson.loads(gzip.decompress(content))["objects"]
        return {key: None if entry is None else Upload(**entry) for key, entry in entries.items()}
    except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError):
        raise OutputError(
            f"{bucket.url}{key} is damaged. Delete it and deploy again. Objects that the site no longer has will stay."
        ) from None


def write(bucket: Bucket, ledger: Ledger, key: str = KEY, build_key: str = "") -> None:
    """`build_key` is that of a source whose objects are all live."""
    content = gzip.compress(orjson.dumps({"objects": ledger}, option=orjson.OPT_SORT_KEYS), 1, mtime=0)
    bucket.put(key, content, "application/gzip", "no-store", {_BUILD_KEY: build_key} if build_key else {})


def parts(bucket: Bucket) -> list[str]:
    return [key.removeprefix(PARTS) for key in bucket.etags(PARTS)]


def build_keys(bucket: Bucket, sources: list[str]) -> dict[str, str]:
    found = in_parallel(lambda source: bucket.metadata(PARTS + source), sources, "Asking the bucket", Progress())
    return {source: metadata.get(_BUILD_KEY, "") for source, metadata in zip(sources, found, strict=True)}
