"""Reads a site's files for the client's script, which templates/client/embedded.js runs."""

import os
import zlib
from contextlib import closing, suppress

from generator.client.errors import Error
from generator.client.http_cache import CachingRemote
from generator.errors import SiteError
from generator.fetch.mounts import mounts
from generator.fetch.opening import open_folder, without_edition
from generator.fetch.reader import MAX_BYTES, Reader
from generator.javascript.engine import Services
from generator.protocol import addresses
from generator.protocol.addresses import is_url


class Transport:
    """`source` is the edition that the address names by ending in /sources/ID, unless one was given."""

    def __init__(self, site: object, source: str | None) -> None:
        if not isinstance(site, str | os.PathLike):
            raise Error("argument_invalid", f"{site!r:.80} is neither a site's address nor a folder.")
        name = os.fspath(site)
        outer, edition = without_edition(name, source)
        # A whole site may also be published under a path that ends in /sources/NAME.
        name, self.source = (outer, edition) if outer != name and not _is_a_site(name) else (name, source)
        try:
            self.remote = CachingRemote(name) if is_url(name) else None
            self.reader: Reader = self.remote or open_folder(name)
        except SiteError as error:
            raise Error("argument_invalid", str(error)) from None

    def services(self) -> Services:
        return {"read": self._read, "unpack": self._unpack, "forget": self._forget}

    def _read(self, path: str, variant: str | None) -> str | None:
        content = self.reader.read(f"{path}?for={variant}" if self.remote and variant else path)
        if content is None and path == addresses.SITE_TABLE:
            # A site that has lost only its table is damaged, as the script will say.
            try:
                mounts(self.reader)
            except SiteError as error:
                raise Error("site_unreachable", str(error)) from None
        return None if content is None else content.decode(errors="replace")

    def _unpack(self, path: str) -> str | None:
        try:
            packed = self.reader.read(path)
            return zlib.decompressobj(wbits=31).decompress(packed, MAX_BYTES).decode() if packed else None
        except (zlib.error, UnicodeDecodeError) as error:
            raise OSError(f"{path} cannot be unpacked") from error

    def _forget(self) -> None:
        if self.remote:
            self.remote.forget_immutable()


def _is_a_site(name: str) -> bool:
    if not is_url(name):
        return os.path.exists(os.path.join(name, addresses.SITE_TABLE))
    # A host that fails is reported by the first call.
    with suppress(Error, SiteError), closing(CachingRemote(name)) as remote:
        return remote.read(addresses.SITE_TABLE) is not None
    return False
