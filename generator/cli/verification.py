"""What harness verify prints."""

from collections import defaultdict

import click

from generator.audit.opening import is_url
from generator.audit.verify import Verdict, Verification
from generator.errors import SiteError

MAX_LISTED = 10


def report(site: str, result: Verification, *, root: str | None, publisher: str | None, strict: bool) -> None:
    """Print the result, ending with what it establishes. Raises SiteError if the site fails."""
    faults = 0
    for verdict in result.verdicts:
        trusted_root = root if verdict is result.verdicts[0] else None
        faults += _print_source(verdict, trusted_root, publisher, sampled=bool(result.unfetched), strict=strict)
    _print_unvouched(result.unvouched, strict=strict)
    if faults:
        raise SiteError(
            f"{site} failed verification. It has {_count(faults, 'fault')}, so it is not established that readers "
            "get the right text."
        )
    if strict and result.unvouched:
        raise SiteError(
            f"{site} failed verification. No wrong text was found, but nothing vouches for "
            f"{_count(len(result.unvouched), 'file')}, which --strict does not allow."
        )
    click.echo(_conclusion(site, result, root, publisher))


def _print_source(verdict: Verdict, root: str | None, publisher: str | None, *, sampled: bool, strict: bool) -> int:
    """Returns the number of faults."""
    click.echo(f"source     {verdict.source}")
    click.echo(f"published  {verdict.published}")
    click.echo(f"computed   {verdict.computed}")
    if root:
        click.echo(f"trusted    {root}")
    if verdict.publisher:
        click.echo(f"signed by  {verdict.publisher}{' (trusted)' if verdict.publisher == publisher else ''}")
    if coverage := verdict.coverage:
        click.echo(f"covering   {'; '.join(coverage.covered)}")
        click.echo(f"but not    {'; '.join(coverage.uncovered)}")
        for change in () if publisher else coverage.broken:
            click.echo(f"note       {change}. --publisher fails for this")
    faults = verdict.faults
    if strict and publisher and coverage:
        faults = faults + [
            f"the publisher has not signed {part}, which --strict does not allow" for part in coverage.added
        ]
    if len({verdict.published, verdict.computed, root or verdict.computed}) > 1:
        faults = ["the roots differ", *faults]
    for fault in faults[:MAX_LISTED]:
        click.echo(f"FAIL       {fault}")
    if len(faults) > MAX_LISTED:
        click.echo(f"FAIL       and {len(faults) - MAX_LISTED:,} more")
    if not faults:
        click.echo(f"ok         {verdict.files:,} files{', a sample,' if sampled else ''} agree with the root")
    return len(faults)


def _print_unvouched(unvouched: dict[str, str], *, strict: bool) -> None:
    """One template can stand behind a thousand pages, so only --strict lists them all."""
    by_reason = defaultdict(list)
    for name, reason in unvouched.items():
        by_reason[reason].append(name)
    label = "FAIL      " if strict else "note      "
    for reason, names in by_reason.items():
        shown = names if strict else names[:MAX_LISTED]
        for name in shown:
            click.echo(f"{label} {name}: not vouched for: {reason}")
        if len(names) > len(shown):
            click.echo(f"{label} and {len(names) - len(shown):,} more like that, which --strict lists")


def _conclusion(site: str, result: Verification, root: str | None, publisher: str | None) -> str:
    first, *others = (verdict.source for verdict in result.verdicts)
    anchor = "the site's own root"
    if publisher:
        anchor = "what the trusted publisher signed"
    elif root:
        anchor = f"the trusted root for {first}, and the site's own for the rest" if others else "the trusted root"
    total = result.confirmed + len(result.unvouched) + result.unfetched
    text = "the text in the exports and the sample" if result.unfetched else "every copy of the text"
    established = f"{text} matches {anchor}, and {result.confirmed:,} of {total:,} files are confirmed byte for byte"

    doubts = []
    if result.unfetched:
        doubts.append(f"{_count(result.unfetched, 'file')} outside the sample (--all fetches them)")
    if result.unvouched:
        doubts.append(f"{_count(len(result.unvouched), 'file')} that nothing vouches for")
    if is_url(site):
        doubts.append("what else the host serves, and its headers (`harness check` tests those)")
    if not publisher:
        doubts.append("who published the text (--publisher)" if root else "whose text this is (--root, --publisher)")
    if publisher:
        unsigned = (part for verdict in result.verdicts if verdict.coverage for part in verdict.coverage.uncovered)
        doubts.append(f"what no signature covers, which is the site's own word: {', '.join(dict.fromkeys(unsigned))}")
    else:
        doubts.append("the edition's titles, headings, names and licences, which are the site's own word")
    return f"Established: {established}. Not established: {'; '.join(doubts)}."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
