"""Netlify's _headers and _redirects, which every build writes."""

from collections.abc import Iterator

from generator.hosts import rules
from generator.site import urls
from generator.site.model import Files, Site


def files(site: Site) -> Files:
    yield (urls.HEADERS,), "".join(_headers(site)).encode()
    yield (urls.REDIRECTS,), "".join(f"{line}\n" for line in _redirects(site)).encode()


def _mounts(site: Site) -> list[str]:
    """A base URL's path is either still on the request, or a proxy in front has taken it off."""
    return list(dict.fromkeys([site.path, "/"]))


def _headers(site: Site) -> Iterator[str]:
    blocks = {"/*": rules.EVERY_RESPONSE}
    problems = [urls.PROBLEMS, *(urls.prefix(entry.id) for entry in site.registered)]
    for mount in _mounts(site):
        blocks |= {mount + rule.path: rule.headers for rule in rules.table(site) + rules.aliases(site)}
        blocks |= {f"{mount}{path}*": rules.PROBLEM_HEADERS for path in problems}
    for path, headers in blocks.items():
        yield path + "\n" + "".join(f"  {name}: {value}\n" for name, value in headers.items())


def _redirects(site: Site) -> Iterator[str]:
    """The first rule that matches wins, and a file shadows any rule without a `!`."""
    default = urls.prefix(site.default.id)
    for mount in _mounts(site):
        for scope in urls.PROBLEM_SCOPES:
            target = f"{mount}{urls.prefix(':id')}{scope}:splat"
            # A query of its own keeps the request's from being passed on, which would make a loop.
            yield f"{mount}{urls.prefix(':other')}{scope}* source=:id {target}?redirected=1 302!"
            yield f"{mount}{scope}* source=:id {target}?redirected=1 302!"
        yield f"{mount}{default}{urls.BOOKS} /{urls.BOOKS_FILE} 200"
        for source in site.sources:
            yield f"{mount}{source.prefix}{urls.BOOKS} /{source.prefix}{urls.BOOKS_FILE} 200!"
        for entry in site.registered:
            yield f"{mount}{urls.prefix(entry.id)}* /{urls.problem_file(entry.id)} 501"
        if site.signed:
            yield from _linker(mount)
        yield f"{mount}{default}* /:splat 200"
        if mount != "/":
            for source in site.sources[1:]:
                yield f"{mount}{source.prefix}* /{source.prefix}:splat 200"
            for folder in urls.API_FOLDERS:
                yield f"{mount}{folder}* /{folder}:splat 200"
            for rule in rules.table(site):
                if (
                    rule.path.startswith(urls.PROBLEM_SCOPES)
                    and not rule.path.endswith("*")
                    and rule.path != urls.BOOKS
                ):
                    yield f"{mount}{rule.path} /{rule.path} 200"
        for prefix in ("", urls.prefix(":source")):
            for scope in urls.PROBLEM_SCOPES:
                yield f"{mount}{prefix}{scope}* /{urls.problem_file()} 404"
        if mount != "/":
            yield f"{mount}* /:splat 200"


def _linker(mount: str) -> Iterator[str]:
    """The linker's client takes a 404 for "no links", so a route that needs a resolver must not give one."""
    for start in (mount, mount + urls.prefix(":source")):
        for route in (
            "k2/*",
            *(urls.dht(":dna", name) for name in ("links", "count_links", "must_get_agent_activity")),
        ):
            yield f"{start}{route} /{urls.records_table('static')} 501"
        yield f"/dht/* /{urls.records_table('nothing')} 404" if start == "/" else f"{start}dht/* /dht/:splat 200"
