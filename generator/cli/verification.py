"""What harness verify prints, and whether the site passes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

import click

from generator.errors import SiteError, some
from generator.model.naming import counted
from generator.model.parts import all_in_words
from generator.protocol.addresses import is_url
from generator.protocol.shards import Shard
from generator.verify.signatures.seal import Coverage
from generator.verify.site import Verdict, Verification

MAX_LISTED = 10
_FAIL, _NOTE = "FAIL", "note"


@dataclass(frozen=True)
class Asked:
    site: str
    root: str | None
    publisher: str | None
    source: str | None
    strict: bool
    shard: Shard | None = None

    @property
    def has_anchor(self) -> bool:
        """Whether the checker brought something that they trust. The site's own claims then excuse nothing."""
        return bool(self.root or self.publisher)


def report(asked: Asked, result: Verification) -> None:
    """Print the result, ending with what was not checked and the verdict. Raises SiteError if the site fails."""
    if not result.verdicts:
        click.echo(f"The shard {asked.shard} has no source{' that is not deployed' if result.share.skipped else ''}.")
        return
    faults = sum(_print_source(asked, result, verdict) for verdict in result.verdicts)
    if result.site_coverage:
        _say("site", asked.site)
        _print_coverage(asked, result.site_coverage)
    gaps = [*_seal_advice(asked, result), *_print_untrusted(asked, result), *_print_unvouched(asked, result)]
    for cause in result.causes:
        _say("cause" if faults or gaps else _NOTE, cause)
    if faults:
        raise SiteError(f"{asked.site} failed verification, with {counted(faults, 'faults')}.")
    if gaps:
        sources = some([verdict.source for verdict in result.verdicts])
        _say("ok", f"the verses of {sources} match {_anchor(asked, result)}")
        for advice in gaps:
            _say("next", advice)
        raise SiteError(f"{asked.site} failed verification, as readers could still be told something else.")
    total = result.confirmed + len(result.unvouched) + result.unfetched
    _say("confirmed", f"{result.confirmed:,} of {total:,} files, byte for byte")
    for subject in _unchecked(asked, result):
        _say("unchecked", subject)
    text = "The text in the exports and the sample" if result.unfetched else "Every copy of the text"
    click.echo(f"Passed. {text} matches {_anchor(asked, result)}.")


def _print_source(asked: Asked, result: Verification, verdict: Verdict) -> int:
    """Returns the number of faults."""
    root = asked.root if verdict is result.verdicts[0] else None
    _say("source", verdict.source)
    _say("published", verdict.published)
    _say("computed", verdict.computed)
    if root:
        _say("trusted", root)
    if verdict.publisher:
        _say("signed by", f"{verdict.publisher}{' (trusted)' if verdict.publisher == asked.publisher else ''}")
    if verdict.coverage:
        _print_coverage(asked, verdict.coverage, "the verses, titles and headings")
    faults = verdict.faults
    if len({verdict.published, verdict.computed, root or verdict.computed}) > 1:
        faults = ["the roots differ", *faults]
    _say_some(_FAIL, faults)
    if not faults:
        _say("ok", f"{verdict.files:,} files{', a sample,' if result.unfetched else ''} agree with the root")
    return len(faults)


def _print_coverage(asked: Asked, coverage: Coverage, *by_the_chain: str) -> None:
    _say("covering", "; ".join([*by_the_chain, *all_in_words(coverage.covered)]) or "nothing")
    _say_some(_FAIL if asked.publisher else _NOTE, coverage.complaints())


def _seal_advice(asked: Asked, result: Verification) -> list[str]:
    """This and the next two return what to do next, if the site fails for their reason."""
    stale = [verdict.source for verdict in result.verdicts if verdict.coverage and verdict.coverage.gaps]
    if not asked.publisher or not (stale or (result.site_coverage and result.site_coverage.gaps)):
        return []
    commands = [f"`harness sign {source} --key FILE`" for source in stale or [result.verdicts[0].source]]
    advice = [
        f"The publisher's seal does not cover the site as it is. Its owner can run {some(commands)} again and rebuild, "
        "which keeps the root and the chain."
    ]
    if not stale and not asked.source:
        advice.append("On another's site that holds one of the publisher's editions, check that with --source ID.")
    return advice


