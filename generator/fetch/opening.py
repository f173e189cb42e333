"""Opens the site that a DIR|URL argument names."""

import re
from pathlib import Path

from generator.errors import SiteError
from generator.fetch.mounts import mounts
from generator.fetch.reader import Folder, Reader
from generator.fetch.remote import Remote
from generator.protocol.addresses import is_url


def without_edition(site: str, source: str | None) -> tuple[str, str | None]:
    """People may give the address at which they read an edition, which ends in /sources/ID."""
    found = re.fullmatch(r"(.+)/sources/([^/]+)/?", site)
    return (found[1], source or found[2]) if found else (site, source)


def open_folder(site: str) -> Folder:
    if re.match(r"[\w-]+([.:][\w-]+)+(/|$)", site) and not Path(site).exists():
        raise SiteError(f"There is no folder {site}. If that is an address, start it with http:// or https://.")
    return Folder(Path(site))


def open_site(site: str, *, as_readers_do: bool = False) -> Reader:
    """`as_readers_do` asks for the default source at its plain addresses, where a cache may hold an earlier one."""
    if not is_url(site):
        return open_folder(site)
    remote = Remote(site)
    if not as_readers_do:
        remote.default = mounts(remote)[0].source
    return remote
