"""A built site as S3 objects: each one's key, file and headers."""

import mimetypes
import re
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import PurePosixPath

from generator.hosts import rewrites
from generator.protocol import addresses, headers
from generator.protocol.tables import SiteTable

SOURCE, ROOT = "harness-corpus", "harness-root"
"""An object's metadata, of which edge/aws/viewer.js makes the X-Harness headers."""


@dataclass(frozen=True, slots=True)
class SiteObject:
    key: str
    path: str
    """Of its file in the site."""
    type: str
    cache: str
    source: str
    root: str
    """Empty for a draft, or else one edited verse would change every object. The stack knows a draft's root."""

    def fingerprint(self, content: bytes) -> str:
        """It changes with the content and with any header."""
        return sha256(f"{self.type}\n{self.cache}\n{self.source}\n{self.root}\n".encode() + content).hexdigest()[:32]


def of_files(site: SiteTable, paths: Iterable[str]) -> dict[str, SiteObject]:
    """By key. A key can also be a folder, so pages and the list of books are stored at their own addresses too."""
    table = rewrites.table(site)
    documents = [rewrites.regex(rule) for rule in table.documents]
    objects = {}
    by_folder: dict[str, SiteTable] = {}
    for path in paths:
        # A library may have a rule for each of a thousand sources, of which few can match in one folder.
        if (folder := "/".join(path.split("/", 2)[:2])) not in by_folder:
            rules = [
                rule
                for rule in site["rules"]
                if rule["path"].startswith(folder) or "*" in rule["path"][: len(folder) + 1]
            ]
            by_folder[folder] = {**site, "rules": rules}
        rule = headers.rule_for(by_folder[folder], path)
        kind, cache = (rule["type"], rule["cache"]) if rule else (_guess_type(path), "no-cache")
        source = rule["source"] if rule else site["default"]
        root = site["sources"][source]["root"] if site["sources"][source]["pinned"] else ""
        for key in filter(None, (path, _address(path, documents, is_a_page=bool(rule) and kind == headers.HTML))):
            objects[key] = SiteObject(key, path, kind, cache, source, root)
    return objects


def is_under(address: str, key: str) -> bool:
    """Whether the key is in this folder of any source."""
    source = addresses.source_of(key)
    return key.startswith(addresses.prefix(source) + address if source else address)


def _address(path: str, documents: list[rewrites.Regex], *, is_a_page: bool) -> str | None:
    """The address at which other hosts serve this file, if that is not its path."""
    if is_a_page and path.endswith("/index.html"):
        return path.removesuffix("/index.html")
    address = path.removesuffix(".json")
    return address if address != path and any(re.match(rule.pattern, f"/{address}") for rule in documents) else None


def _guess_type(path: str) -> str:
    """For a file that no rule names, such as the owner's own."""
    suffix = PurePosixPath(path).suffix.lower()
    kind = "application/gzip" if suffix == ".gz" else mimetypes.guess_type(f"file{suffix}")[0]
    return f"{kind}; charset=utf-8" if kind and kind.startswith("text/") else kind or "application/octet-stream"
