"""An edition's recordings: an address and a player for each chapter. model/audio.py has the layer's rows."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from generator.errors import InputError, some
from generator.model.audio import AUDIO, TYPES
from generator.protocol import addresses
from generator.protocol.endpoints import Endpoint
from generator.protocol.feature import Feature, Later
from generator.protocol.headers import SHORT
from generator.protocol.json_schema import named
from generator.protocol.routes import GIVEN, route
from generator.protocol.tables import HeaderRule

if TYPE_CHECKING:
    from generator.build.files.scripture import Scripture
    from generator.build.model import Site, Source
    from generator.build.plans import SourcePlan
    from generator.model.edition import Chapter
    from generator.output.staging import Job

MAX_ORIGINS = 10
"""They are all named in one header, which hosts keep short."""


def _endpoints(site: "Site", source: "Source") -> Iterator[Endpoint]:
    if AUDIO.name in source.layers:
        summary = "A chapter's recordings, and the second at which each verse starts"
        yield Endpoint("getAudio", addresses.AUDIO + "{ref}", summary, named("Audio"), source.sample_chapter)


def _jobs(plan: "SourcePlan") -> Iterator["Job"]:
    if AUDIO.name in plan.source.layers:
        yield from plan.jobs_by_book("audio", Later("audio.files:files"), plan.source.layers[AUDIO.name])


def _site_rules(site: "Site") -> Iterator[HeaderRule]:
    for suffix in sorted({path.rpartition(".")[2] for source in site.sources for path in source.recordings}):
        path = f"{addresses.RECORDINGS}{suffix}/*"
        yield {"path": path, "type": TYPES[suffix], "cache": SHORT, "source": site.default.id}


def _refuse_faults(site: "Site") -> None:
    for source in site.sources:
        if lost := [f"static/{path}" for path in source.recordings if path not in site.own.static]:
            raise InputError(
                f"The audio layer of {source.id} needs {some(lost, 3)}. Put static/ back beside corpus/, add the layer "
                f"again, or run `harness layer remove audio --source {source.id}`."
            )
    if len(origins := sorted({origin for source in site.sources for origin in source.media})) > MAX_ORIGINS:
        raise InputError(f"The recordings are on over {MAX_ORIGINS} hosts: {some(origins)}. Gather them on fewer.")


def _on_chapter_page(scripture: "Scripture", chapter: "Chapter") -> str:
    return str(Later("audio.files:player")(scripture, chapter)) if scripture.source.media else ""


FEATURE = Feature(
    routes=[route("audio", addresses.AUDIO + GIVEN)],
    endpoints=_endpoints,
    json_folders=[addresses.AUDIO.rstrip("/")],
    is_used=lambda site: any(AUDIO.name in source.layers for source in site.sources),
    jobs=_jobs,
    refuse_faults=_refuse_faults,
    site_rules=_site_rules,
    on_chapter_page=_on_chapter_page,
    layer_readers={AUDIO.name: Later("audio.adding:read")},
    audit=Later("audio.audit:check"),
    checks=Later("audio.check:rules"),
)
