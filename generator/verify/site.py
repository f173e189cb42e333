"""harness verify: is the content what the root says, and is every file accounted for?

There are two parts. The audit works out what the scripture must say, with its own code for hashes, signatures and page
text, and holds for a site of any version since 0.2. The rebuild then runs the build on the checked exports, which
accounts for every other byte.
"""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from generator.errors import SiteError
from generator.fetch import shapes
from generator.fetch.mounts import DISCOVERY, Mount, Mounts, by_id, mounts
from generator.fetch.reader import Folder, Reader
from generator.fetch.remote import Remote
from generator.output import shard_notes, workers
from generator.progress import Progress
from generator.protocol import addresses
from generator.protocol.shards import Shard
from generator.verify import first_release, host_files, library, numbering, originals, shares, site_files
from generator.verify.expected import Document
from generator.verify.inspection import Inspection
from generator.verify.rebuild import trusted_design
from generator.verify.rebuild.accounts import Accounts, account_for_files
from generator.verify.rebuild.causes import explain
from generator.verify.rebuild.render import Rebuilt, rebuild
from generator.verify.recording import RecordingReader, address_of
from generator.verify.shares import Share
from generator.verify.signatures.chain import dna_of
from generator.verify.signatures.notes import notes_dna
from generator.verify.signatures.records import check_records, unsigned
from generator.verify.signatures.seal import Coverage, check_seal, check_site_seal
from generator.verify.source import check_source

_VERSES_A_CHAPTER = 25
_OF_THE_DEFAULT_ALONE = ("api/", "foundation/", "dht/")
"""The default source's other files are beside those that every source uses, such as the scripts."""


@dataclass(frozen=True)
class Verdict:
    source: str
    published: str
    computed: str
    files: int
    faults: list[str]
    publisher: str | None = None
    """Whose signatures hold, if it is signed."""
    coverage: Coverage | None = None
    """What its seal covers."""


@dataclass(frozen=True)
class Verification:
    verdicts: list[Verdict]
    """A fault in a file that the site has once is the first source's."""
    confirmed: int
    """How many files are byte for byte what this version would write."""
    unvouched: dict[str, str]
    """The reason, by the file's name, for each one that is neither confirmed nor wrong."""
    unfetched: int
    """How many of a host's files the sample left out."""
    base: str
    """Where the site's links lead."""
    other_version: str | None
    """What the site says of its version, if that is not this one."""
    untrusted_design: list[str]
    """The site's own templates and assets that nothing vouches for, by their names as parts of a seal."""
    checkers_design: list[str]
    """Likewise where no seal vouches for the design, but it is just as the checker's own."""
    site_coverage: Coverage | None
    """What the publisher's seal covers of that which the site has once, if a publisher was named."""
    causes: list[str]
    """What the host seems to be doing to the site, each with the setting that mends it."""
    share: Share


@dataclass(frozen=True)
class _BookFacts:
    """What the lists of editions must say, by source and then by book. With this, each list is read only once."""

    numbering: dict[str, dict[str, Document]] = field(default_factory=dict)
    words: dict[str, dict[str, Document]] = field(default_factory=dict)


