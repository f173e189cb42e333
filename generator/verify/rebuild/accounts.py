"""Gives each file one of three verdicts: confirmed, wrong, or not vouched for."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from generator.build.pages import catalogues
from generator.build.pages.templates import TOP_TEMPLATES
from generator.model import edition_pages
from generator.output import ledger, shard_notes
from generator.protocol import addresses
from generator.verify.rebuild.render import Rebuilt
from generator.verify.recording import RecordingReader

EXTRA_SAMPLE = 16
"""How many of a host's files are fetched at random, beside those that the audit chose."""

_FILES_BY_TEMPLATE = {
    **{
        f"pages/{name}.html": f"{re.escape(addresses.page_file(page))}|{re.escape(addresses.page_copy(page))}"
        for page, name in TOP_TEMPLATES.items()
    },
    "pages/book.html": r"foundation/(?!index)\w+(/index)?\.html",
    "pages/chapter.html": r"foundation/\w+/\d+(/index)?\.html",
    "pages/plan.html": r"plans/[^/]+(/index)?\.html",
    "pages/content.html": rf"foundation/({'|'.join(edition_pages.NAMES)})(/index)?\.html",
    "pages/translations.html": r"translations(-[\w-]+)?(/index)?\.html",
    "pages/404.html": r"404\.html|tables/not-found\.json",
    "llms.txt": r"llms(-full)?\.txt",
    "llms-full.txt": r"llms-full\.txt",
    "robots.txt": r"robots\.txt",
}
_ANY_PAGE = r".*\.html|tables/not-found\.json"
"""What any other template under pages/ may change, as the rest extend or import it."""


@dataclass
class Accounts:
    confirmed: int = 0
    wrong: dict[str, str] = field(default_factory=dict)
    """What is wrong, by file."""
    unvouched: dict[str, str] = field(default_factory=dict)
    """The reason, by file."""
    unfetched: int = 0


def account_for_files(
    accounts: Accounts,
    site: RecordingReader,
    rebuilt: Rebuilt,
    files: list[str],
    stored: list[str],
    is_chosen: Callable[[str], bool],
) -> None:
    """`files` are the rebuilt files to compare, and `stored` are those of a folder that are to be checked."""
    if not site.whole:
        unread = [file for file in files if file not in site.digests]
        skipped = set(random.sample(unread, max(len(unread) - EXTRA_SAMPLE, 0)))
        files, accounts.unfetched = [file for file in files if file not in skipped], len(skipped)
    for file in files:
        _compare(accounts, site, rebuilt, file)
    _settings(accounts, rebuilt)
    if rebuilt.obstacle:
        return
    present = stored or [file for file, digest in site.digests.items() if digest and is_chosen(file)]
    for file in (file for file in present if file not in rebuilt.digests and file not in accounts.wrong):
        if _is_bookkeeping(site, rebuilt, file) or _is_hosts_page_copy(site, file):
            accounts.confirmed += 1
        elif rebuilt.other_version and (file in site.digests or file.startswith(ledger.LISTS)):
            accounts.unvouched[file] = rebuilt.other_version
        elif _is_for_a_language(file) and (reason := _own_catalogue(rebuilt, file)):
            accounts.unvouched[file] = reason
        else:
            accounts.unvouched[file] = "the build does not write such a file"


def _compare(accounts: Accounts, site: RecordingReader, rebuilt: Rebuilt, file: str) -> None:
    digest = site.digest(file)
    if digest is None:
        # An owner's catalogue may take the place of a bundled one, under another tag.
        if not rebuilt.other_version and not (_is_message_table(file) and _own_catalogue(rebuilt, file)):
            accounts.wrong[file] = "missing"
    elif file in rebuilt.own_assets:
        accounts.unvouched[file] = "the owner's own asset"
    elif digest == rebuilt.digests[file] and file in rebuilt.own_files:
        accounts.unvouched[file] = "the owner's own page or file"
    elif digest == rebuilt.digests[file]:
        accounts.confirmed += 1
    elif reason := rebuilt.other_version or rebuilt.other_libraries.get(file) or _own_template(rebuilt, file):
        accounts.unvouched[file] = reason
    else:
        accounts.wrong[file] = "not what this version writes from the exports"


def _settings(accounts: Accounts, rebuilt: Rebuilt) -> None:
    if rebuilt.settings_fault:
        accounts.wrong[addresses.BUILD_TABLE] = rebuilt.settings_fault
    elif rebuilt.obstacle:
        reason = f"the site cannot be rebuilt, so no file is confirmed ({rebuilt.obstacle})"
        (accounts.unvouched if rebuilt.other_version else accounts.wrong)[addresses.BUILD_TABLE] = reason


def _own_template(rebuilt: Rebuilt, file: str) -> str | None:
    for template in rebuilt.templates:
        pattern = _FILES_BY_TEMPLATE.get(template, _ANY_PAGE if template.startswith("pages/") else None)
        is_own_page = template == "pages/content.html" and file in rebuilt.own_pages
        if is_own_page or (pattern and re.fullmatch(f"(sources/[^/]+/)?({pattern})", file)):
            return f"made with the owner's own template, {template[:80]!r}"
    return _own_catalogue(rebuilt, file)


def _own_catalogue(rebuilt: Rebuilt, file: str) -> str | None:
    own = [name[:80] for name in rebuilt.templates if name.startswith(f"{catalogues.FOLDER}/")]
    if own and (file.endswith((".html", ".webmanifest", addresses.NOT_FOUND_TABLE)) or _is_message_table(file)):
        return f"made with the owner's own catalogue, {' or '.join(map(repr, own[:3]))}"
    return None


def _is_for_a_language(file: str) -> bool:
    return _is_message_table(file) or file.startswith(f"{addresses.TRANSLATIONS}-in-")


def _is_message_table(file: str) -> bool:
    return file == addresses.messages_table(PurePosixPath(file).stem)


def _is_hosts_page_copy(site: RecordingReader, file: str) -> bool:
    """Some hosts answer for x.html with x/index.html, which has a verdict of its own."""
    page = file.removesuffix(".html") + "/index.html"
    return not site.on_disk and file.endswith(".html") and site.digests.get(page) == site.digests[file]


def _is_bookkeeping(site: RecordingReader, rebuilt: Rebuilt, file: str) -> bool:
    """The build's empty lock, and its lists of what it wrote, each of which is named by its own hash."""
    if file in (f"{ledger.HOME}/lock", ".gitkeep"):
        return site.read(file) == b""
    folder, _, name = file.rpartition("/")
    if folder == ledger.HOME:
        return shard_notes.is_note(file, site.read(file) or b"")
    if folder != ledger.LISTS:
        return False
    paths = (site.read(file) or b"").decode(errors="replace").split("\n")
    is_known = all(path in site.digests or path in rebuilt.digests or _is_message_table(path) for path in paths)
    is_known = is_known or paths == [shard_notes.path_of(name.rpartition("@")[0])]
    return is_known and ledger.entry(name.rpartition("@")[0], paths)[0] == name
