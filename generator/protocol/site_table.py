"""Makes the site table, which holds all that a resolver knows."""

from generator.features.markup import annotations as layer_documents
from generator.features.quote import rules as quoting
from generator.protocol import addresses, headers, problems, routes
from generator.protocol.references import grammar
from generator.protocol.tables import FORMAT, SiteFacts, SiteTable


def site_table(facts: SiteFacts) -> SiteTable:
    """A site's own facts, with what this release says for every site."""
    return {
        "format": FORMAT,
        **facts,
        "path": addresses.base_path(facts["base"]),
        **grammar.canon_table(),
        "routes": routes.ROUTES,
        "paths": routes.PATHS,
        "sourceRules": headers.source_rules(),
        "layers": layer_documents.facts(),
        "quoting": quoting.QUOTING,
        "problemType": f"{facts['base']}/{addresses.PROTOCOL}#",
        "problems": problems.table(),
        "headers": headers.SETS,
    }
