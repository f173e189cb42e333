"""Runs the rules."""

from collections.abc import Iterator
from contextlib import suppress

from generator.check import files, host, linker, mcp, passages, resolving, site_layers, transfers
from generator.check.plain import RULES as PLAIN_RULES
from generator.check.probe import Failed, Probe, Rules, Skipped
from generator.errors import SiteError
from generator.fetch.mounts import DISCOVERY
from generator.fetch.remote import Remote
from generator.protocol.feature import features
from generator.verify import first_release
from generator.verify.inspection import MALFORMED

_CORE = Rules(
    static=[*files.RULES, *linker.STATIC_RULES, *transfers.STATIC_RULES, *site_layers.STATIC_RULES, *mcp.STATIC_RULES],
    with_resolver=[
        *resolving.RULES,
        *linker.RESOLVER_RULES,
        *transfers.RESOLVER_RULES,
        *passages.RESOLVER_RULES,
        *mcp.RESOLVER_RULES,
    ],
)


def check(remote: Remote, *, static: bool, plain: bool = False) -> Iterator[tuple[str, str]]:
    """(`pass`, `FAIL`, `skip` or `warn`, the rule and what was found)"""
    if remote.read(DISCOVERY) is None:
        raise SiteError(
            f"{remote.name(DISCOVERY)} is missing: no harness site is there, or the upload left out .well-known."
        )
    if first_release.built(remote):
        raise SiteError(f"Release 0.1 built this site, and the protocol has grown since. {first_release.ADVICE}")
    probe = Probe(remote, static=static, plain=plain)
    host.refuse_stale_cache(probe)
    groups = [_CORE, *(each.checks() for each in features() if each.checks)]
    rules = [rule for group in groups for rule in group.static]
    rules += [] if static else [rule for group in groups for rule in group.with_resolver]
    for rule in (*(PLAIN_RULES if plain else rules), host.pages_are_untouched):
        try:
            rule(probe)
            yield "pass", f"{rule.__doc__}"
        except Skipped as reason:
            yield "skip", f"{rule.__doc__}: {reason}"
        except (Failed, SiteError) as failure:
            yield "FAIL", f"{rule.__doc__}: {failure}"
        except (*MALFORMED, OSError, EOFError) as error:
            yield "FAIL", f"{rule.__doc__}: an answer has the wrong shape ({type(error).__name__}: {error})"
    with suppress(Failed, SiteError, *MALFORMED):
        if (home := probe.verse["url"].rpartition("/foundation/")[0]) != remote.base:
            yield "warn", f"Each verse's url names another site, {home}. To change it: --base-url {remote.base}"
