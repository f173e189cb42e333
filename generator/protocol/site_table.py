"""Makes the site table, which holds all that a resolver knows."""

from typing import Any, cast

from generator.protocol import addresses, headers, problems, routes
from generator.protocol.feature import features
from generator.protocol.references import grammar
from generator.protocol.tables import FORMAT, REVISION, SiteFacts, SiteTable


def site_table(facts: SiteFacts) -> SiteTable:
    """A site's own facts, with what this release says for every site."""
    base = facts["base"]
    at_base = {"path": addresses.base_path(base), "problemType": f"{base}/{addresses.PROTOCOL}#"}
    routing = {"routes": routes.table(), "paths": routes.PATHS}
    return cast(SiteTable, {"format": FORMAT, "revision": REVISION, **facts, **at_base, **routing, **constants()})


def constants() -> dict[str, Any]:
    """What a client needs of the part that is the same for every site. It takes none of this from a site."""
    known: dict[str, Any] = {
        **grammar.canon_table(),
        "sourceRules": headers.source_rules(),
        "problems": problems.table(),
        "headers": headers.SETS,
    }
    for key, added in (item for each in features() if each.constants for item in each.constants().items()):
        known[key] = {**known.get(key, {}), **added}
    return known
