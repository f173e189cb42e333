"""Looks for the host's part in the files that differ from the rebuild."""

from generator.fetch.host_causes import UNKNOWN_REWRITING, rewriting, stale_cache
from generator.fetch.mounts import DISCOVERY
from generator.fetch.remote import Remote
from generator.model.naming import counted
from generator.verify.rebuild.accounts import Accounts
from generator.verify.recording import RecordingReader, address_of


def explain(remote: Remote, site: RecordingReader, accounts: Accounts, *, own_design: bool) -> list[str]:
    """The causes of what `verify` found. Where the host rewrites pages, their many faults in `accounts` become one."""
    fetched = [file for file, digest in site.digests.items() if digest]
    wrong = [file for file in fetched if file in accounts.wrong]
    pages, others = ([file for file in wrong if file.endswith(".html") == is_page] for is_page in (True, False))
    suspects = [DISCOVERY, *others[:2], *map(address_of, pages[-1:])]
    if causes := stale_cache(remote, {path: site.read(path) for path in suspects if path}):
        return causes
    doubted = [file for file in fetched if file.endswith(".html") and file in accounts.unvouched]
    causes = rewriting((site.read(address_of(file)) or b"" for file in pages + doubted), own_design=own_design)
    if not causes and not others and len(pages) > sum(file.endswith("index.html") for file in fetched) / 2 > 1:
        causes = [UNKNOWN_REWRITING]
    if causes and len(pages) > 1:
        for page in pages[1:]:
            del accounts.wrong[page]
        accounts.wrong[pages[0]] = f"not as it was built, like {counted(len(pages) - 1, 'other pages')}"
    return causes
