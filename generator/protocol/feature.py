"""The record that each folder of generator/features exports, which is all that the core knows of a feature.

Every command may load the records, so a record holds only light data, and names its functions with `Later`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from generator.model.site_layers import SiteLayerType
from generator.protocol.endpoints import Endpoint
from generator.protocol.tables import HeaderRule, Route, SourceRule
from generator.protocol.tool_schema import Tool

if TYPE_CHECKING:
    from generator.build.files.scripture import Scripture
    from generator.build.model import Site, Source
    from generator.build.plans import SourcePlan
    from generator.check.probe import Rules
    from generator.model.edition import Chapter, Edition, Metadata
    from generator.output.staging import Job
    from generator.verify.expected import Expected
    from generator.verify.inspection import Inspection

Constants = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class Later:
    """A function, such as "search.plan:jobs", that is imported when it is first called."""

    name: str
    package: str = "generator.features"

    def load(self) -> Any:
        module, _, function = self.name.partition(":")
        return getattr(import_module(f"{self.package}.{module}"), function)

    def __call__(self, *given: Any, **named: Any) -> Any:
        return self.load()(*given, **named)


@dataclass(frozen=True, kw_only=True)
class Feature:
    routes: Sequence[Route] = ()
    """Each is answered by the function of its name in the folder's routes.js."""
    slow_addresses: Sequence[str] = ()
    """The start of each that may take long. harnessd answers them in a thread, and `host cloudflare` names them."""
    problems: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """The code and the detail of each refusal that only its routes give."""
    constants: Callable[[], Constants] | None = None
    """What it adds to every site's table, by key. The client has its own copy, and `verify` compares."""
    client_constants: Callable[[], Constants] | None = None
    """What only the client knows."""
    endpoints: Callable[["Site", "Source"], Iterable[Endpoint]] | None = None
    """Those that work for this source on this site's host. OpenAPI and the guides are made from them."""
    tools: Sequence[Tool] = ()
    """For MCP."""
    json_folders: Sequence[str] = ()
    """The folders of JSON files that it adds to a source's API. Each host's rules give them the short cache."""
    is_used: Callable[["Site"], bool] | None = None
    """If it is given, only a site that uses the feature has those rules, as hosts allow few."""
    api_entries: Callable[[Iterable[str]], Iterable[str]] | None = None
    """For a site with these sources, the paths that it may add beside api/v1. `verify` leaves them to the rebuild."""
    jobs: Callable[["SourcePlan"], Iterable["Job"]] | None = None
    """They write its files for one source."""
    site_jobs: Callable[["Site", str, str], Iterable["Job"]] | None = None
    """They write the files that it has once. The strings change with the program, and with the owner's design."""
    refuse_faults: Callable[["Site"], None] | None = None
    """Raises InputError for a site that cannot be built, before anything is written."""
    site_rules: Callable[["Site"], Iterable[HeaderRule]] | None = None
    source_rules: Callable[["Site"], Iterable[SourceRule]] | None = None
    """These two give the types of the other files that it adds to this site. Each host's config has them."""
    pages: Callable[["Site"], Iterable[str]] | None = None
    """The addresses of its pages, for the sitemap."""
    on_top_page: Callable[["Scripture", str], str] | None = None
    """HTML for a place: "opening" or "home", before or after the home page's books, or "foundation"."""
    on_chapter_page: Callable[["Scripture", "Chapter"], str] | None = None
    """HTML to stand above a chapter's text."""
    libraries: Callable[["Metadata"], Mapping[str, str]] | None = None
    """The version of each library that may give other files for a source in another version."""
    site_layer: SiteLayerType | None = None
    """`harness layer` then takes it, and it is exported, sealed and checked."""
    layer_readers: Mapping[str, Later] = field(default_factory=dict)
    """For a source's layer that comes from other files than its text. `harness layer add` gives the function the
    inputs, their encoding, the corpus and the edition, and takes the rows by chapter and lines for the report."""
    derived_files: Callable[["Edition"], Mapping[str, bytes]] | None = None
    """What `harness ingest` adds to a new source's folder, by name."""
    exports: Mapping[str, Callable[[bytes, bytes], bool]] = field(default_factory=dict)
    """The suffix of each file that it may add to a source's exports. With each goes a test that a site's file holds
    the same as ours, for `verify`, as another build of a library may write other bytes."""
    audit: Callable[["Inspection", "Expected"], None] | None = None
    """For `verify`: compares a source's files with its export, by code that did not write them."""
    checks: Callable[[], "Rules"] | None = None
    """For `check`."""
    commands: Mapping[str, Later] = field(default_factory=dict)


@cache
def features() -> tuple[Feature, ...]:
    names = import_module("generator.features").NAMES
    return tuple(import_module(f"generator.features.{name}").FEATURE for name in names)


def site_layer_types() -> dict[str, SiteLayerType]:
    return {each.site_layer.name: each.site_layer for each in features() if each.site_layer}


def further_exports() -> dict[str, Callable[[bytes, bytes], bool]]:
    return {f".{suffix}": is_alike for each in features() for suffix, is_alike in each.exports.items()}


def libraries(metadata: "Metadata") -> dict[str, str]:
    used = (each.libraries(metadata) for each in features() if each.libraries)
    return {name: version for versions in used for name, version in versions.items()}