def verify_site(
    reader: Reader,
    *,
    source: str | None = None,
    publisher: str | None = None,
    templates: Path | None = None,
    home: Path | None = None,
    fetch_all: bool = False,
    shard: Shard | None = None,
) -> Verification:
    """Each source must be signed by `publisher`, as a mirror could strip one and alter it.

    `templates` is the design that the checker trusts, and `home` holds the content/ and static/ that they trust.
    `fetch_all` reads all of a host's files, and not a sample.
    """
    if first_release.built(reader):
        raise first_release.refusal(reader)
    if isinstance(reader, Folder) and not shard:
        shard_notes.refuse_part(reader.path, "Check it with --shard.")
    site = RecordingReader(reader)
    found = mounts(site)
    share = (
        shares.of_shard(reader, found, shard) if shard else Share([by_id(found, source)] if source else found, found)
    )
    chosen, ids = share.chosen, {mount.source for mount in share.chosen}
    if not chosen:
        return Verification([], 0, {}, 0, _base_url(site), None, [], [], None, [], share)
    chains = site_files.signed_sources(site, share.held)
    site_coverage = check_site_seal(site, share.held, publisher, one_source=bool(source)) if publisher else None
    own_design = trusted_design.read_own(templates, home)

    def owner(file: str) -> str:
        return host_files.owner_of(file, found, chains).source

    def is_chosen(file: str) -> bool:
        if shard:
            return owner(file) in ids and share.accounts_for(file, is_the_defaults=owner(file) == found[0].source)
        if not source or owner(file) == source:
            return True
        return owner(file) == found[0].source and not file.startswith(_OF_THE_DEFAULT_ALONE)

    def chosen_files(rebuilt: Rebuilt) -> list[str]:
        return [file for file in rebuilt.digests if is_chosen(file) and _can_be_read(site, file, fetch_all=fetch_all)]

    books, sealed = _BookFacts(), site_coverage.covered if site_coverage else ()
    with (
        tempfile.TemporaryDirectory(prefix="harness-", ignore_cleanup_errors=True) as folder,
        _started(
            partial(rebuild, Path(folder), site, share.held, own_design, sealed, ids if shard else None), site, found
        ) as wait_for_rebuild,
    ):
        if fetch_all and not site.on_disk:
            site.fetch_all(chosen_files(wait_for_rebuild()), Progress())
        verdicts = {verdict.source: verdict for verdict in _audit(site, found, share, publisher, books)}
        stored = list(filter(is_chosen, site.stored_files()))
        rebuilt = wait_for_rebuild()
    if share.covers_the_site:
        at_root = Inspection(site, "", verdicts[chosen[0].source].faults)
        numbering.check_site(at_root, books.numbering, books.words, found, site_files.shared_sources(site, found))

    added = [file for file in stored if file not in rebuilt.digests]
    accounts = Accounts(wrong=dict.fromkeys(_shadowing_files(site, found, added), "not part of this source"))
    account_for_files(accounts, site, rebuilt, chosen_files(rebuilt), stored, is_chosen)
    causes = []
    if isinstance(reader, Remote):
        causes = explain(reader, site, accounts, own_design=bool(rebuilt.templates or rebuilt.design))
    # The audit says what is wrong with a file, so the rebuild speaks only of those that it has not named.
    named = {fault.partition(": ")[0] for verdict in verdicts.values() for fault in verdict.faults}
    for file, fault in accounts.wrong.items():
        if (name := site.name(address_of(file))) not in named:
            verdicts[owner(file) if owner(file) in ids else chosen[0].source].faults.append(f"{name}: {fault}")
    for verdict in verdicts.values():
        verdict.faults.sort(key=_may_be_a_consequence)
    reasons = {site.name(address_of(file)): reason for file, reason in accounts.unvouched.items()}
    unvouched = {name: reason for name, reason in reasons.items() if name not in named}
    unsealed = site_coverage.gaps if site_coverage else list(rebuilt.design)
    excused = trusted_design.alike(unsealed, rebuilt.design, own_design) if templates or own_design else []
    return Verification(
        list(verdicts.values()),
        accounts.confirmed,
        unvouched,
        accounts.unfetched,
        _base_url(site),
        rebuilt.other_version,
        rebuilt.untrusted,
        excused,
        site_coverage and site_coverage.without(excused),
        causes,
        share,
    )


def _started(
    call: Callable[[], Rebuilt], site: RecordingReader, found: list[Mount]
) -> AbstractContextManager[Callable[[], Rebuilt]]:
    """A large folder is rebuilt while it is audited. A host's files are fetched once, and so by one process."""
    chapters = sum(len(site.listing(f"{mount.prefix}api/v1/chapters")) for mount in found)
    if site.on_disk and workers.cores_for(chapters * _VERSES_A_CHAPTER) > 1:
        return workers.beside(call)
    rebuilt = call()
    return nullcontext(lambda: rebuilt)