def _print_untrusted(asked: Asked, result: Verification) -> list[str]:
    if not asked.has_anchor:
        return []
    advice = []
    if result.untrusted_design:
        _say(_FAIL, f"nothing vouches for the site's own {', '.join(all_in_words(result.untrusted_design))}")
        others = "" if asked.publisher else ", or give --publisher if it is signed"
        advice.append(f"If you trust its design, name a copy of it with --templates DIR{others}.")
    if is_url(asked.site) and (path := urlsplit(result.base).path) != urlsplit(asked.site).path.rstrip("/"):
        _say(_FAIL, f"its pages take their scripts and text from {path[:80] + '/'!r}, which is not what was checked")
        advice.append("Check the site at the address that it was built for.")
    return advice


def _print_unvouched(asked: Asked, result: Verification) -> list[str]:
    """One template can stand behind a thousand pages, so only --strict lists them all."""
    fails = asked.strict or asked.has_anchor
    by_reason = defaultdict(list)
    for name in sorted(result.unvouched, key=lambda name: name.count("/")):
        by_reason[result.unvouched[name]].append(name)
    for reason, names in by_reason.items():
        lines = [f"{name}: not vouched for: {reason}" for name in names]
        _say_some(
            _FAIL if fails else _NOTE, lines, len(lines) if asked.strict else MAX_LISTED, ", which --strict lists"
        )
    if not fails or not result.unvouched:
        return []
    advice = [f"Nothing vouches for {counted(len(result.unvouched), 'files')}, as listed above."]
    if result.other_version:
        advice.append(
            "Only a site of this version can be rebuilt. If the site's is later, upgrade harness. If it is earlier, "
            "ask its owner to build it again. `harness get` proves a passage from a site of any version."
        )
    return advice


def _anchor(asked: Asked, result: Verification) -> str:
    first, *others = (verdict.source for verdict in result.verdicts)
    if asked.publisher:
        return "what the trusted publisher signed"
    if asked.root:
        return f"the trusted root ({first}) or the site's own roots (the rest)" if others else "the trusted root"
    return "the site's own root"


def _unchecked(asked: Asked, result: Verification) -> Iterator[str]:
    if result.unfetched:
        remedy = "leave out --sample to fetch them" if asked.has_anchor else "--all fetches them"
        yield f"{counted(result.unfetched, 'files')} outside the sample ({remedy})"
    if result.unvouched:
        yield f"{counted(len(result.unvouched), 'files')} that nothing vouches for"
    if is_url(asked.site):
        yield "what else the host serves, and its headers (`harness check` tests those)"
    if asked.has_anchor and result.base != asked.site.rstrip("/"):
        yield f"what is served at {result.base}, where its links lead"
    if asked.shard:
        yield "the sources of the other shards"
    if result.share.skipped:
        yield f"{some(result.share.skipped)}, which the build skipped as deployed"
    if not result.share.covers_the_site:
        yield "the scripts and lists that the site has once (the first shard of the whole site has those)"
    if asked.source:
        has_title = result.site_coverage and "site/title" in result.site_coverage.covered
        yield "any other edition" if has_title else "the site's title, and any other edition"
    if asked.has_anchor and result.checkers_design:
        yield f"{', '.join(all_in_words(result.checkers_design))}, which only your own copy vouches for"
    if asked.publisher:
        yield "whether this is the latest that the publisher signed"
        return
    if not asked.root:
        yield "whose text this is (--root or --publisher checks that)"
    yield "names, licences, titles, headings, notes and study layers (--publisher checks those of a signed site)"


def _say(label: str, finding: str) -> None:
    click.echo(f"{label:<11}{finding}")


def _say_some(label: str, findings: list[str], most: int = MAX_LISTED, hint: str = "") -> None:
    for finding in findings[:most]:
        _say(label, finding)
    if len(findings) > most:
        _say(label, f"and {len(findings) - most:,} more{hint}")
