"""The jobs that write a source's index, and the wordings that help the search of other editions."""

from collections.abc import Iterator
from functools import partial

from generator.build.model import Site
from generator.build.plans import SourcePlan, key_of
from generator.features.search import wordings
from generator.features.search.language.languages import library_versions
from generator.features.search.passages import english
from generator.output.staging import Job
from generator.protocol.feature import Later


def jobs(plan: SourcePlan) -> Iterator[Job]:
    """Only the worker that makes an index pays for importing the regex library."""
    source = plan.source
    # A text in modern spelling is searched by the old spellings of the others.
    spellings = key_of([each.spelling.read_bytes() for each in (*plan.site.shared, source) if each.spelling])
    yield plan.job("search", Later("search.index:files"), spellings, library_versions(source.metadata))
    if source in wordings.helping_editions(plan.site.by_language[source.metadata.language_group]):
        yield plan.job("wording", Later("search.wording_index:files"))


def site_jobs(site: Site, program: str, design: str) -> Iterator[Job]:
    if wordings.has_modern_english(site):
        yield Job("modern-english", program, wordings.modern_english_files)
    if any(source.metadata.is_english for source in site.sources):
        yield Job("english-names", program, english.files)
    tables = wordings.tables(site)
    yield Job("wordings", key_of(program, tables), partial(wordings.list_files, tables))