def _can_be_read(site: RecordingReader, file: str, *, fetch_all: bool) -> bool:
    """A host need not serve its error pages at their own addresses. Where it does, they count."""
    if site.on_disk or host_files.is_served(file):
        return True
    with suppress(SiteError):
        return fetch_all and site.digest(file) is not None
    return False


def _base_url(site: RecordingReader) -> str:
    with suppress(SiteError):
        return site_files.base_url(site)
    return ""


def _may_be_a_consequence(fault: str) -> bool:
    """A wrong setting makes every file that follows from it seem wrong, so a report starts with the settings."""
    file, is_of_a_file, _ = fault.partition(": ")
    return bool(is_of_a_file) and not file.endswith((DISCOVERY, "tables/build.json", "api/v1/sources"))


def _audit(
    site: RecordingReader, found: Mounts, share: Share, publisher: str | None, books: _BookFacts
) -> Iterator[Verdict]:
    """Also fills in `books`."""
    chains, notes, all_hold, chosen = {}, {}, True, share.chosen
    is_library = library.is_library(site)
    for mount in chosen:
        inspection = Inspection(site, mount.prefix)
        faults, discovery = inspection.faults, inspection.json(DISCOVERY, shape=shapes.Discovery)
        published, computed, expected = check_source(inspection, mount, discovery, found)
        if expected:
            books.numbering[mount.source] = numbering.of_source(expected)
            books.words[mount.source] = originals.of_source(expected)
            numbering.check_source(inspection, books.numbering[mount.source])
            if is_library:
                by_book = books.numbering[mount.source], books.words[mount.source]
                library.check_source(inspection, mount, discovery["corpus"], *by_book)
        signer, is_signed = None, isinstance(discovery, dict) and "records" in discovery
        if expected and is_signed:
            signer = check_records(inspection, discovery["records"], expected)
            chains[dna_of(mount.source, expected.pin)] = mount.source
            if expected.notes:
                notes[notes_dna(expected)] = mount.source
        coverage = check_seal(inspection, expected, signer) if expected and signer else None
        if publisher and not is_signed:
            advice = ". `--source ID` checks one source alone" if len(found) > 1 else ""
            faults.insert(0, unsigned(mount.source) + advice)
        elif publisher and signer != publisher:
            faults.insert(0, "it is signed by another key" if signer else "its signatures do not hold")
        elif expected and expected.signed and not is_signed:
            inspection.fault(DISCOVERY, "lacks records, though the export is signed")
        # The name tables and the rewrites decide what each source answers, so they count even for one alone.
        at_root = inspection.at_root()
        if mount == chosen[0] and share.covers_the_site:
            site_files.check_site_files(at_root, found, on_disk=site.on_disk)
        all_hold = all_hold and expected is not None and not faults
        if mount == found[-1] and chosen == found and all_hold:
            site_files.check_chains(at_root, chains, notes)
        distinct = list(dict.fromkeys(faults))
        yield Verdict(mount.source, published, computed, len(inspection.seen), distinct, signer, coverage)


def _shadowing_files(site: RecordingReader, found: Mounts, added: list[str]) -> Iterator[str]:
    """Added files that a host would serve for a passage: in any letter case, or under the base URL's path."""
    base_path = ""
    with suppress(SiteError):
        base_path = urlsplit(site_files.base_url(site)).path[1:].lower()
    for file in added:
        if file in site.digests or file.rpartition("/")[2].startswith("."):
            continue
        path = file.lower().removeprefix(f"{base_path}/")
        prefix = mount.prefix if (mount := found.by_id.get(addresses.source_of(path) or "")) else ""
        folder, slash, _ = path.removeprefix(prefix).partition("/")
        if slash and folder in host_files.TEXT_FOLDERS:
            yield file
