"""The one table of rewrites: how a host with no program of its own gets from an address to a file.

Each host's adapter spells these rules in its own way. protocol/headers.py has the table of headers.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from generator.protocol import addresses, headers
from generator.protocol.tables import HeaderRule, SiteTable, SourceRule

ANY_SOURCE = addresses.prefix(":source")
QUERY_VALUE = ":id"
"""In a target, this stands for the value of ?source=."""


@dataclass(frozen=True)
class Rewrite:
    """Paths start with a slash. `:name` is one segment, and a closing `*` is the rest, which may be empty.

    `/x/*` also matches `/x`. A target may use the names and the `*` of its path.
    """

    path: str
    target: str
    status: int = 200
    any_source: bool = False
    """The rule also holds under each source's prefix. A target with status 200 then keeps that prefix."""


@dataclass(frozen=True)
class Rewrites:
    """The fields are in the order in which a host applies them."""

    base: list[Rewrite]
    """Takes off the base URL's path, if there is one. The other paths are without it."""
    by_query: Rewrite
    """For a request with ?source=, where no resolver can answer it. It must win over a file."""
    moves: list[Rewrite]
    """From an address to where it is stored. Each works on the result of the one before."""
    documents: list[Rewrite]
    """For addresses that are also folders: the list of books."""
    pages: list[Rewrite]
    """For a host that does not find a folder's index.html by itself. Apply them only where no file matches."""
    own_pages: list[Rewrite]
    """Likewise for the pages that only this site has. Each is also stored as x.html, which some hosts find."""
    registered: list[Rewrite]
    """This and the rest are errors, for a host with no resolver. The first that matches wins."""
    needs_resolver: list[Rewrite]
    """The linker's client takes a 404 for "no links", so a route that needs a resolver must not give one."""
    no_record: Rewrite
    no_document: list[Rewrite]
    no_page: Rewrite


@dataclass(frozen=True)
class Regex:
    """It means the same to PCRE, Go and JavaScript. The replacement names groups as $1, $2 and so on."""

    pattern: str
    replacement: str


def table(site: SiteTable) -> Rewrites:
    """The bodies for `needs_resolver` and `no_record` are files only in a site that has a signed source."""
    base, records = site["path"], addresses.dht("*")
    queries = [addresses.dht(":dna", name) for name in ("links", "count_links", "must_get_agent_activity")]
    return Rewrites(
        base=[Rewrite(f"{base}*", "/*")] if base != "/" else [],
        by_query=Rewrite("/*", f"{base}{addresses.prefix(QUERY_VALUE)}*", 302, any_source=True),
        moves=[
            Rewrite(f"/{addresses.prefix(site['default'])}*", "/*"),
            Rewrite(f"/{ANY_SOURCE}{records}", f"/{records}"),
        ],
        documents=[Rewrite(f"/{addresses.BOOKS}", f"/{addresses.BOOKS_FILE}", any_source=True)],
        pages=[Rewrite(f"/{page}", f"/{addresses.page_file(page)}", any_source=True) for page in _pages()],
        own_pages=[
            Rewrite(f"/{page}", f"/{addresses.page_file(page)}", any_source=any_source)
            for any_source in (False, True)
            for page in (
                _own_pages(site["sourceRules"], ("/",)) if any_source else _own_pages(site["rules"], ("/", "*"))
            )
        ],
        registered=[
            Rewrite(f"/{addresses.prefix(source)}*", f"/{addresses.problem_file(source)}", 501)
            for source in site["registered"]
        ],
        needs_resolver=[
            Rewrite(f"/{route}", f"/{addresses.records_table('static')}", 501, any_source=True)
            for route in ("k2/*", *queries)
        ],
        no_record=Rewrite(f"/{records}", f"/{addresses.records_table('nothing')}", 404),
        no_document=[
            Rewrite(f"/{scope}*", f"/{addresses.problem_file()}", 404, any_source=True)
            for scope in addresses.PROBLEM_SCOPES
        ],
        no_page=Rewrite("/*", f"/{addresses.NOT_FOUND_PAGE}", 404),
    )


def _pages() -> list[str]:
    book = addresses.book_page(":book")
    return [*addresses.TOP_PAGES, book, f"{book}/:chapter"]


def _own_pages(rules: Sequence[HeaderRule | SourceRule], endings: tuple[str, ...]) -> list[str]:
    return [rule["path"][:-1] for rule in rules if rule["type"] == headers.HTML and rule["path"].endswith(endings)]


def regex(rule: Rewrite) -> Regex:
    """A path with no `*` also matches with a closing slash. QUERY_VALUE stays in the replacement as it is."""
    groups = [ANY_SOURCE] if rule.any_source else []
    pattern = f"(/{ANY_SOURCE.replace(':source/', '[^/]+')})?" if rule.any_source else ""
    for segment in filter(None, rule.path.split("/")):
        if segment == "*":
            pattern += "(?:/|$)(.*)"
        else:
            pattern += "/([^/]+)" if segment[0] == ":" else "/" + segment.replace(".", r"\.")
        if segment[0] in "*:":
            groups.append(segment)
    parts = [f"${groups.index(part) + 1}" if part in groups else part for part in rule.target.split("/")]
    prefix = "$1" if rule.any_source and rule.status == 200 else ""
    return Regex(f"^{pattern}{'' if rule.path.endswith('*') else '/?'}$", prefix + "/".join(parts))
